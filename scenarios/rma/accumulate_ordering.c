/* The first ranks are targets. Each other rank adds one to its own array at a target and reads the
 * array back, again and again with no flush between. workload.ordering says which orders the
 * library has to keep. After the measured region the ranks do the same with no order, to show what
 * it cost. */
#include "scenarios/rma/common.h"
#include "sim/base/error.h"
#include "sim/rma_protocols/hints.h"

/* An accumulate and a read that are pending: all are, until the flush. */
#define BYTES_PER_ITERATION 2400

/* The repetition with accumulate_ordering=none. */
typedef struct {
  int finished; /* ranks */
  Time began, ended;
} Unordered;

/* The origins are dealt to the targets in turn. A target with many is so busy that the round trips
 * which order costs them do not show. */
static int
count_targets(const Settings *settings, int ranks)
{
  return (int) ((ranks + settings->workload_origins) / (settings->workload_origins + 1));
}

static gboolean
is_target(const Member *member)
{
  return member->rank < count_targets(member->settings, member->size);
}

/* As the info key has it: commas would make the setting a sweep. */
static char *
ordering_value(const Settings *settings)
{
  return g_strdelimit(g_strdup(settings->workload_ordering), "+", ',');
}

static void
update_and_read(const Member *member, MPI_Win window, gint64 *seen)
{
  const int count = member->bytes / (int) sizeof(gint64);
  const int targets = count_targets(member->settings, member->size);
  const int home = member->rank % targets;
  const MPI_Aint place = (MPI_Aint) (member->rank / targets - 1) * member->bytes;
  g_autofree gint64 *ones = member_buffer(member, member->bytes);
  for (int i = 0; ones != NULL && i < count; i++)
    ones[i] = 1;

  for (gint64 i = 0; i < member->settings->workload_iterations; i++) {
    MPI_Accumulate(ones, count, MPI_INT64_T, home, place, count, MPI_INT64_T, MPI_SUM, window);
    MPI_Get_accumulate(NULL, 0, MPI_INT64_T, seen != NULL ? seen + i * count : NULL, count,
                       MPI_INT64_T, home, place, count, MPI_INT64_T, MPI_NO_OP, window);
  }
  MPI_Win_flush(home, window);
}

/* Read i follows i + 1 additions. Each order that is kept bounds what it may see. */
static void
verify_reads(const Member *member, const gint64 *seen, const char *value)
{
  guint ordering = 0;
  hints_parse_ordering(value, &ordering);
  const gint64 count = member->bytes / (gint64) sizeof(gint64);
  const gint64 iterations = member->settings->workload_iterations;

  for (gint64 at = 0; at < iterations * count; at++) {
    const gint64 i = at / count;
    gint64 least = ordering & ORDER_RAW ? i + 1 : 0;
    if (ordering & ORDER_RAR && i > 0)
      least = MAX(least, seen[at - count]);
    if (seen[at] < least || seen[at] > (ordering & ORDER_WAR ? i + 1 : iterations)) {
      harness_verify(member->harness, FALSE,
                     "read %" G_GINT64_FORMAT " of rank %d saw %" G_GINT64_FORMAT " additions",
                     i + 1, member->rank, seen[at]);
      return;
    }
  }
}

static void
verify_sums(const Member *member, const gint64 *sums, gsize count)
{
  gsize right = 0;
  while (right < count && sums[right] == member->settings->workload_iterations)
    right++;
  harness_verify(member->harness, right == count, "sum %" G_GSIZE_FORMAT " is wrong", right);
}

static void
measure(const Member *member, MPI_Win window, gint64 *seen)
{
  harness_begin(member->harness);
  if (is_target(member)) {
    member_serve(member);
    return;
  }
  update_and_read(member, window, seen);
  harness_end(member->harness);
}

static void
time_unordered(const Member *member, MPI_Win window, gint64 *seen, Unordered *unordered)
{
  const Time busy = member->settings->workload_busy;
  const int origins = member->size - count_targets(member->settings, member->size);
  harness_align(member->harness);
  unordered->began = MIN(unordered->began, harness_now(member->harness));
  if (!is_target(member)) {
    update_and_read(member, window, seen);
    unordered->ended = MAX(unordered->ended, harness_now(member->harness));
    unordered->finished++;
  }
  while (is_target(member) && busy > 0 && unordered->finished < origins) {
    MPIX_Compute(time_to_seconds(busy));
    probe_for_progress(NULL);
  }
  harness_align(member->harness);
}

/* With no `unordered`, this is the measured region. */
static void
run_on_new_window(const Member *member, const char *ordering, Unordered *unordered)
{
  const gboolean is_home = is_target(member);
  const int own_origins =
      (member->size - 1 - member->rank) / count_targets(member->settings, member->size);
  const gsize size =
      (gsize) member->bytes * (is_home ? own_origins : member->settings->workload_iterations);
  g_autofree gint64 *values = member_buffer(member, size);
  MPI_Win window = window_with_hint(is_home ? values : NULL, is_home ? size : 0,
                                    "accumulate_ordering", ordering);

  MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
  if (unordered == NULL)
    measure(member, window, values);
  else
    time_unordered(member, window, values, unordered);
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);

  if (member->has_data && is_home)
    verify_sums(member, values, size / sizeof *values);
  else if (member->has_data)
    verify_reads(member, values, ordering);
}

static void
ordering_main(Harness *harness, gpointer unordered)
{
  const Member member = member_init(harness);
  g_autofree char *ordering = ordering_value(member.settings);
  run_on_new_window(&member, ordering, NULL);
  run_on_new_window(&member, "none", unordered);
  MPI_Finalize();
}

static gboolean
run(G_GNUC_UNUSED const Scenario *scenario, Job *job, const Workload *workload,
    Measurement *measurement, GError **error)
{
  Unordered unordered = {.began = TIME_LIMIT};
  if (!harness_run_program(job, ordering_main, &unordered, workload, measurement, error))
    return FALSE;
  const MachineConfig *config = job_config(job);
  const int origins = config->ranks - count_targets(config->settings, config->ranks);
  measurement_add_throughput(measurement,
                             2.0 * origins * (double) config->settings->workload_iterations);
  measurement_add(measurement, "time_unordered", METRIC_SECONDS,
                  time_to_seconds(unordered.ended - unordered.began));
  return TRUE;
}

static gboolean
admit(const Scenario *scenario, const RunOutline *outline, guint64 *memory, GError **error)
{
  g_autofree char *value = ordering_value(outline->settings);
  guint ordering;
  if (!hints_parse_ordering(value, &ordering))
    return error_input(error,
                       "workload.ordering is '%s', but must be none, or some of rar, raw, war and "
                       "waw joined by +",
                       outline->settings->workload_ordering);
  if (outline->workload->bytes % sizeof(gint64) != 0)
    return error_input(error, "%s adds 64-bit integers, so its size must be a multiple of 8",
                       scenario->name);
  const int origins = outline->ranks - count_targets(outline->settings, outline->ranks);
  const double arrays = (double) outline->workload->bytes * origins;
  const double iterations = (double) outline->settings->workload_iterations;
  if (!rma_admit(scenario, outline, 2, arrays * iterations, arrays, memory, error))
    return FALSE;
  *memory += (guint64) (iterations * origins) * BYTES_PER_ITERATION;
  return TRUE;
}

const Scenario scenario_accumulate_ordering = {
    .name = "accumulate-ordering",
    .summary = "accumulates and reads of one array, kept in order or not",
    .kind = SCENARIO_RMA,
    .axes = AXIS_SIZE | AXIS_RMA,
    .admit = admit,
    .run = run,
};
