#include "sim/cli/calibration/osu_tests.h"

#include "scenarios/harness.h"
#include "sim/nbc_schedules/builder.h"
#include "sim/nbc_schedules/execution/executor.h"

/* osu_bw's default, and the size of the reply that ends each window. */
#define WINDOW 64
#define REPLY_BYTES 4

typedef struct {
  const Sample *sample;
  Process *process;
} Side;

static int
messages_out(const Sample *sample)
{
  return sample->kind == SAMPLE_BANDWIDTH ? WINDOW : 1;
}

static Schedule *
build(const Sample *sample, int rank)
{
  const StepKind out = rank == 0 ? STEP_SEND : STEP_RECV;
  const StepKind back = rank == 0 ? STEP_RECV : STEP_SEND;
  const gsize reply_bytes = sample->kind == SAMPLE_BANDWIDTH ? REPLY_BYTES : sample->bytes;
  Sched *sched = sched_new(2, 0, 0);

  for (int i = 0; i < messages_out(sample); i++)
    sched_tagged(sched, out, sample->bytes, 1 - rank, 0);
  const StepId reply = sched_tagged(sched, back, reply_bytes, 1 - rank, 0);
  for (StepId step = 0; step < reply; step++)
    sched_require(sched, reply, step, FALSE);
  return sched_finish(sched, NULL);
}

static gpointer
prepare(Process *process, G_GNUC_UNUSED gpointer state, gconstpointer sample)
{
  return g_memdup2(&(Side){sample, process}, sizeof(Side));
}

static Request *
start(gpointer state)
{
  const Side *side = state;
  const ExecutionPlan plan = {.comm = comm_world(side->process),
                              .schedule = build(side->sample, side->process->rank),
                              .names = {side->sample->collective, ""}};

  return executor_start(&plan, NULL);
}

gboolean
osu_test_run(const Sample *sample, Job *job, Measurement *measurement, GError **error)
{
  static const Operation operation = {
      .call = "OSU", .prepare = prepare, .start = start, .release = g_free};
  static const Workload pure_run = {.no_data = TRUE};

  if (!harness_run_operation(job, &operation, sample, &pure_run, measurement, error))
    return FALSE;
  measurement->time /= sample->kind == SAMPLE_BANDWIDTH ? WINDOW : 2;
  return TRUE;
}
