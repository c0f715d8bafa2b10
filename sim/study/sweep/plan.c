#include "sim/study/sweep/plan.h"

#include "sim/base/error.h"
#include "sim/study/input/assignments.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/input/value_list.h"
#include "sim/study/sweep/axes.h"
#include "sim/study/sweep/expand.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/rehearsal.h"

static gboolean
read_shard(Sweep *sweep, GError **error)
{
  const char *text = sweep->options->shard != NULL ? sweep->options->shard : "0/1";
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  gint64 shard = 0;
  gint64 shards = 0;

  if (g_strv_length(parts) != 2 || !units_parse_integer(parts[1], 1, G_MAXINT, &shards, NULL) ||
      !units_parse_integer(parts[0], 0, shards - 1, &shard, NULL))
    return error_input(error, "--shard: expected I/N with I from 0 to N-1, as in 0/4, not '%s'",
                       text);
  sweep->shard = shard;
  sweep->shards = shards;
  return TRUE;
}

static gboolean
measures_compute(const GPtrArray *assignments)
{
  for (guint i = 0; i < assignments->len; i++) {
    const Assignment *assignment = assignments->pdata[i];
    for (char **value = assignment->values; *value != NULL; value++) {
      Settings settings = {.compute = COMPUTE_DECLARED};
      settings_set(&settings, assignment->setting->name, *value, NULL);
      if (settings.compute == COMPUTE_MEASURED)
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
read_check(Sweep *sweep, gboolean measured, GError **error)
{
  const Options *options = sweep->options;

  if (options->check == NULL) {
    /* Watching loads and stores would add to the CPU time that is measured. */
    sweep->check = program_is_source(options->scenario) && !measured ? CHECK_MEMORY : CHECK_CALLS;
    return TRUE;
  }

  g_autoptr(GArray) levels = list_of_choices(options->check, "level", check_names, error);
  if (levels == NULL) {
    g_prefix_error(error, "--check: ");
    return FALSE;
  }
  sweep->check = (CheckLevel) g_array_index(levels, gint64, 0);
  return levels->len == 1 || error_input(error, "--check takes one level, not a list");
}

static gboolean
find_scenario(Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  ProgramOptions program = {.measures_compute = measures_compute(sweep->axes.assignments)};

  if (options->scenario == NULL)
    return error_input(error, "no --scenario is given; try `simulate --platform fattree.xml "
                              "--scenario ialltoall`, or `simulate --help`");
  if (!read_check(sweep, program.measures_compute, error))
    return FALSE;
  program.check_memory = sweep->check == CHECK_MEMORY;
  sweep->scenario = scenario_lookup(options->scenario, &program, error);
  if (sweep->scenario == NULL)
    return FALSE;
  if (sweep->scenario->kind != SCENARIO_PROGRAM && options->program_arguments[0] != NULL)
    return error_input(error, "%s is not a program, so it takes no arguments after --",
                       sweep->scenario->name);
  return sweep->scenario->kind != SCENARIO_COLLECTIVE ||
         collective_find(sweep->scenario->name, &sweep->collective, error);
}

Sweep *
sweep_new(const Options *options, GError **error)
{
  g_autoptr(Sweep) sweep = g_new0(Sweep, 1);

  sweep->options = options;
  sweep->setups = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  sweep->runs = g_array_new(FALSE, FALSE, sizeof(Run));
  sweep->warnings = g_array_new(FALSE, FALSE, sizeof(SweepWarning));
  if (!algorithm_list_declare(options->algorithms, error))
    return NULL;
  sweep->axes.assignments = assignments_read(options->settings_files, options->sets, error);
  if (sweep->axes.assignments == NULL || !read_shard(sweep, error) ||
      !find_scenario(sweep, error) || !axes_read(sweep, error) || !sweep_rehearse(sweep, error) ||
      !sweep_expand(sweep, error))
    return NULL;
  sweep->parameters = parameters_new(sweep);
  return g_steal_pointer(&sweep);
}

void
sweep_free(Sweep *sweep)
{
  g_clear_pointer(&sweep->parameters, g_array_unref);
  g_array_unref(sweep->warnings);
  g_array_unref(sweep->runs);
  g_hash_table_unref(sweep->setups);
  axes_clear(&sweep->axes);
  g_free(sweep);
}
