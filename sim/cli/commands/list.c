/* `simulate list`: the names that the options take. */
#include "sim/base/error.h"
#include "sim/check/rules.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/input/value_list.h"
#include "sim/study/text_table.h"

static void
list_scenarios(TextTable *table)
{
  g_autofree const Scenario **scenarios = builtin_scenarios();

  text_table_add_column(table, "scenario", ALIGN_LEFT);
  text_table_add_column(table, "what it measures", ALIGN_LEFT);
  for (const Scenario **scenario = scenarios; *scenario != NULL; scenario++) {
    text_table_add(table, (*scenario)->name);
    text_table_add(table, (*scenario)->summary);
  }
}

static char *
describe_algorithm(const CollAlgorithm *algorithm)
{
  g_autofree char *needs = algorithm_describe_needs(algorithm);
  const char *summary = algorithm->summary != NULL ? algorithm->summary : "";

  return *needs != '\0' ? g_strdup_printf("%s (needs %s)", summary, needs) : g_strdup(summary);
}

static void
list_algorithms(TextTable *table)
{
  g_autoptr(Catalogue) catalogue = catalogue_new();

  text_table_add_column(table, "collective", ALIGN_LEFT);
  text_table_add_column(table, "algorithm", ALIGN_LEFT);
  text_table_add_column(table, "how it works", ALIGN_LEFT);
  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    if (collective > 0)
      text_table_add_gap(table);
    for (const CollAlgorithm *const *each = catalogue_list(catalogue, collective); *each != NULL;
         each++) {
      text_table_add(table, collective_info(collective)->name);
      text_table_add(table, (*each)->name);
      text_table_take(table, describe_algorithm(*each));
    }
  }
}

static void
list_platforms(TextTable *table)
{
  g_autoptr(GPtrArray) platforms = platform_catalogue();

  text_table_add_column(table, "platform", ALIGN_LEFT);
  text_table_add_column(table, "what it is", ALIGN_LEFT);
  for (guint i = 0; i < platforms->len; i++) {
    const PlatformEntry *platform = platforms->pdata[i];
    text_table_add(table, platform->name);
    text_table_add(table, platform->summary);
  }
}

static void
list_settings(TextTable *table)
{
  gsize count = 0;
  const Setting *settings = settings_table(&count);

  text_table_add_column(table, "setting", ALIGN_LEFT);
  text_table_add_column(table, "default", ALIGN_LEFT);
  text_table_add_column(table, "meaning", ALIGN_LEFT);
  for (const Setting *setting = settings; setting < settings + count; setting++) {
    text_table_add(table, setting->name);
    text_table_add(table, setting->initial);
    text_table_take(table, setting->type == SETTING_CHOICE
                               ? g_strdup_printf("%s [%s]", setting->help, setting->choices)
                               : g_strdup(setting->help));
  }
}

static void
list_rules(TextTable *table)
{
  text_table_add_column(table, "rule", ALIGN_LEFT);
  text_table_add_column(table, "what breaks it, and how to mend it", ALIGN_LEFT);
  for (Rule rule = 0; rule < RULE_COUNT; rule++) {
    if (rule > 0)
      text_table_add_gap(table);
    text_table_add(table, rule_info(rule)->name);
    text_table_add(table, rule_info(rule)->explanation);
    text_table_add(table, NULL);
    text_table_add(table, rule_info(rule)->remedy);
  }
}

static const char *const topics[] = {"scenarios", "algorithms", "platforms",
                                     "settings",  "rules",      NULL};
static void (*const listers[])(TextTable *) = {list_scenarios, list_algorithms, list_platforms,
                                               list_settings, list_rules};

int
command_list(char *const *arguments, GError **error)
{
  static const CommandSyntax syntax = {
      .usage = "list [scenarios|algorithms|platforms|settings|rules]",
      .summary = "Lists the names of one kind, or of all.",
      .max_operands = 1,
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands == NULL)
    return ERROR_INPUT;

  g_autofree char *all = g_strjoinv(",", (char **) topics);
  g_autoptr(GArray) chosen =
      list_of_choices(operands[0] != NULL ? operands[0] : all, "list", topics, error);
  if (chosen == NULL)
    return ERROR_INPUT;
  for (guint i = 0; i < chosen->len; i++) {
    g_autoptr(TextTable) table = text_table_new();
    listers[g_array_index(chosen, gint64, i)](table);
    if (i > 0)
      fputs("\n\n", stdout);
    text_table_print(table, stdout);
  }
  return 0;
}
