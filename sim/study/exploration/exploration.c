#include "sim/study/exploration/exploration.h"

#include "sim/base/error.h"
#include "sim/base/settings/program.h"
#include "sim/study/exploration/guided_run.h"
#include "sim/study/exploration/replay_file.h"
#include "sim/study/exploration/search.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/run_command.h"
#include "sim/study/workers/workers.h"

#define DEFAULT_LIMITS ((SearchLimits){.executions = 100000, .seconds = 600})
/* An execution's records grow with the square of this. */
#define EXPLORED_RANKS_LIMIT 256

struct Exploration {
  const Sweep *sweep;
  SearchResult result;
  char *replay_path; /* to write; NULL under --replay */
};

static const char *const gap_texts[GAP_COUNT] = {
    [GAP_LOOP] = "more turns of a loop that polls or retries and finds nothing changed",
    [GAP_UNSEEN_POLL] =
        "what other polls find, such as MPI_Win_test or a load that is not volatile",
    [GAP_SOME] = "MPI_Waitsome or MPI_Testsome returning several requests at once",
    [GAP_CANCEL] = "whether MPI_Cancel succeeds",
    [GAP_EARLY_RETURN] = "a rooted collective or scan returning earlier than its --algorithm does",
    [GAP_LOCAL_COMPLETION] = "a put or accumulate taking effect after its local completion",
    [GAP_SHARED_MEMORY] = "the order of loads and stores in a shared window",
    [GAP_NOTIFICATION] = "the order of notifications",
    [GAP_PARTITION] = "the order of partitions, and whether their sends wait",
    [GAP_FILE] = "the order of accesses to files",
    [GAP_CLOCK] = "what the clock reads",
};

gboolean
exploration_is_asked(const Options *options)
{
  return options->replay != NULL || options->explore_limit != NULL ||
         (options->explore != NULL && g_ascii_strcasecmp(options->explore, "all") == 0);
}

/* ---- Options ---- */

static gboolean
check_sweep(const Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  const char *name = options->replay != NULL ? "--replay" : "--explore all";
  const gboolean is_all = options->explore != NULL && !g_ascii_strcasecmp(options->explore, "all");

  if (options->explore_limit != NULL && !is_all)
    return error_input(error, "--explore-limit is for --explore all");
  if (options->replay != NULL && (options->explore != NULL || options->seed != NULL))
    return error_input(error, "--replay makes the choices; give no --explore or --seed with it");
  if (sweep->scenario->kind != SCENARIO_PROGRAM)
    return error_input(error, "%s is for a program of your own: give --scenario FILE.c", name);
  if (sweep->runs->len != 1 || sweep->shards != 1 || options->resume)
    return error_input(error, "%s takes one run: no lists of values, --shard or --resume", name);
  if (sweep_run(sweep, 0)->ranks > EXPLORED_RANKS_LIMIT)
    return error_input(error, "%s takes at most %d ranks", name, EXPLORED_RANKS_LIMIT);
  if (sweep_run(sweep, 0)->setup->settings.compute == COMPUTE_MEASURED)
    return error_input(error, "%s needs runs that repeat, so not compute=measured", name);
  return TRUE;
}

static gboolean
read_limits(const char *text, SearchLimits *limits, GError **error)
{
  g_auto(GStrv) items = g_strsplit(text != NULL ? text : "", ",", -1);

  *limits = DEFAULT_LIMITS;
  for (char **item = items; *item != NULL; item++) {
    Time time = 0;
    if (!g_str_has_suffix(g_strstrip(*item), "s")
            ? !units_parse_integer(*item, 1, G_MAXINT32, &limits->executions, error)
            : !units_parse_time(*item, &time, error)) {
      g_prefix_error(error, "--explore-limit takes executions, a time such as 60s, or both: ");
      return FALSE;
    }
    if (g_str_has_suffix(*item, "s"))
      limits->seconds = time_to_seconds(time);
  }
  return TRUE;
}

/* Beside the results if they are saved, and else in the current folder. */
static char *
replay_path_for(const Options *options)
{
  const gboolean is_saved = options->output != NULL && !g_str_equal(options->output, "-");
  g_autofree char *stem =
      is_saved ? g_strdup(options->output) : g_path_get_basename(options->scenario);
  char *dot = strrchr(stem, '.');

  if (dot != NULL && strchr(dot, '/') == NULL)
    *dot = '\0';
  return g_strconcat(stem, ".replay", NULL);
}

/* ---- Before the run ---- */

static gboolean
search(Exploration *exploration, int jobs, GError **error)
{
  const Options *options = exploration->sweep->options;
  SearchResult *result = &exploration->result;
  g_autoptr(GArray) none = steps_new();
  SearchLimits limits;

  exploration->replay_path = replay_path_for(options);
  if (!read_limits(options->explore_limit, &limits, error) ||
      !search_executions(exploration->sweep, jobs, limits, result, error))
    return FALSE;
  if (result->counterexample != NULL)
    guided_run_set(result->counterexample, GUIDED_REPLAY);
  else
    guided_run_set(none, GUIDED_EXAMPLE);
  return TRUE;
}

Exploration *
exploration_new(const Sweep *sweep, int jobs, GError **error)
{
  g_autoptr(Exploration) exploration = g_new0(Exploration, 1);

  exploration->sweep = sweep;
  if (!check_sweep(sweep, error))
    return NULL;
  if (sweep->options->replay == NULL)
    return search(exploration, jobs, error) ? g_steal_pointer(&exploration) : NULL;

  g_autoptr(GArray) guide =
      replay_file_read(sweep->options->replay, sweep_run(sweep, 0)->ranks, error);
  if (guide == NULL)
    return NULL;
  guided_run_set(guide, GUIDED_REPLAY);
  return g_steal_pointer(&exploration);
}

