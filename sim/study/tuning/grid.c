#include "sim/study/tuning/grid.h"

#include "scenarios/collectives/collectives.h"
#include "sim/base/error.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/study/input/assignments.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/input/value_list.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/plan.h"
#include "sim/study/tuning/mpich_writer.h"

#define DEFAULT_CALLS "barrier,bcast,reduce,allreduce,allgather,alltoall"
#define DEFAULT_SIZES "8:4MiB"
#define DEFAULT_MOST_RANKS 256

/* ---- Sweeps ---- */

/* One sweep's options, with the strings that are its own. */
typedef struct {
  Options options;
  char *ranks, *per_host;
} SweepOptions;

static void
sweep_options_free(gpointer data)
{
  g_free(((SweepOptions *) data)->ranks);
  g_free(((SweepOptions *) data)->per_host);
  g_free(data);
}

/* These would reshape the library's algorithms into ones that it has not, and invent gains. */
static gboolean
check_assignment(const Assignment *assignment, GError **error)
{
  static const char *const shaping[] = {"coll.radix", "coll.segment", "coll.fanout", "coll.window",
                                        NULL};
  const Setting *setting = assignment->setting;
  Settings settings;

  if (assignment->values[1] != NULL)
    return error_input(error, "a file is tuned for one value of %s, not a list", setting->name);
  if (g_str_equal(setting->name, "coll.select"))
    return error_input(error, "tuning starts from the rules of --library; leave out coll.select");
  if (!g_strv_contains(shaping, setting->name))
    return TRUE;

  settings_init(&settings);
  g_autofree char *initial = setting_get_text(setting, &settings);
  settings_set(&settings, setting->name, assignment->values[0], NULL);
  g_autofree char *given = setting_get_text(setting, &settings);
  return g_str_equal(given, initial) ||
         error_input(error,
                     "tuning races the algorithms with the library's own parameters; leave out %s",
                     setting->name);
}

static gboolean
check_assignments(const Options *options, GError **error)
{
  g_autoptr(GPtrArray) assignments =
      assignments_read(options->settings_files, options->sets, error);

  for (guint i = 0; assignments != NULL && i < assignments->len; i++)
    if (!check_assignment(assignments->pdata[i], error))
      return FALSE;
  return assignments != NULL;
}

static gboolean
check_single_values(const Sweep *sweep, GError **error)
{
  const SweepAxes *axes = &sweep->axes;
  const struct {
    const char *option;
    guint count;
  } lists[] = {{"--platform", axes->platforms->len},
               {"--network", axes->networks->len},
               {"--placement", g_strv_length(axes->placements)},
               {"--progress", axes->progress->len},
               {"--root", axes->roots->len},
               {"--seed", axes->seeds->len}};

  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
    if (lists[i].count > 1)
      return error_input(error, "a file is tuned for one %s, not a list", lists[i].option);
  return !sweep_run(sweep, 0)->setup->settings.coll_in_place ||
         error_input(error, "tuning is for calls that are not in place; leave out coll.in_place");
}

/* Takes `ranks`, which is NULL to fill the platform. */
static Sweep *
open_sweep(RaceGrid *grid, const Options *given, const Scenario *scenario, gint64 per_host,
           char *ranks, GError **error)
{
  static char *automatic[] = {"auto", NULL}, *none[] = {NULL};
  SweepOptions *own = g_new(SweepOptions, 1);
  Options *options = &own->options;

  *own = (SweepOptions){*given, ranks, g_strdup_printf("%" G_GINT64_FORMAT, per_host)};
  g_ptr_array_add(grid->options, own);
  options->scenario = (char *) scenario->name;
  options->ranks = own->ranks;
  options->ranks_per_node = given->ranks_per_node != NULL ? own->per_host : NULL;
  options->size = !(scenario->axes & AXIS_SIZE) ? NULL : given->size ? given->size : DEFAULT_SIZES;
  options->root = scenario->axes & AXIS_ROOT ? given->root : NULL;
  options->compute = scenario->axes & AXIS_OVERLAP ? "0" : NULL;
  options->progress = given->progress != NULL ? given->progress : "polling";
  options->algorithms = automatic;
  options->no_data = TRUE;
  options->check = "off";
  options->program_arguments = none;

  g_autoptr(Sweep) sweep = sweep_new(options, error);
  return sweep != NULL && check_single_values(sweep, error) ? g_steal_pointer(&sweep) : NULL;
}

/* The powers of two and the numbers halfway between, as far as the platform goes. */
static char *
default_ranks(RaceGrid *grid, const Options *given, gint64 per_host, GError **error)
{
  g_autoptr(Sweep) filled =
      open_sweep(grid, given, scenario_lookup("barrier", NULL, NULL), per_host, NULL, error);
  if (filled == NULL)
    return NULL;

  const int capacity = sweep_run(filled, 0)->ranks, most = MIN(capacity, DEFAULT_MOST_RANKS);
  GString *list = g_string_new(NULL);
  if (capacity > most)
    say_note("tuning up to %d ranks; for more, give --ranks", most);
  for (int ranks = 4; ranks < most; ranks += ranks % 3 == 0 ? ranks / 3 : ranks / 2)
    g_string_append_printf(list, "%d,", ranks);
  g_string_append_printf(list, "%d", most);
  return g_string_free(list, FALSE);
}

