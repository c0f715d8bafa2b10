#include "sim/study/sweep/axes.h"

#include "sim/base/error.h"
#include "sim/study/input/assignments.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/input/value_list.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/relevance.h"
#include "sim/study/sweep/setup.h"

#define POLLS_LIMIT 1000000

static void
named_platform_free(gpointer data)
{
  NamedPlatform *platform = data;
  g_clear_pointer(&platform->source, platform_source_free);
  g_free(platform->name);
  g_free(platform);
}

/* Opens a LIST of platforms, as NamedPlatforms; NULL gives the one that stands for none. */
static GPtrArray *
platforms_open(const char *list, GError **error)
{
  g_autoptr(GPtrArray) platforms = g_ptr_array_new_with_free_func(named_platform_free);

  if (list == NULL) {
    g_ptr_array_add(platforms, g_new0(NamedPlatform, 1));
    return g_steal_pointer(&platforms);
  }

  g_auto(GStrv) names = list_of_names(list, error);
  if (names == NULL) {
    g_prefix_error(error, "--platform: ");
    return NULL;
  }
  for (char **name = names; *name != NULL; name++) {
    NamedPlatform *platform = g_new(NamedPlatform, 1);
    *platform = (NamedPlatform){g_strdup(*name), platform_source_open(*name, error)};
    g_ptr_array_add(platforms, platform);
    if (platform->source == NULL)
      return NULL;
  }
  return g_steal_pointer(&platforms);
}

static GArray *
only(gint64 value)
{
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof value), &value, 1);
}

static const char *
given_or(const char *given, const char *otherwise)
{
  return given != NULL ? given : otherwise;
}

/* Passes on whether an option's values were read, naming the option in the error. */
static gboolean
was_read(gconstpointer values, const char *option, GError **error)
{
  if (values == NULL)
    g_prefix_error(error, "%s: ", option);
  return values != NULL;
}

static gboolean
read_machine(Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  SweepAxes *axes = &sweep->axes;

  axes->networks =
      list_of_choices(given_or(options->network, "fifo"), "network model", network_names(), error);
  if (!was_read(axes->networks, "--network", error))
    return FALSE;
  axes->ranks = options->ranks != NULL ? list_of_integers(options->ranks, 1, RANKS_LIMIT, error)
                                       : only(RANKS_TO_FILL);
  if (!was_read(axes->ranks, "--ranks", error))
    return FALSE;
  axes->ranks_per_node =
      list_of_integers(given_or(options->ranks_per_node, "1"), 1, RANKS_LIMIT, error);
  if (!was_read(axes->ranks_per_node, "--ranks-per-node", error))
    return FALSE;
  axes->placements = list_of_names(given_or(options->placement, "block"), error);
  if (!was_read(axes->placements, "--placement", error))
    return FALSE;
  axes->platforms = platforms_open(options->platform, error);
  return axes->platforms != NULL;
}

static gboolean
check_without_platform(const Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  const GArray *networks = sweep->axes.networks;

  for (guint i = 0; i < networks->len; i++)
    if (network_needs_platform(network_names()[g_array_index(networks, gint64, i)]))
      return error_input(error, "no --platform is given; try fattree.xml, or see "
                                "`simulate list platforms`");
  if (options->placement != NULL || sweep->axes.ranks_per_node->len > 1 ||
      g_array_index(sweep->axes.ranks_per_node, gint64, 0) > 1)
    return error_input(error, "placing ranks on hosts needs a --platform");
  if (options->ranks == NULL && sweep->scenario->ranks == 0)
    return error_input(error, "with no --platform to fill, give the number of ranks with -n");
  return TRUE;
}

/* A program, and a run whose timeline is wanted, take one value of an axis that is not given. */
static gboolean
takes_one_value(const Sweep *sweep)
{
  return !scenario_is_builtin(sweep->scenario) || sweep->options->timelines != NULL;
}

static gboolean
read_library(Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  SweepAxes *axes = &sweep->axes;
  const gboolean one = takes_one_value(sweep);

  axes->progress =
      list_of_choices(given_or(options->progress, one ? "polling" : "polling,thread,offload"),
                      "progress model", progress_names, error);
  if (!was_read(axes->progress, "--progress", error))
    return FALSE;
  axes->rma = list_of_choices(given_or(options->rma, one ? "message" : "message,rdma"), "preset",
                              rma_preset_names, error);
  return was_read(axes->rma, "--rma", error);
}

static gboolean
read_algorithms(Sweep *sweep, GError **error)
{
  const gboolean is_collective = sweep->scenario->kind == SCENARIO_COLLECTIVE;
  char *const by_default[] = {is_collective && !takes_one_value(sweep) ? "all" : "auto", NULL};
  SweepAxes *axes = &sweep->axes;

  if (!(sweep->scenario->axes & AXIS_ALGORITHM))
    return TRUE;
  axes->algorithm_list = algorithm_list_new(
      sweep->options->algorithms != NULL ? sweep->options->algorithms : by_default, error);
  if (axes->algorithm_list != NULL)
    axes->algorithms = is_collective ? algorithm_list_for_collective(axes->algorithm_list,
                                                                     sweep->collective, error)
                                     : algorithm_list_for_program(axes->algorithm_list, error);
  return was_read(axes->algorithms, "--algorithm", error);
}

