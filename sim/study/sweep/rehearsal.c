#include "sim/study/sweep/rehearsal.h"

#include "sim/base/error.h"
#include "sim/study/sweep/expand.h"
#include "sim/study/workers/workers.h"

typedef struct {
  Sweep *sweep;
  char *death;
} Rehearsal;

static char *
rehearse(G_GNUC_UNUSED guint task, G_GNUC_UNUSED gpointer loaded, gpointer data)
{
  sweep_expand(((Rehearsal *) data)->sweep, NULL);
  return g_strdup("survived");
}

static gboolean
end_rehearsal(G_GNUC_UNUSED guint task, const TaskOutcome *outcome, gpointer data)
{
  ((Rehearsal *) data)->death = g_strdup(outcome->death);
  return TRUE;
}

gboolean
sweep_rehearse(Sweep *sweep, GError **error)
{
  const AlgorithmList *list = sweep->axes.algorithm_list;
  Rehearsal rehearsal = {.sweep = sweep};
  const Work work = {.tasks = &(Task){0},
                     .count = 1,
                     .jobs = 1,
                     .capture = TRUE,
                     .run = rehearse,
                     .finished = end_rehearsal,
                     .data = &rehearsal};

  if (list == NULL || algorithm_list_files(list)[0] == NULL)
    return TRUE;

  const int signal = workers_run(&work, error);
  g_autofree char *death = rehearsal.death;
  g_autofree char *files = g_strjoinv(" or ", (char **) algorithm_list_files(list));
  if (signal > 0)
    g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED, "interrupted while trying %s", files);
  else if (signal == 0 && death != NULL)
    g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED,
                "an algorithm in %s crashed while building its schedule: the process %s; "
                "`simulate verify` shows which",
                files, death);
  return signal == 0 && death == NULL;
}
