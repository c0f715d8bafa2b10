#include "sim/nbc_schedules/selection/library.h"

#include <string.h>

gboolean
calls_include(const char *calls, CollForm call)
{
  const char *name = call_name(call);
  const gsize length = strlen(name);

  for (const char *at = strstr(calls, name); at != NULL; at = strstr(at + 1, name))
    if ((at == calls || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' '))
      return TRUE;
  return FALSE;
}

static gboolean
is_row_of(const LibraryAlgorithm *row, CollForm call, const char *name)
{
  return row->calls != NULL && g_str_equal(row->name, name) && calls_include(row->calls, call);
}

const LibraryAlgorithm *
library_find(const Library *library, CollForm call, const char *name)
{
  for (const LibraryAlgorithm *row = library->algorithms; row->calls != NULL; row++)
    if (is_row_of(row, call, name))
      return row;
  return NULL;
}

const LibraryAlgorithm *
library_find_number(const Library *library, CollForm call, int number)
{
  for (const LibraryAlgorithm *row = library->algorithms; number > 0 && row->calls != NULL; row++)
    if (row->number == number && calls_include(row->calls, call))
      return row;
  return NULL;
}

const LibraryAlgorithm *
library_next(const Library *library, CollForm call, const LibraryAlgorithm *previous)
{
  for (const LibraryAlgorithm *row = previous != NULL ? previous + 1 : library->algorithms;
       row->calls != NULL; row++)
    if (row->offer != OFFER_INTERNAL && library_find(library, call, row->name) == row)
      return row;
  return NULL;
}

/* Without a pick, the algorithm runs with its defaults. */
static void
append_rows(CollRules *rules, CollForm call, const Criteria *when, const LibraryAlgorithm *first,
            const Pick *pick)
{
  const unsigned given = pick != NULL ? first->takes : 0;
  const int radix = given & TAKES_RADIX ? pick->radix : 0;

  for (const LibraryAlgorithm *row = first;
       row->calls != NULL && g_str_equal(row->name, first->name); row++) {
    if (!calls_include(row->calls, call) || radix < row->least_radix ||
        ((given & TAKES_TREE) && row->tree != pick->tree))
      continue;
    TuningRule rule = {*when, row->runs != NULL ? RULE_RUNS : RULE_AS_NONBLOCKING, row->runs,
                       row->preset, .name = first->name};
    criteria_add_text(&rule.when, row->when);
    if (radix >= 2)
      rule.preset.radix = radix;
    if (given & TAKES_SEGMENT)
      rule.preset.segment = pick->segment > 0 ? pick->segment : SEGMENT_WHOLE;
    rules_append(rules, call, &rule);
  }
}

void
rules_append_pick(CollRules *rules, CollForm call, const Criteria *when, const Pick *pick,
                  const char *origin)
{
  append_rows(rules, call, when, pick->algorithm, pick);
  if (origin != NULL)
    rules_append(
        rules, call,
        &(TuningRule){*when, RULE_REFUSES, .name = pick->algorithm->name, .origin = origin});
}

static void
clear_step(gpointer step)
{
  g_free(((LadderStep *) step)->name);
}

GArray *
ladder_parse(const char *ladder)
{
  g_auto(GStrv) words = g_strsplit(ladder, " ", 0);
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(LadderStep));

  g_array_set_clear_func(steps, clear_step);
  for (char **word = words; *word != NULL; word++) {
    LadderStep step = {.to = G_MAXUINT64};
    char *name = *word;
    if (word > words) {
      step.from = g_ascii_strtoull(*word, &name, 10);
      step.from <<= *name == 'K' ? 10 : *name == 'M' ? 20 : 0;
      name = strchr(name, ':') + 1;
      g_array_index(steps, LadderStep, steps->len - 1).to = step.from - 1;
    }
    step.name = g_strdup(name);
    g_array_append_val(steps, step);
  }
  return steps;
}

static void
append_ladder(CollRules *rules, const Library *library, CollForm call, const LibraryRule *rule)
{
  g_autoptr(GArray) steps = ladder_parse(rule->ladder);
  Criteria tests = {0};

  criteria_add_text(&tests, rule->tests);
  for (guint i = 0; i < steps->len; i++) {
    const LadderStep *step = &g_array_index(steps, LadderStep, i);
    const LibraryAlgorithm *algorithm =
        g_ascii_isdigit(*step->name)
            ? library_find_number(library, call, g_ascii_digit_value(*step->name))
            : library_find(library, call, step->name);
    Criteria when = tests;
    if (algorithm == NULL)
      g_error("%s's %s has no %s", library->name, call_name(call), step->name);
    if (steps->len > 1)
      criteria_add(&when, (Criterion){library->default_size(call), step->from, step->to});
    append_rows(rules, call, &when, algorithm, NULL);
  }
}

void
rules_append_table(CollRules *rules, const Library *library, const LibraryRule *table)
{
  for (; table->calls != NULL; table++) {
    g_auto(GStrv) names = g_strsplit(table->calls, " ", 0);
    for (char **name = names; *name != NULL; name++) {
      CollForm call;
      if (!call_find(*name, &call))
        g_error("there is no %s", *name);
      append_ladder(rules, library, call, table);
    }
  }
}
