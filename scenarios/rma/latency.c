/* The first rank repeats one operation on the last, completing each before the next. */
#include "scenarios/rma/common.h"

#define ORIGIN 0

#define ORIGIN_PATTERN pattern_key(0, 0)
#define TARGET_PATTERN pattern_key(1, 0)

typedef struct {
  Member member;
  int target;
  MPI_Win window;
  MPI_Group other; /* the origin's target, or the target's origin */
  guint8 *source, *result, *memory;
} Pair;

/* ---- The operation ---- */

/* The accumulates are MPI_BOR on zeroes, so all that write leave the origin's pattern. */
static void
operate(Pair *pair)
{
  const int bytes = pair->member.bytes, target = pair->target;
  const gboolean in_words = bytes % sizeof(guint64) == 0;
  const int count = in_words ? bytes / (int) sizeof(guint64) : bytes;
  MPI_Datatype type = in_words ? MPI_UINT64_T : MPI_UINT8_T;

  switch (pair->member.settings->workload_operation) {
  case WORKLOAD_PUT:
    MPI_Put(pair->source, count, type, target, 0, count, type, pair->window);
    break;
  case WORKLOAD_GET:
    MPI_Get(pair->result, count, type, target, 0, count, type, pair->window);
    break;
  case WORKLOAD_ACCUMULATE:
    MPI_Accumulate(pair->source, count, type, target, 0, count, type, MPI_BOR, pair->window);
    break;
  case WORKLOAD_GET_ACCUMULATE:
    MPI_Get_accumulate(pair->source, count, type, pair->result, count, type, target, 0, count, type,
                       MPI_BOR, pair->window);
    break;
  default:
    MPI_Get_accumulate(NULL, 0, type, pair->result, count, type, target, 0, count, type, MPI_NO_OP,
                       pair->window);
    break;
  }
}

static gboolean
only_reads(const Settings *settings)
{
  return settings->workload_operation == WORKLOAD_GET ||
         settings->workload_operation == WORKLOAD_ATOMIC_READ;
}

/* ---- One iteration under each synchronisation ---- */

static void
act(Pair *pair)
{
  if (pair->member.rank == ORIGIN)
    operate(pair);
  else if (pair->member.rank == pair->target)
    MPIX_Compute(time_to_seconds(pair->member.settings->workload_busy));
}

static void
under_lock(Pair *pair)
{
  const gboolean shared = pair->member.settings->workload_sync == WORKLOAD_SHARED_LOCK;
  MPI_Win_lock(shared ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, pair->target, 0, pair->window);
  operate(pair);
  MPI_Win_unlock(pair->target, pair->window);
}

static void
with_flush(Pair *pair)
{
  operate(pair);
  MPI_Win_flush(pair->target, pair->window);
}

static void
with_fence(Pair *pair)
{
  act(pair);
  MPI_Win_fence(0, pair->window);
}

static void
under_pscw(Pair *pair)
{
  if (pair->member.rank == ORIGIN) {
    MPI_Win_start(pair->other, 0, pair->window);
    act(pair);
    MPI_Win_complete(pair->window);
  } else if (pair->member.rank == pair->target) {
    MPI_Win_post(pair->other, 0, pair->window);
    act(pair);
    MPI_Win_wait(pair->window);
  }
}

static void
measure(Pair *pair)
{
  static const struct {
    void (*iterate)(Pair *pair);
    gboolean is_passive;
  } synchronisations[] = {
      [WORKLOAD_LOCK] = {under_lock, TRUE},  [WORKLOAD_SHARED_LOCK] = {under_lock, TRUE},
      [WORKLOAD_FLUSH] = {with_flush, TRUE}, [WORKLOAD_FENCE] = {with_fence, FALSE},
      [WORKLOAD_PSCW] = {under_pscw, FALSE},
  };
  const Member *member = &pair->member;
  const int sync = member->settings->workload_sync;
  const gboolean takes_part = member->rank == ORIGIN || !synchronisations[sync].is_passive;

  if (sync == WORKLOAD_FENCE)
    MPI_Win_fence(0, pair->window);
  if (sync == WORKLOAD_FLUSH)
    MPI_Win_lock_all(MPI_MODE_NOCHECK, pair->window);
  harness_begin(member->harness);
  for (gint64 i = 0; takes_part && i < member->settings->workload_iterations; i++)
    synchronisations[sync].iterate(pair);
  if (!takes_part && member->rank == pair->target)
    member_serve(member);
  else
    harness_end(member->harness);
  if (sync == WORKLOAD_FLUSH)
    MPI_Win_unlock_all(pair->window);
}

static void
verify(const Pair *pair)
{
  const Member *member = &pair->member;
  const Settings *settings = member->settings;
  const guint32 key = only_reads(settings) ? TARGET_PATTERN : ORIGIN_PATTERN;
  const gboolean fetched_pattern =
      only_reads(settings) || (settings->workload_operation == WORKLOAD_GET_ACCUMULATE &&
                               settings->workload_iterations > 1);
  if (member->rank == ORIGIN && fetched_pattern)
    member_verify(member, pair->result, member->bytes, (Pattern){key, 0}, "the result");
  if (member->rank == pair->target)
    member_verify(member, pair->memory, member->bytes, (Pattern){key, 0}, "the window");
}

static void
latency_main(Harness *harness, G_GNUC_UNUSED gpointer shared)
{
  Pair pair = {.member = member_init(harness)};
  const Member *member = &pair.member;
  pair.target = member->size - 1;
  const gsize origin_size = member->rank == ORIGIN ? member->bytes : 0;
  const gsize window_size = member->rank == pair.target ? member->bytes : 0;
  pair.source = member_buffer(member, origin_size);
  pair.result = member_buffer(member, origin_size);
  pair.memory = member_buffer(member, window_size);
  member_fill(member, pair.source, origin_size, ORIGIN_PATTERN);
  if (only_reads(member->settings))
    member_fill(member, pair.memory, window_size, TARGET_PATTERN);
  const gboolean same_op = member->settings->workload_accumulate_ops == WORKLOAD_SAME_OP;
  pair.window = window_with_hint(pair.memory, window_size, "accumulate_ops",
                                 same_op ? "same_op" : "same_op_no_op");
  MPI_Group world;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &(int){member->rank == ORIGIN ? pair.target : ORIGIN}, &pair.other);

  measure(&pair);

  MPI_Win_free(&pair.window);
  verify(&pair);
  MPI_Group_free(&pair.other);
  MPI_Group_free(&world);
  g_free(pair.source);
  g_free(pair.result);
  g_free(pair.memory);
  MPI_Finalize();
}

static gboolean
run(G_GNUC_UNUSED const Scenario *scenario, Job *job, const Workload *workload,
    Measurement *measurement, GError **error)
{
  if (!harness_run_program(job, latency_main, NULL, workload, measurement, error))
    return FALSE;
  const double iterations = (double) job_config(job)->settings->workload_iterations;
  measurement_add(measurement, "latency", METRIC_SECONDS,
                  time_to_seconds(measurement->time) / iterations);
  return TRUE;
}

static gboolean
admit(const Scenario *scenario, const RunOutline *outline, guint64 *memory, GError **error)
{
  const double bytes = (double) outline->workload->bytes;
  return rma_admit(scenario, outline, 2, 2 * bytes, bytes, memory, error);
}

const Scenario scenario_rma_latency = {
    .name = "rma-latency",
    .summary = "one operation at a time, from the first rank to the last",
    .kind = SCENARIO_RMA,
    .axes = AXIS_SIZE | AXIS_RMA,
    .admit = admit,
    .run = run,
};
