#include "sim/study/tuning/library_file.h"

#include "sim/nbc_schedules/selection/mpich_file.h"
#include "sim/nbc_schedules/selection/openmpi_file.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/study/tuning/mpich_writer.h"

/* ---- Open MPI ---- */

static void
append_range(GString *text, const RankRange *range)
{
  static const Rung by_default = {0};
  const GArray *ladder = range->result != NULL ? range->result->ladders[OPS_USUAL] : NULL;
  const guint count = ladder != NULL ? ladder->len : 1;

  g_string_append_printf(text, "  %d # ranks and more\n  %u # rules\n", range->from, count);
  for (guint i = 0; i < count; i++) {
    const Rung *rung = ladder != NULL ? &g_array_index(ladder, Rung, i) : &by_default;
    const LibraryAlgorithm *algorithm = rung->pick.algorithm;
    g_string_append_printf(text, "    %" G_GUINT64_FORMAT " %d %d %zu # %s\n", rung->from,
                           algorithm != NULL ? algorithm->number : 0, rung->pick.radix,
                           rung->pick.segment, algorithm != NULL ? algorithm->name : "default");
  }
}

static char *
openmpi_text(const GPtrArray *results)
{
  g_autoptr(GString) text = g_string_new(NULL);
  int count = 0;

  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    const CollForm call = {collective, TRUE};
    g_autoptr(GArray) ranges = rank_ranges(results, (RaceKey){.call = call});
    if (ranges->len == 1)
      continue;
    count++;
    g_string_append_printf(text, "\n%d # %s\n%u # communicator sizes\n",
                           openmpi_collective_id(collective), call_name(call), ranges->len);
    for (guint i = 0; i < ranges->len; i++)
      append_range(text, &g_array_index(ranges, RankRange, i));
  }
  return g_strdup_printf("# Rules for Open MPI's coll/tuned, written by `simulate tune`.\n"
                         "# A rule is: from bytes, algorithm, fan-out, segment size.\n"
                         "%d # collectives\n%s",
                         count, text->str);
}

/* ---- Either library ---- */

char *
library_file_text(const Tuning *tuning)
{
  if (!tuning_is_for_mpich(tuning))
    return openmpi_text(tuning->results);
  g_autoptr(KeyTree) tree = mpich_tree_new(tuning, tuning->results);
  return key_tree_to_json(tree);
}

/* Where a base has what we do not know, 4.0.2's default stands in. */
CollRules *
library_file_rules(const Tuning *tuning, const GPtrArray *results)
{
  CollRules *rules = selection_begin(tuning->library);

  if (tuning_is_for_mpich(tuning)) {
    g_autoptr(KeyTree) tree = mpich_tree_new(tuning, results);
    mpich_file_read(tree, "the tuned file", rules, NULL);
  } else {
    g_autofree char *text = openmpi_text(results);
    openmpi_file_read(text, "the tuned file", rules, NULL);
  }
  return selection_end(rules, tuning->library);
}

CollRules *
library_rules_for_leaders(const Tuning *tuning, CollForm call, const CollAlgorithm *algorithm)
{
  CollRules *rules = selection_begin(tuning->library);
  TuningRule rule = {.kind = RULE_RUNS, .algorithm = algorithm, .preset = *algorithm->preset};

  criteria_add_text(&rule.when, "comm_hierarchy=node_roots");
  rules_append(rules, call, &rule);
  if (tuning->base != NULL)
    mpich_file_read(tuning->base, "the base", rules, NULL);
  return selection_end(rules, tuning->library);
}
