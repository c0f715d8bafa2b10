/* --check and --suppress: attach the checker to a run. */
#include "sim/check/checker.h"

#include "sim/study/observers/observers.h"

/* Read once, before the runs' processes are forked. */
static Suppressions *suppressions;

static gboolean
prepare(const Sweep *sweep, GError **error)
{
  if (sweep->options->suppress == NULL)
    return TRUE;
  g_clear_pointer(&suppressions, suppressions_free);
  suppressions = suppressions_read(sweep->options->suppress, error);
  return suppressions != NULL;
}

static gpointer
attach(const RunContext *context)
{
  const MachineConfig *config = job_config(context->job);
  const ScenarioKind kind = context->sweep->scenario->kind;

  /* The other kinds are schedules, which make no MPI calls that could be wrong. */
  if (context->sweep->check == CHECK_OFF || (kind != SCENARIO_PROGRAM && kind != SCENARIO_RMA))
    return NULL;

  Checker *checker = checker_new(config->events, config->ranks, suppressions);
  job_set_checker(context->job, checker);
  if (context->sweep->check == CHECK_MEMORY)
    checker_watch_memory(checker);
  return checker;
}

static gboolean
finish(gpointer checker, const RunContext *context, G_GNUC_UNUSED GError **error)
{
  const guint64 suppressed = checker != NULL ? checker_finish(checker) : 0;

  if (suppressions != NULL)
    json_object_set_int_member(context->fields, "suppressed", (gint64) suppressed);
  if (suppressed > 0)
    g_printerr("simulate: note: %" G_GUINT64_FORMAT " %s suppressed\n", suppressed,
               suppressed == 1 ? "finding or warning was" : "findings or warnings were");
  return TRUE;
}

const RunObserver checker_observer = {.prepare = prepare,
                                      .attach = attach,
                                      .finish = finish,
                                      .release = (GDestroyNotify) checker_free};