static gboolean
read_workload(Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  SweepAxes *axes = &sweep->axes;

  axes->sizes = list_of_sizes(
      given_or(options->size, takes_one_value(sweep) ? "1KiB" : "8,1KiB,32KiB"), error);
  if (!was_read(axes->sizes, "--size", error))
    return FALSE;
  axes->roots = list_of_integers(given_or(options->root, "0"), 0, RANKS_LIMIT - 1, error);
  if (!was_read(axes->roots, "--root", error))
    return FALSE;
  axes->compute =
      options->compute != NULL ? list_of_times(options->compute, error) : only(COMPUTE_AS_PURE);
  if (!was_read(axes->compute, "--compute", error))
    return FALSE;
  axes->polls = list_of_integers(given_or(options->polls, "0"), 0, POLLS_LIMIT, error);
  return was_read(axes->polls, "--polls", error);
}

static gboolean
read_seeds(Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  SweepAxes *axes = &sweep->axes;
  gint64 last = 0;

  if (options->explore == NULL) {
    axes->seeds = options->seed != NULL ? list_of_integers(options->seed, 0, G_MAXUINT32, error)
                                        : only(NO_SEED);
    return was_read(axes->seeds, "--seed", error);
  }
  if (options->seed != NULL)
    return error_input(error, "--explore chooses the seeds; give it or --seed, not both");
  if (g_ascii_strcasecmp(options->explore, "all") == 0) {
    axes->seeds = only(NO_SEED);
  } else if (units_parse_integer(options->explore, 1, SWEEP_LIMIT, &last, error)) {
    axes->seeds = only(1);
    for (gint64 seed = 2; seed <= last; seed++)
      g_array_append_val(axes->seeds, seed);
  }
  return was_read(axes->seeds, "--explore", error);
}

static void
note_no_effect(const Sweep *sweep, const char *option)
{
  say_warning("no-effect", "%s has no effect on %s", option, sweep->scenario->name);
}

static void
leave_out_idle_axes(Sweep *sweep)
{
  const Options *options = sweep->options;
  const struct {
    Axes axis;
    const char *option;
    gconstpointer given;
    GArray *values;
  } optional[] = {
      {AXIS_SIZE, "--size", options->size, sweep->axes.sizes},
      {AXIS_ROOT, "--root", options->root, sweep->axes.roots},
      {AXIS_RMA, "--rma", options->rma, sweep->axes.rma},
      {AXIS_OVERLAP, "--compute", options->compute, sweep->axes.compute},
      {AXIS_OVERLAP, "--polls", options->polls, sweep->axes.polls},
      {AXIS_ALGORITHM, "--algorithm", options->algorithms, NULL},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(optional); i++) {
    if (sweep->scenario->axes & optional[i].axis)
      continue;
    if (optional[i].given != NULL)
      note_no_effect(sweep, optional[i].option);
    if (optional[i].values != NULL)
      g_array_index(g_array_set_size(optional[i].values, 1), gint64, 0) = 0;
  }
  if (options->no_data && sweep->scenario->kind == SCENARIO_PROGRAM)
    note_no_effect(sweep, "--no-data");
}

static void
leave_out_idle_settings(Sweep *sweep)
{
  for (guint i = 0; i < sweep->axes.assignments->len; i++) {
    Assignment *assignment = sweep->axes.assignments->pdata[i];
    if (assignment->values[1] == NULL ||
        setting_idle_reason(assignment->setting, &(Circumstances){.scenario = sweep->scenario}) ==
            NULL)
      continue;
    g_auto(GStrv) all = assignment->values;
    assignment->values = g_strdupv((char *[]){all[0], NULL});
  }
}

gboolean
axes_read(Sweep *sweep, GError **error)
{
  if (!read_machine(sweep, error) || !read_library(sweep, error) || !read_workload(sweep, error) ||
      !read_seeds(sweep, error) || !read_algorithms(sweep, error) ||
      (sweep->options->platform == NULL && !check_without_platform(sweep, error)))
    return FALSE;
  leave_out_idle_axes(sweep);
  leave_out_idle_settings(sweep);
  return TRUE;
}

void
axes_clear(SweepAxes *axes)
{
  GArray **numbers[] = {&axes->networks, &axes->ranks_per_node, &axes->ranks, &axes->roots,
                        &axes->sizes,    &axes->progress,       &axes->rma,   &axes->compute,
                        &axes->polls,    &axes->seeds};

  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    g_clear_pointer(numbers[i], g_array_unref);
  g_clear_pointer(&axes->platforms, g_ptr_array_unref);
  g_clear_pointer(&axes->placements, g_strfreev);
  g_clear_pointer(&axes->algorithms, g_ptr_array_unref);
  g_clear_pointer(&axes->algorithm_list, algorithm_list_free);
  g_clear_pointer(&axes->assignments, g_ptr_array_unref);
}
