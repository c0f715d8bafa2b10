#include "scenarios/collectives/estimate.h"

#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/schedule.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/runtime/topology.h"
#include "sim/trace/recorder.h"

/* Bytes, rounded up from the peak memory of large runs. */
#define PER_RANK 1536   /* its process, endpoint, communicator and request */
#define PER_STEP 2      /* the executor's counters */
#define PER_RECEIVE 160 /* a posted receive, with its place in the matcher */
#define PER_SEND 320    /* a packet on its way */
#define PER_CHUNK 32    /* each part of it that takes its own turn on the links */
#define PER_TRACED_STEP 256
/* A recorder stops listening at its limit of events. */
#define LARGEST_TRACE (64.0 * RECORDER_EVENT_LIMIT)

#define RENDEZVOUS_PACKETS 3
/* A much shorter message has arrived before its rank has sent the next. */
#define LINGERING_BYTES 4096

#define SAMPLES 8
/* One sample that is this large says enough, and more would be slow. */
#define LARGE_SCHEDULE 100000

static double
send_in_flight(guint64 bytes, const RunOutline *run)
{
  const Settings *settings = run->settings;
  const gboolean buffered = !run->workload->no_data && bytes <= settings->p2p_eager;
  const guint64 chunks =
      MIN(bytes / MAX(settings->link_chunk, 1), (guint64) settings->link_max_chunks);

  return PER_SEND + (double) PER_CHUNK * (double) chunks + (buffered ? (double) bytes : 0);
}

static Estimate
estimate_step(const Step *step, const RunOutline *run)
{
  if (step->kind == STEP_RECV || step->kind == STEP_WAIT)
    return (Estimate){.memory = PER_RECEIVE};
  if (step->peer < 0)
    return (Estimate){0};
  return (Estimate){.memory = send_in_flight(step->bytes, run),
                    .packets = step->bytes > run->settings->p2p_eager ? RENDEZVOUS_PACKETS : 1,
                    .bytes = (double) step->bytes,
                    .in_flight = MIN((double) step->bytes / LINGERING_BYTES, 1)};
}

static void
estimate_add(Estimate *sum, Estimate part, double times)
{
  sum->memory += part.memory * times;
  sum->packets += part.packets * times;
  sum->bytes += part.bytes * times;
  sum->in_flight += part.in_flight * times;
}

/* The memory and the messages in flight are those of the fullest round. A step's round is the
 * length of the longest chain of transfers that it waits for. */
static Estimate
estimate_transfers(const Schedule *schedule, const RunOutline *run)
{
  const int steps = schedule_step_count(schedule);
  g_autofree int *round = g_new0(int, steps + 1);
  g_autofree Estimate *of_round = g_new0(Estimate, steps + 1);
  Estimate all = {.in_flight = 1};

  for (StepId id = 0; id < steps; id++) {
    const Step step = schedule_step(schedule, id);
    const gboolean transfers = step.peer >= 0;
    int count;
    const Successor *successors = schedule_successors(schedule, id, &count);

    estimate_add(&of_round[round[id]], estimate_step(&step, run), 1);
    for (int i = 0; i < count; i++)
      round[successors[i].step] = MAX(round[successors[i].step], round[id] + transfers);
  }
  for (int i = 0; i < steps; i++)
    all = (Estimate){.memory = MAX(all.memory, of_round[i].memory),
                     .packets = all.packets + of_round[i].packets,
                     .bytes = all.bytes + of_round[i].bytes,
                     .in_flight = MAX(all.in_flight, of_round[i].in_flight)};
  return all;
}

static Estimate
estimate_rank(const Schedule *schedule, const RunOutline *run)
{
  Estimate estimate = estimate_transfers(schedule, run);

  estimate.memory += PER_RANK + (double) schedule_footprint(schedule) +
                     (double) PER_STEP * schedule_step_count(schedule);
  if (run->is_traced)
    estimate.memory +=
        MIN((double) PER_TRACED_STEP * schedule_step_count(schedule), LARGEST_TRACE / run->ranks);
  for (Slot slot = SLOT_SEND; !run->workload->no_data && slot < SLOT_COUNT; slot++)
    estimate.memory += (double) schedule_slot_length(schedule, slot);
  return estimate;
}

static Schedule *
build_for(SampleCall *call, int rank, const RunOutline *run, GError **error)
{
  CollArgs args;

  sample_call_args(call, rank, &args);
  const CollAlgorithm *algorithm = algorithm_choose(run->algorithms, &args, run->settings, NULL);
  /* Only the made-up torus can be what it lacks, and then any schedule gives the buffers. */
  if (algorithm == NULL)
    algorithm = algorithm_auto(&args, run->settings);
  return schedule_build(algorithm, &args, error);
}

/* Steps of the golden ratio spread the samples, and seldom land on the few ranks high in a tree. */
static int
sampled_rank(const CollArgs *shape, int sample)
{
  const int others = shape->size - 1;
  const guint32 fraction = (guint32) (sample + 1) * 0x9e3779b9U;
  const int distance = others <= SAMPLES ? sample : (int) ((guint64) fraction * others >> 32);

  return sched_wrap((gint64) shape->root + 1 + distance, shape->size);
}

/* The root counts for itself, and the samples for all the others. */
static gboolean
add_up(const CollArgs *shape, const RunOutline *run, Estimate *total, GError **error)
{
  g_autoptr(SampleCall) call = sample_call_new(shape);
  g_autoptr(Schedule) of_root = build_for(call, shape->root, run, error);
  Estimate sum = {0};
  int samples = 0;

  if (of_root == NULL)
    return FALSE;
  for (gboolean large = FALSE; !large && samples < MIN(SAMPLES, shape->size - 1); samples++) {
    g_autoptr(Schedule) schedule = build_for(call, sampled_rank(shape, samples), run, error);
    if (schedule == NULL)
      return FALSE;
    estimate_add(&sum, estimate_rank(schedule, run), 1);
    large = schedule_step_count(schedule) > LARGE_SCHEDULE;
  }
  *total = estimate_rank(of_root, run);
  estimate_add(total, sum, (double) (shape->size - 1) / MAX(samples, 1));
  return TRUE;
}

gboolean
estimate_run(const CollArgs *shape, const RunOutline *run, Estimate *estimate, GError **error)
{
  /* The platform is not loaded yet. A torus with switches suits every algorithm. */
  g_autofree int *hosts = g_new(int, shape->size);
  Layout layout = {
      .hosts = shape->size, .host_of_rank = hosts, .dimensions = 2, .switches_reduce = TRUE};
  CollArgs placed = *shape;

  for (int rank = 0; rank < shape->size; rank++)
    hosts[rank] = rank;
  grid_balance(shape->size, layout.dimensions, layout.sides);
  placed.topology = topology_acquire(&layout, shape->size, NULL);
  const gboolean built = add_up(&placed, run, estimate, error);
  topology_release(placed.topology);
  return built;
}
