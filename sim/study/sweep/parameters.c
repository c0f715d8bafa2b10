#include "sim/study/sweep/parameters.h"

#include "sim/study/input/assignments.h"
#include "sim/study/sweep/setup.h"

static const struct {
  const char *name;
  Axes axis;           /* that a scenario must have for it to mean something, or 0 */
  const char *mundane; /* a value that goes without saying */
} kinds[PARAMETER_SETTING] = {
    [PARAMETER_PLATFORM] = {"platform", 0, NULL},
    [PARAMETER_NETWORK] = {"network", 0, NULL},
    [PARAMETER_RANKS_PER_NODE] = {"ranks-per-node", 0, "1"},
    [PARAMETER_RANKS] = {"ranks", 0, NULL},
    [PARAMETER_PLACEMENT] = {"placement", 0, "block"},
    [PARAMETER_ROOT] = {"root", AXIS_ROOT, NULL},
    [PARAMETER_SIZE] = {"size", AXIS_SIZE, NULL},
    [PARAMETER_PROGRESS] = {"progress", 0, NULL},
    [PARAMETER_RMA] = {"rma", AXIS_RMA, NULL},
    [PARAMETER_COMPUTE] = {"compute", AXIS_OVERLAP, NULL},
    [PARAMETER_POLLS] = {"polls", AXIS_OVERLAP, "0"},
    [PARAMETER_ALGORITHM] = {"algorithm", AXIS_ALGORITHM, NULL},
    [PARAMETER_SEED] = {"seed", 0, NULL},
};

/* In the largest of the NULL-ended units, each `step` times the last, that leaves it whole. */
static char *
whole_quantity(guint64 amount, guint step, const char *const *units)
{
  for (; amount > 0 && amount % step == 0 && units[1] != NULL; units++)
    amount /= step;
  return g_strdup_printf("%" G_GUINT64_FORMAT "%s", amount, *units);
}

static char *
compute_text(Time compute)
{
  if (compute == COMPUTE_AS_PURE)
    return NULL;
  if (compute == 0)
    return g_strdup("0");
  return whole_quantity(compute, 1000, (const char *[]){"ps", "ns", "us", "ms", "s", NULL});
}

char *
parameter_text(const Parameter *parameter, const Sweep *sweep, const Run *run)
{
  const Setup *setup = run->setup;

  if (parameter->kind != PARAMETER_SETTING &&
      (kinds[parameter->kind].axis & ~sweep->scenario->axes))
    return NULL;
  switch (parameter->kind) {
  case PARAMETER_PLATFORM:
    return g_strdup(setup->platform->name);
  case PARAMETER_NETWORK:
    return g_strdup(run->network);
  case PARAMETER_RANKS_PER_NODE:
    return g_strdup_printf("%d", run->placement.ranks_per_node);
  case PARAMETER_RANKS:
    return g_strdup_printf("%d", run->ranks);
  case PARAMETER_PLACEMENT:
    return g_strdup(run->placement.policy);
  case PARAMETER_ROOT:
    return g_strdup_printf("%d", run->workload.root);
  case PARAMETER_SIZE:
    return whole_quantity(run->workload.bytes, 1024,
                          (const char *[]){"B", "KiB", "MiB", "GiB", NULL});
  case PARAMETER_PROGRESS:
    return g_strdup(progress_names[run->progress]);
  case PARAMETER_RMA:
    return g_strdup(setup->rma);
  case PARAMETER_COMPUTE:
    return compute_text(run->workload.compute);
  case PARAMETER_POLLS:
    return g_strdup_printf("%d", run->workload.polls);
  case PARAMETER_ALGORITHM:
    return g_strdup(run->algorithm->label);
  case PARAMETER_SEED:
    return run->seeded ? g_strdup_printf("%u", run->seed) : NULL;
  case PARAMETER_SETTING:
    return setting_applies(parameter->setting, setup->platform)
               ? setting_get_text(parameter->setting, &setup->settings)
               : NULL;
  }
  g_assert_not_reached();
}

