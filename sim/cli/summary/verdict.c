#include "sim/cli/summary/verdict.h"

#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/run_command.h"

static gboolean
any_loses_at(const Summary *summary, guint64 bytes, GPtrArray *names)
{
  for (guint i = 0; i < summary->rows->len; i++) {
    const Row *row = row_at(summary, i);
    if (!row->is_fastest && row->run->workload.bytes == bytes &&
        g_ptr_array_find_with_equal_func(names, row->run->algorithm->label, g_str_equal, NULL))
      return TRUE;
  }
  return FALSE;
}

/* The names of all that win some contest at this size, or NULL if none does. */
static char *
winners_at(const Summary *summary, guint64 bytes)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  for (guint i = 0; i < summary->rows->len; i++) {
    const Row *row = row_at(summary, i);
    char *name = row->run->algorithm->label;
    if (row->is_fastest && row->twin == NO_TWIN && row->run->workload.bytes == bytes &&
        !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
      g_ptr_array_add(names, name);
  }
  if (names->len == 0)
    return NULL;

  /* "or" would read as a tie. */
  const gboolean take_turns = names->len > 1 && any_loses_at(summary, bytes, names);
  g_ptr_array_add(names, NULL);
  g_autofree char *list = g_strjoinv(take_turns ? ", sometimes " : " or ", (char **) names->pdata);
  return g_strconcat(take_turns ? "sometimes " : "", list, NULL);
}

static void
print_winners(const Summary *summary, FILE *stream)
{
  const Sweep *sweep = summary->campaign->sweep;
  const GArray *sizes = sweep->axes.sizes;
  g_autofree char *last = NULL;

  fputs("\nFastest:", stream);
  for (guint i = 0; i < sizes->len; i++) {
    g_autofree char *winners = winners_at(summary, g_array_index(sizes, gint64, i));
    g_autofree char *size = units_format_bytes(g_array_index(sizes, gint64, i));
    if (winners == NULL)
      continue;
    if (!(sweep->scenario->axes & AXIS_SIZE))
      fprintf(stream, " %s", winners);
    else if (g_strcmp0(winners, last) == 0)
      fprintf(stream, ", %s", size);
    else
      fprintf(stream, "%s %s at %s", last != NULL ? ";" : "", winners, size);
    g_free(last);
    last = g_steal_pointer(&winners);
  }
  fputs(".\n", stream);
}

/* For whoever has yet to find these options. */
static void
print_next_commands(const Summary *summary, FILE *stream)
{
  const Sweep *sweep = summary->campaign->sweep;
  const Options *options = sweep->options;
  const guint unasked = (options->network == NULL) << PARAMETER_NETWORK |
                        (options->ranks == NULL) << PARAMETER_RANKS |
                        (options->root == NULL) << PARAMETER_ROOT;
  const Row *winner = row_at(summary, 0);

  if (sweep->scenario->kind != SCENARIO_COLLECTIVE || options->explain ||
      options->timelines != NULL || options->plot != NULL || options->output != NULL)
    return;
  while (!winner->is_fastest)
    winner++;

  g_autofree char *alone = run_command_without(sweep, winner->run, unasked);
  g_autofree char *race = run_command_without(
      sweep, winner->run, unasked | 1 << PARAMETER_SIZE | 1 << PARAMETER_ALGORITHM);
  fprintf(stream, "\nTo see why%s:\n  %s --explain --timeline why.html\n",
          sweep->scenario->axes & AXIS_SIZE ? ", and where the lead changes" : "", alone);
  if (sweep->scenario->axes & AXIS_SIZE)
    fprintf(stream, "  %s --size 8:64KiB --plot sizes.png\n", race);
}

void
verdict_print(const Summary *summary, FILE *stream)
{
  print_winners(summary, stream);
  print_next_commands(summary, stream);
}
