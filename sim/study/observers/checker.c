/* --check: attaches the checker to a run. */
#include "sim/check/checker.h"

#include "sim/study/observers/observers.h"

static gpointer
attach(const RunContext *context)
{
  const MachineConfig *config = job_config(context->job);
  const ScenarioKind kind = context->sweep->scenario->kind;

  /* The other kinds are schedules, which make no MPI calls that could be wrong. */
  if (context->sweep->check == CHECK_OFF || (kind != SCENARIO_PROGRAM && kind != SCENARIO_RMA))
    return NULL;

  Checker *checker = checker_new(config->events, config->ranks);
  job_set_checker(context->job, checker);
  if (context->sweep->check == CHECK_MEMORY)
    checker_watch_memory(checker);
  return checker;
}

static gboolean
finish(gpointer checker, G_GNUC_UNUSED const RunContext *context, G_GNUC_UNUSED GError **error)
{
  if (checker != NULL)
    checker_finish(checker);
  return TRUE;
}

const RunObserver checker_observer = {
    .attach = attach, .finish = finish, .release = (GDestroyNotify) checker_free};