void
exploration_free(Exploration *exploration)
{
  guided_run_set(NULL, GUIDED_EXAMPLE);
  g_clear_pointer(&exploration->result.counterexample, g_array_unref);
  g_free(exploration->replay_path);
  g_free(exploration);
}

gboolean
exploration_has_run(const Exploration *exploration)
{
  const SearchResult *result = &exploration->result;

  return exploration->replay_path == NULL ||
         (result->signal == 0 && (result->has_example || result->counterexample != NULL));
}

/* ---- The verdict ---- */

/* Races that are not varied at all. The other gaps only bound how far one is. */
#define UNVARIED_RACES                                                                             \
  (1U << GAP_CANCEL | 1U << GAP_LOCAL_COMPLETION | 1U << GAP_NOTIFICATION | 1U << GAP_PARTITION)

static gboolean
is_complete(const SearchResult *result)
{
  return (result->gaps & UNVARIED_RACES) == 0 && result->counterexample == NULL &&
         result->signal == 0 && result->untried == 0 &&
         result->courses[COURSE_STRAYED] + result->courses[COURSE_TOO_LONG] +
                 result->courses[COURSE_STALLED] ==
             0;
}

/* A new array of static strings. */
static GPtrArray *
list_gaps(const Exploration *exploration)
{
  GPtrArray *gaps = g_ptr_array_new();

  for (int gap = 0; gap < GAP_COUNT; gap++)
    if (exploration->result.gaps & 1U << gap)
      g_ptr_array_add(gaps, (gpointer) gap_texts[gap]);
  if (exploration->sweep->check != CHECK_MEMORY)
    g_ptr_array_add(gaps, "accesses that race, which only --check memory finds in full");
  return gaps;
}

void
exploration_add_to_results(const Exploration *exploration, JsonObject *results)
{
  const SearchResult *result = &exploration->result;

  if (exploration->replay_path == NULL)
    return;
  g_autoptr(GPtrArray) gaps = list_gaps(exploration);
  JsonObject *summary = json_object_new();
  JsonArray *texts = json_array_new();

  for (guint i = 0; i < gaps->len; i++)
    json_array_add_string_element(texts, gaps->pdata[i]);
  json_object_set_int_member(summary, "executions", result->executions);
  json_object_set_boolean_member(summary, "complete", is_complete(result));
  json_object_set_array_member(summary, "not_explored", texts);
  if (result->counterexample != NULL && !result->was_refused)
    json_object_set_string_member(summary, "replay", exploration->replay_path);
  json_object_set_object_member(results, "exploration", summary);
}

static void
print_shortfalls(const SearchResult *result)
{
  if (result->untried > 0)
    g_printerr("  %s, with up to %u other choices still to try%s\n",
               result->signal != 0 ? "interrupted" : "stopped at the limit", result->untried,
               result->signal != 0 ? "" : "; raise --explore-limit, or use fewer ranks");
  if (result->courses[COURSE_STRAYED] > 0)
    g_printerr("  %u runs did not come to the choices meant for them: the program does not repeat, "
               "or its ranks wait for each other in a way that is not followed\n",
               result->courses[COURSE_STRAYED]);
  if (result->courses[COURSE_TOO_LONG] > 0)
    g_printerr("  %u runs were given up after %d choices\n", result->courses[COURSE_TOO_LONG],
               STEP_LIMIT);
  if (result->courses[COURSE_STALLED] > 0)
    g_printerr("  %u runs were given up at a loop that waits with no MPI call and no volatile "
               "load of a window\n",
               result->courses[COURSE_STALLED]);
}

static int
report_counterexample(const Exploration *exploration, int status, GError **error)
{
  const Sweep *sweep = exploration->sweep;
  const Run *run = sweep_run(sweep, 0);
  const SearchResult *result = &exploration->result;
  g_autofree char *command = run_command(sweep, run);
  g_autoptr(GString) options = g_string_new(" --replay");
  g_autoptr(GString) line = g_string_new(command);
  const char *arguments = strstr(command, " -- ");

  if (status == 0) {
    say_error("execution %u failed, but not when it was run again: the program does not repeat",
              result->executions);
    return ERROR_FAILED;
  }
  if (!replay_file_write(exploration->replay_path, result->counterexample, run->ranks, error))
    return status;
  command_line_append(options, exploration->replay_path);
  if (sweep->options->timelines == NULL)
    g_string_append(options, " --timeline counterexample.html");
  g_string_insert(line, arguments != NULL ? arguments - command : -1, options->str);
  say_error("execution %u fails; to replay it:\n  %s", result->executions, line->str);
  return status;
}

int
exploration_conclude(const Exploration *exploration, int status, GError **error)
{
  const SearchResult *result = &exploration->result;

  if (exploration->replay_path == NULL || result->was_refused || status > ERROR_MISUSE)
    return status;
  if (result->counterexample != NULL && result->signal == 0)
    return report_counterexample(exploration, status, error);
  if (status != 0)
    return status;

  g_autoptr(GPtrArray) gaps = list_gaps(exploration);
  g_printerr("%s: %u execution%s, no failure%s\n", is_complete(result) ? "complete" : "unfinished",
             result->executions, result->executions == 1 ? "" : "s",
             is_complete(result) ? "" : " so far");
  print_shortfalls(result);
  for (guint i = 0; i < gaps->len; i++)
    g_printerr("  not explored: %s\n", (const char *) gaps->pdata[i]);
  if (result->signal != 0)
    return EXIT_STATUS_OF_SIGNAL(result->signal);
  return result->has_example ? 0 : ERROR_FAILED;
}
