#include "scenarios/collectives/repetition.h"

#include "sim/nbc_schedules/schedule.h"
#include "sim/nbc_schedules/verify/verify.h"

/* A proof spends on each step, and on each block, about what copying so many bytes takes. */
#define BYTES_WORTH_A_PROOF 4096
/* Beyond this, the part of a proof that grows with the square of the steps takes over. */
#define MOST_STEPS 4096

static gboolean
is_worth_a_proof(const CollAlgorithm *algorithm, const CollArgs *args)
{
  g_autoptr(Schedule) schedule = schedule_build(algorithm, args, NULL);
  double bytes = 0;

  if (schedule == NULL || schedule_step_count(schedule) > MOST_STEPS)
    return FALSE;
  for (StepId id = 0; id < schedule_step_count(schedule); id++)
    bytes += (double) schedule_step(schedule, id).bytes;
  return bytes >= (double) BYTES_WORTH_A_PROOF * schedule_step_count(schedule);
}

gboolean
repetition_is_proved(SampleCall *sample, const AlgorithmChoice *choice, const Settings *settings)
{
  const CallSource call = sample_call_source(sample);
  CollArgs args = call_source_args(&call, 0);

  if (call.size > VERIFY_MAX_RANKS || args.bytes < BYTES_WORTH_A_PROOF)
    return FALSE;
  const CollAlgorithm *algorithm = algorithm_choose(choice, &args, settings, NULL);
  if (algorithm == NULL || !is_worth_a_proof(algorithm, &args))
    return FALSE;
  for (int rank = 1; rank < call.size; rank++) {
    args = call_source_args(&call, rank);
    if (algorithm_choose(choice, &args, settings, NULL) != algorithm)
      return FALSE;
  }
  g_autoptr(GError) flaw = NULL;
  return verify_call(algorithm, &call, &flaw);
}
