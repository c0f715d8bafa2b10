#include "sim/study/workers/task.h"

#include <stdio.h>

void
task_outcome_free(TaskOutcome *outcome)
{
  g_free(outcome->report);
  g_free(outcome->death);
  g_bytes_unref(outcome->out);
  g_bytes_unref(outcome->err);
  g_free(outcome);
}

static void
pass_on(GBytes *bytes, FILE *stream)
{
  if (g_bytes_get_size(bytes) > 0)
    fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stream);
  fflush(stream);
}

void
task_outcome_pass_on(const TaskOutcome *outcome)
{
  pass_on(outcome->out, stdout);
  pass_on(outcome->err, stderr);
}