/* ---- Races ---- */

static void
race_clear(gpointer race)
{
  g_array_unref(((Race *) race)->points);
}

/* Open MPI builds these of the first four, on the same communicator. */
static const Collective composed[] = {
    COLL_BCAST,      COLL_REDUCE,         COLL_GATHER,
    COLL_SCATTER,    COLL_ALLREDUCE,      COLL_ALLGATHER,
    COLL_ALLGATHERV, COLL_REDUCE_SCATTER, COLL_REDUCE_SCATTER_BLOCK,
};

static int
place_among_composed(CollForm call)
{
  for (gsize i = 0; call.blocking && i < G_N_ELEMENTS(composed); i++)
    if (composed[i] == call.collective)
      return (int) i;
  return -1;
}

/* A blocking call of MPICH's may run as its nonblocking twin. */
static gboolean
share_task(const Tuning *tuning, const RaceKey *one, const RaceKey *other)
{
  if (one->hierarchy != other->hierarchy || one->ranks != other->ranks ||
      one->per_host != other->per_host)
    return FALSE;
  return one->call.collective == other->call.collective ||
         (!tuning_is_for_mpich(tuning) && place_among_composed(one->call) >= 0 &&
          place_among_composed(other->call) >= 0);
}

static int
turn_of(CollForm call)
{
  return call.blocking ? 2 + place_among_composed(call) : 0;
}

static void
enter_point(RaceGrid *grid, const Tuning *tuning, RaceKey key, const GridPoint *point)
{
  GArray *task = NULL;
  guint at = 0;

  for (guint i = 0; task == NULL && i < grid->tasks->len; i++)
    if (share_task(tuning, &g_array_index((GArray *) grid->tasks->pdata[i], Race, 0).key, &key))
      task = grid->tasks->pdata[i];
  if (task == NULL) {
    task = g_array_new(FALSE, FALSE, sizeof(Race));
    g_array_set_clear_func(task, race_clear);
    g_ptr_array_add(grid->tasks, task);
  }
  while (at < task->len && turn_of(g_array_index(task, Race, at).key.call) < turn_of(key.call))
    at++;
  if (at == task->len || !call_equal(g_array_index(task, Race, at).key.call, key.call)) {
    const Race race = {key, g_array_new(FALSE, FALSE, sizeof(GridPoint))};
    g_array_insert_val(task, at, race);
  }
  g_array_append_val(g_array_index(task, Race, at).points, *point);
}

static gboolean
is_split_by_host(const Tuning *tuning, CollForm call)
{
  for (const LibraryRule *rule = tuning->library->above_file; rule->calls != NULL; rule++)
    if (calls_include(rule->calls, call))
      return TRUE;
  return FALSE;
}

static void
add_point(RaceGrid *grid, const Tuning *tuning, const GridPoint *point)
{
  const CollForm call = collective_scenario_call(point->sweep->scenario);
  const int ranks = point->run.ranks, hosts = point->topology->hosts;

  if (!tuning_is_for_mpich(tuning) || hosts == ranks) {
    const gboolean is_libnbc = !tuning_is_for_mpich(tuning) && !call.blocking;
    enter_point(grid, tuning, (RaceKey){call, .ranks = is_libnbc ? 0 : ranks}, point);
    return;
  }
  enter_point(grid, tuning, (RaceKey){call, HIERARCHY_PARENT, ranks, (ranks + hosts - 1) / hosts},
              point);
  if (hosts > 1 && is_split_by_host(tuning, call))
    enter_point(grid, tuning, (RaceKey){call, HIERARCHY_NODE_ROOTS, .ranks = hosts}, point);
}

typedef struct {
  Layout layout;
  const CollTopology *topology;
} Seating;

static const CollTopology *
topology_of(RaceGrid *grid, const Run *run)
{
  const PlatformSource *source = run->setup->platform->source;
  Seating *seating = g_new0(Seating, 1);

  if (source != NULL) {
    seating->layout = platform_source_layout(source);
    seating->layout.host_of_rank = placement_assign(&run->placement, source, run->ranks, NULL);
  }
  seating->topology = topology_acquire(source != NULL ? &seating->layout : NULL, run->ranks, NULL);
  g_ptr_array_add(grid->topologies, seating);
  return seating->topology;
}

