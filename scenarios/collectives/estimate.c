#include "scenarios/collectives/estimate.h"

#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/schedule.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/runtime/topology.h"
#include "sim/trace/recorder.h"

/* Bytes, rounded up from the peak memory of large runs. */
#define PER_RANK 1536   /* its process, endpoint, communicator and request */
#define PER_STEP 8      /* the executor's counters */
#define PER_RECEIVE 160 /* a posted receive, with its place in the matcher */
#define PER_SEND 320    /* a packet on its way */
#define PER_CHUNK 32    /* each part of it that takes its own turn on the links */
#define PER_TRACED_STEP 256
/* A recorder stops listening at its limit of events. */
#define LARGEST_TRACE (64.0 * RECORDER_EVENT_LIMIT)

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

/* The most that the transfers of any one round hold. A step's round is the length of the longest
 * chain of transfers that it waits for. */
static double
in_flight(const Schedule *schedule, const RunOutline *run)
{
  const int steps = schedule_step_count(schedule);
  g_autofree int *round = g_new0(int, steps + 1);
  g_autofree double *held = g_new0(double, steps + 1);
  double most = 0;

  for (StepId id = 0; id < steps; id++) {
    const Step step = schedule_step(schedule, id);
    const gboolean transfers = step.kind == STEP_SEND || step.kind == STEP_RECV;
    int count;
    const Successor *successors = schedule_successors(schedule, id, &count);

    if (transfers)
      held[round[id]] += step.kind == STEP_RECV ? PER_RECEIVE : send_in_flight(step.bytes, run);
    most = MAX(most, held[round[id]]);
    for (int i = 0; i < count; i++)
      round[successors[i].step] = MAX(round[successors[i].step], round[id] + transfers);
  }
  return most;
}

static double
memory_of(const Schedule *schedule, const RunOutline *run)
{
  double bytes = PER_RANK + (double) schedule_footprint(schedule) +
                 (double) PER_STEP * schedule_step_count(schedule) + in_flight(schedule, run);

  if (run->is_traced)
    bytes +=
        MIN((double) PER_TRACED_STEP * schedule_step_count(schedule), LARGEST_TRACE / run->ranks);
  for (Slot slot = SLOT_SEND; !run->workload->no_data && slot < SLOT_COUNT; slot++)
    bytes += (double) schedule_slot_length(schedule, slot);
  return bytes;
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
add_up(const CollArgs *shape, const RunOutline *run, double *total, GError **error)
{
  g_autoptr(SampleCall) call = sample_call_new(shape);
  g_autoptr(Schedule) of_root = build_for(call, shape->root, run, error);
  double sum = 0;
  int samples = 0;

  if (of_root == NULL)
    return FALSE;
  for (gboolean large = FALSE; !large && samples < MIN(SAMPLES, shape->size - 1); samples++) {
    g_autoptr(Schedule) schedule = build_for(call, sampled_rank(shape, samples), run, error);
    if (schedule == NULL)
      return FALSE;
    sum += memory_of(schedule, run);
    large = schedule_step_count(schedule) > LARGE_SCHEDULE;
  }
  *total = memory_of(of_root, run) + sum / MAX(samples, 1) * (shape->size - 1);
  return TRUE;
}

gboolean
estimate_memory(const CollArgs *shape, const RunOutline *run, guint64 *memory, GError **error)
{
  /* The platform is not loaded yet. A torus suits every algorithm. */
  g_autofree int *hosts = g_new(int, shape->size);
  Layout layout = {.hosts = shape->size, .host_of_rank = hosts, .dimensions = 2};
  CollArgs placed = *shape;
  double total = 0;

  for (int rank = 0; rank < shape->size; rank++)
    hosts[rank] = rank;
  grid_balance(shape->size, layout.dimensions, layout.sides);
  placed.topology = topology_acquire(&layout, shape->size, NULL);
  const gboolean built = add_up(&placed, run, &total, error);
  topology_release(placed.topology);
  *memory = (guint64) MIN(total, (double) G_MAXINT64);
  return built;
}
