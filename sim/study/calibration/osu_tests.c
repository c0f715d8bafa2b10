#include "sim/study/calibration/osu_tests.h"

#include "scenarios/harness.h"
#include "sim/nbc_schedules/builder.h"

/* osu_bw's default, and the size of the reply that ends each window. */
#define WINDOW 64
#define REPLY_BYTES 4

static int
messages_out(const Sample *sample)
{
  return sample->kind == SAMPLE_BANDWIDTH ? WINDOW : 1;
}

static Schedule *
build(gconstpointer data, int rank)
{
  const Sample *sample = data;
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

gboolean
osu_test_run(const Sample *sample, Job *job, Measurement *measurement, GError **error)
{
  const BareSchedules schedules = {"OSU", {sample->collective, ""}, build, sample};

  if (!harness_run_schedules(job, &schedules, measurement, error))
    return FALSE;
  measurement->time /= sample->kind == SAMPLE_BANDWIDTH ? WINDOW : 2;
  return TRUE;
}