static void
add_parameter(GArray *parameters, const Sweep *sweep, Parameter parameter)
{
  g_autofree char *first = parameter_text(&parameter, sweep, sweep_run(sweep, 0));

  for (guint i = 1; i < sweep->runs->len && !parameter.varies; i++) {
    g_autofree char *text = parameter_text(&parameter, sweep, sweep_run(sweep, i));
    parameter.varies = g_strcmp0(text, first) != 0;
  }
  g_array_append_val(parameters, parameter);
}

static void
add_swept_settings(GArray *parameters, const Sweep *sweep, gboolean of_platform)
{
  for (guint i = 0; i < sweep->axes.assignments->len; i++) {
    const Assignment *assignment = sweep->axes.assignments->pdata[i];
    const Setting *setting = assignment->setting;
    if (assignment->values[1] != NULL && setting_shapes_platform(setting) == of_platform)
      add_parameter(parameters, sweep,
                    (Parameter){PARAMETER_SETTING, setting->name, setting, FALSE});
  }
}

GArray *
parameters_new(const Sweep *sweep)
{
  GArray *parameters = g_array_new(FALSE, FALSE, sizeof(Parameter));

  for (ParameterKind kind = 0; kind < PARAMETER_SETTING; kind++) {
    add_parameter(parameters, sweep, (Parameter){.kind = kind, .name = kinds[kind].name});
    if (kind == PARAMETER_PLATFORM || kind == PARAMETER_RMA)
      add_swept_settings(parameters, sweep, kind == PARAMETER_PLATFORM);
  }
  return parameters;
}

gboolean
parameter_is_mundane(const Parameter *parameter, const char *text)
{
  return parameter->kind != PARAMETER_SETTING &&
         g_strcmp0(text, kinds[parameter->kind].mundane) == 0;
}

/* ---- Headings ---- */

/* Appends "name value" for the parameters that vary, or for those that do not, or both. */
static char *
describe(GString *words, const Sweep *sweep, const Run *run, gboolean constant, gboolean varying,
         guint idle)
{
  const char *separator = words->len > 0 ? ": " : "";

  for (guint i = 0; i < sweep->parameters->len; i++) {
    const Parameter *parameter = &g_array_index(sweep->parameters, Parameter, i);
    g_autofree char *text = parameter_text(parameter, sweep, run);
    const gboolean is_idle = (idle >> parameter->kind & 1) != 0;
    if (text == NULL ||
        !(parameter->varies ? varying
                            : constant && !is_idle && !parameter_is_mundane(parameter, text)))
      continue;
    if (parameter->kind == PARAMETER_PLATFORM && constant) {
      g_string_append_printf(words, " on %s", text);
      continue;
    }
    if (parameter->kind == PARAMETER_RANKS)
      g_string_append_printf(words, "%s%s rank%s", separator, text, run->ranks == 1 ? "" : "s");
    else
      g_string_append_printf(words, "%s%s %s", separator, parameter->name, text);
    separator = ", ";
  }
  return g_string_free(words, FALSE);
}

char *
sweep_heading(const Sweep *sweep)
{
  return describe(g_string_new(sweep->scenario->name), sweep, sweep_run(sweep, 0), TRUE, FALSE, 0);
}

char *
run_label(const Sweep *sweep, const Run *run)
{
  return describe(g_string_new(NULL), sweep, run, FALSE, TRUE, 0);
}

#define SETTINGS_NAMED 4

char *
run_title(const Sweep *sweep, const Run *run, guint idle)
{
  g_autofree char *start =
      describe(g_string_new(sweep->scenario->name), sweep, run, TRUE, TRUE, idle);
  g_autoptr(GString) settings = g_string_new(NULL);
  int count = 0;

  for (guint i = 0; i < sweep->axes.assignments->len; i++) {
    const Assignment *assignment = sweep->axes.assignments->pdata[i];
    g_autofree char *value = setting_get_text(assignment->setting, &run->setup->settings);
    if (assignment->values[1] != NULL ||
        !setting_applies(assignment->setting, run->setup->platform))
      continue;
    g_string_append_printf(settings, ", %s %s", assignment->setting->name, value);
    count++;
  }
  if (count > SETTINGS_NAMED)
    g_string_printf(settings, ", %d settings given", count);
  return g_strconcat(start, settings->str, NULL);
}