static void
add_sweep(RaceGrid *grid, const Tuning *tuning, Sweep *sweep)
{
  GridPoint point = {.sweep = sweep};

  g_ptr_array_add(grid->sweeps, sweep);
  for (guint i = 0; i < sweep->runs->len; i++) {
    const Run *run = sweep_run(sweep, i);
    if (run->ranks != point.run.ranks)
      point.topology = topology_of(grid, run);
    point.run = *run;
    if (run->ranks > 1)
      add_point(grid, tuning, &point);
  }
}

/* ---- The grid ---- */

static GPtrArray *
find_scenarios(const Tuning *tuning, const char *list, GError **error)
{
  g_auto(GStrv) names = list_of_names(list != NULL ? list : DEFAULT_CALLS, error);
  g_autoptr(GPtrArray) scenarios = g_ptr_array_new();

  for (char **name = names; name != NULL && *name != NULL; name++) {
    Collective collective;
    if (!collective_find(*name, &collective, error))
      return NULL;
    const Scenario *scenario = scenario_lookup(*name, NULL, NULL);
    const CollForm call = collective_scenario_call(scenario);
    if (tuning->base != NULL && mpich_tree_branch(tuning->base, call) == NULL) {
      error_input(error, "--base: the file has no \"collective=%s\"", scenario->name);
      return NULL;
    }
    if (library_next(tuning->library, call, NULL) == NULL)
      say_note("%s has only one algorithm for %s", tuning->library->title, scenario->name);
    else if (!g_ptr_array_find(scenarios, scenario, NULL))
      g_ptr_array_add(scenarios, (gpointer) scenario);
  }
  return names != NULL ? g_steal_pointer(&scenarios) : NULL;
}

static gboolean
add_sweeps(RaceGrid *grid, const Tuning *tuning, const Options *options, const GPtrArray *scenarios,
           gint64 per_host, GError **error)
{
  g_autofree char *ranks = options->ranks != NULL ? g_strdup(options->ranks)
                                                  : default_ranks(grid, options, per_host, error);

  for (guint i = 0; ranks != NULL && i < scenarios->len; i++) {
    Sweep *sweep = open_sweep(grid, options, scenarios->pdata[i], per_host, g_strdup(ranks), error);
    if (sweep == NULL)
      return FALSE;
    add_sweep(grid, tuning, sweep);
  }
  return ranks != NULL;
}

static int
compare_sizes(gconstpointer one, gconstpointer other)
{
  const guint64 first = ((const GridPoint *) one)->run.workload.bytes;
  const guint64 second = ((const GridPoint *) other)->run.workload.bytes;
  return (first > second) - (first < second);
}

static int
compare_tasks(gconstpointer one, gconstpointer other)
{
  const int first = g_array_index(*(GArray *const *) one, Race, 0).key.ranks;
  const int second = g_array_index(*(GArray *const *) other, Race, 0).key.ranks;
  return (second == 0 ? G_MAXINT : second) - (first == 0 ? G_MAXINT : first);
}

static void
seating_free(gpointer data)
{
  Seating *seating = data;
  topology_release(seating->topology);
  g_free((int *) seating->layout.host_of_rank);
  g_free(seating);
}

RaceGrid *
grid_new(const Tuning *tuning, const Options *options, GError **error)
{
  g_autoptr(RaceGrid) grid = g_new(RaceGrid, 1);
  *grid = (RaceGrid){g_ptr_array_new_with_free_func((GDestroyNotify) sweep_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref),
                     g_ptr_array_new_with_free_func(sweep_options_free),
                     g_ptr_array_new_with_free_func(seating_free)};
  g_autoptr(GPtrArray) scenarios = find_scenarios(tuning, options->scenario, error);
  if (scenarios == NULL || !check_assignments(options, error))
    return NULL;
  g_autoptr(GArray) per_host = list_of_integers(
      options->ranks_per_node != NULL ? options->ranks_per_node : "1", 1, RANKS_LIMIT, error);
  if (per_host == NULL) {
    g_prefix_error(error, "--ranks-per-node: ");
    return NULL;
  }
  for (guint i = 0; i < per_host->len; i++)
    if (!add_sweeps(grid, tuning, options, scenarios, g_array_index(per_host, gint64, i), error))
      return NULL;
  if (grid->tasks->len == 0) {
    error_input(error, "there is nothing to tune: that takes 2 ranks or more, and a choice");
    return NULL;
  }
  g_ptr_array_sort(grid->tasks, compare_tasks);
  for (guint i = 0; i < grid->tasks->len; i++) {
    const GArray *task = grid->tasks->pdata[i];
    for (guint j = 0; j < task->len; j++)
      g_array_sort(g_array_index(task, Race, j).points, compare_sizes);
  }
  return g_steal_pointer(&grid);
}

void
grid_free(RaceGrid *grid)
{
  g_ptr_array_unref(grid->tasks);
  g_ptr_array_unref(grid->topologies);
  g_ptr_array_unref(grid->sweeps);
  g_ptr_array_unref(grid->options);
  g_free(grid);
}
