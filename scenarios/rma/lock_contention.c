/* All ranks but the first compete for the lock on the first's counter. In each epoch a rank reads
 * the counter and computes; a writer then raises it, and a reader checks that nobody has. */
#include "scenarios/rma/common.h"
#include "sim/base/sorting.h"

#include <math.h>
#include <stdlib.h>

#define HOME 0

/* An entry for each epoch, by contender and then by iteration. */
typedef struct {
  int contenders;
  gint64 iterations;
  Time *waits; /* from calling MPI_Win_lock until the counter is read */
  Time *ends;
  gint64 writes;
} Log;

/* Spreads the writers evenly over each rank's epochs, and over the ranks at any one time. */
static gboolean
is_writer(const Member *member, gint64 iteration)
{
  const double share = member->settings->workload_writers;
  const double turn = (double) (iteration + member->rank);
  return floor((turn + 1) * share) > floor(turn * share);
}

static void
run_epoch(const Member *member, MPI_Win window, gint64 iteration, Log *log)
{
  const gint64 entry = (member->rank - 1) * log->iterations + iteration;
  const gboolean writes = is_writer(member, iteration);
  const Time asked = harness_now(member->harness);
  gint64 before, after;

  MPI_Win_lock(writes ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, HOME, 0, window);
  MPI_Get(&before, 1, MPI_INT64_T, HOME, 0, 1, MPI_INT64_T, window);
  MPI_Win_flush(HOME, window);
  log->waits[entry] = harness_now(member->harness) - asked;

  MPIX_Compute(time_to_seconds(member->settings->workload_hold));
  after = before + 1;
  if (writes)
    MPI_Put(&after, 1, MPI_INT64_T, HOME, 0, 1, MPI_INT64_T, window);
  else
    MPI_Get(&after, 1, MPI_INT64_T, HOME, 0, 1, MPI_INT64_T, window);
  MPI_Win_unlock(HOME, window);
  log->ends[entry] = harness_now(member->harness);

  log->writes += writes;
  if (member->has_data && !writes)
    harness_verify(member->harness, after == before,
                   "the counter changed while rank %d held a shared lock", member->rank);
}

static void
contend(const Member *member, MPI_Win window, Log *log)
{
  for (gint64 i = 0; i < log->iterations; i++) {
    if (i > 0)
      MPIX_Compute(time_to_seconds(member->settings->workload_think));
    run_epoch(member, window, i, log);
  }
  harness_end(member->harness);
}

static void
contention_main(Harness *harness, gpointer shared)
{
  const Member member = member_init(harness);
  Log *log = shared;
  gint64 counter = 0;
  MPI_Win window;
  MPI_Win_create(&counter, sizeof counter, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);

  harness_begin(harness);
  if (member.rank == HOME)
    member_serve(&member);
  else
    contend(&member, window, log);

  MPI_Win_free(&window);
  if (member.rank == HOME && member.has_data)
    harness_verify(harness, counter == log->writes,
                   "the counter is %" G_GINT64_FORMAT " after %" G_GINT64_FORMAT " writes", counter,
                   log->writes);
  MPI_Finalize();
}

/* ---- The figures ---- */

static int
compare_times(const void *a, const void *b)
{
  const Time first = *(const Time *) a, second = *(const Time *) b;
  return COMPARE(first, second);
}

/* By nearest rank. */
static double
percentile(const Time *sorted, gint64 count, int percent)
{
  return time_to_seconds(sorted[(count * percent + 99) / 100 - 1]);
}

/* Jain's index of the epochs that each contender has had when the first is through with its own:
 * 1 if they are level, and 1 / contenders if one had the lock to itself. */
static double
fairness(const Log *log)
{
  Time first_through = TIME_LIMIT;
  for (int i = 1; i <= log->contenders; i++)
    first_through = MIN(first_through, log->ends[i * log->iterations - 1]);

  double sum = 0, squares = 0;
  for (int i = 0; i < log->contenders; i++) {
    double epochs = 0;
    for (gint64 j = 0; j < log->iterations; j++)
      epochs += log->ends[i * log->iterations + j] <= first_through;
    sum += epochs;
    squares += epochs * epochs;
  }
  return sum * sum / (log->contenders * squares);
}

static gboolean
run(G_GNUC_UNUSED const Scenario *scenario, Job *job, const Workload *workload,
    Measurement *measurement, GError **error)
{
  const MachineConfig *config = job_config(job);
  Log log = {.contenders = config->ranks - 1, .iterations = config->settings->workload_iterations};
  const gint64 epochs = log.contenders * log.iterations;
  g_autofree Time *waits = log.waits = g_new0(Time, 2 * epochs);
  log.ends = waits + epochs;
  if (!harness_run_program(job, contention_main, &log, workload, measurement, error))
    return FALSE;

  qsort(waits, epochs, sizeof *waits, compare_times);
  measurement_add_throughput(measurement, (double) epochs);
  measurement_add(measurement, "wait_median", METRIC_SECONDS, percentile(waits, epochs, 50));
  measurement_add(measurement, "wait_p99", METRIC_SECONDS, percentile(waits, epochs, 99));
  measurement_add(measurement, "fairness", METRIC_NUMBER, fairness(&log));
  return TRUE;
}

static gboolean
admit(const Scenario *scenario, const RunOutline *outline, guint64 *memory, GError **error)
{
  if (!rma_admit(scenario, outline, 2, 0, 0, memory, error))
    return FALSE;
  *memory += 2 * sizeof(Time) * outline->ranks * outline->settings->workload_iterations;
  return TRUE;
}

const Scenario scenario_lock_contention = {
    .name = "lock-contention",
    .summary = "readers and writers compete for one rank's lock",
    .kind = SCENARIO_RMA,
    .axes = AXIS_RMA,
    .admit = admit,
    .run = run,
};
