#include "sim/study/input/scenario_lookup.h"

#include "scenarios/goal/scenario.h"
#include "sim/base/error.h"

const Scenario **
builtin_scenarios(void)
{
  const Scenario *const *const families[] = {collective_scenarios(), rma_scenarios()};
  GPtrArray *all = g_ptr_array_new();

  for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
    for (const Scenario *const *scenario = families[i]; *scenario != NULL; scenario++)
      g_ptr_array_add(all, (gpointer) *scenario);
  g_ptr_array_add(all, NULL);
  return (const Scenario **) g_ptr_array_free(all, FALSE);
}

/* Owns the scenarios that are read from files, which last for the process. */
static GSList *opened;

static const Scenario *
keep(const Scenario *scenario)
{
  opened = g_slist_prepend(opened, (gpointer) scenario);
  return scenario;
}

const Scenario *
scenario_lookup(const char *name, const ProgramOptions *options, GError **error)
{
  g_autofree const Scenario **builtins = builtin_scenarios();
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  for (const Scenario **scenario = builtins; *scenario != NULL; scenario++) {
    if (g_ascii_strcasecmp((*scenario)->name, name) == 0)
      return *scenario;
    g_ptr_array_add(names, (gpointer) (*scenario)->name);
  }
  if (is_goal_file(name))
    return keep(goal_scenario(name, error));
  if (strpbrk(name, "./") != NULL || g_file_test(name, G_FILE_TEST_IS_REGULAR))
    return keep(user_program_scenario(name, options, error));

  g_ptr_array_add(names, NULL);
  if (nearest_name(name, (const char *const *) names->pdata) != NULL)
    error_unknown_name(error, "scenario", name, (const char *const *) names->pdata);
  else
    error_input(error, "'%s' is neither a file nor one of `simulate list scenarios`", name);
  return NULL;
}
