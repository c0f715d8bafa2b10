#include "sim/study/exploration/search.h"

#include <fcntl.h>
#include <unistd.h>

#include "sim/base/error.h"
#include "sim/study/exploration/frontier.h"
#include "sim/study/exploration/guided_run.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/execute.h"
#include "sim/study/run/record.h"
#include "sim/study/workers/workers.h"

/* Executions run in waves, each of which knows all that the earlier ones found. A wave is at most a
 * part of what went before, since two guides in one wave may lead to the same class. */
#define SMALLEST_WAVE 8
#define LARGEST_WAVE 1024
#define WAVES_PER_DOUBLING 4

typedef struct {
  Sweep sweep; /* whose runs write no files */
  Options options;
  Frontier *frontier;
  GPtrArray *wave; /* of guides */
  gint64 deadline;
  guint finished; /* in this wave */
  SearchResult *result;
} Search;

static gpointer
load(G_GNUC_UNUSED guint task, gpointer data)
{
  return execute_load(sweep_run(&((const Search *) data)->sweep, 0)->setup);
}

/* Its report is the exit status, as a digit, and the GUIDED_FIELD. */
static char *
run(guint task, gpointer loaded, gpointer data)
{
  const Search *search = data;
  const int nothing = open("/dev/null", O_RDONLY);

  dup2(nothing, STDIN_FILENO);
  close(nothing);
  guided_run_set(search->wave->pdata[task], GUIDED_SEARCH);

  g_autoptr(JsonObject) report = execute_run(&search->sweep, sweep_run(&search->sweep, 0), loaded);
  JsonObject *fields = member_object(report, "fields");
  const char *steps = member_string(fields, GUIDED_FIELD);
  return g_strdup_printf("%d%s", record_status(fields), steps != NULL ? steps : "");
}

static gboolean
fail(Search *search, guint task, int status)
{
  search->result->executions++;
  search->result->counterexample = g_array_ref(search->wave->pdata[task]);
  search->result->was_refused = status == ERROR_INPUT;
  return FALSE;
}

static gboolean
finish(guint task, const TaskOutcome *outcome, gpointer data)
{
  Search *search = data;
  SearchResult *result = search->result;

  if (outcome->interrupted)
    return FALSE;
  const int status = outcome->report != NULL ? g_ascii_digit_value(*outcome->report) : ERROR_FAILED;
  if (outcome->report == NULL || outcome->report[1] == '\0')
    return fail(search, task, status);

  gsize length;
  g_autofree guint8 *bytes = g_base64_decode(outcome->report + 1, &length);
  const guint8 *cursor = bytes + sizeof(GuidedOutcome);
  g_autoptr(GArray) steps = steps_unpack(&cursor);
  g_autoptr(GArray) reversals = steps_unpack(&cursor);
  GuidedOutcome guided;

  memcpy(&guided, bytes, sizeof guided);
  const gboolean has_ended = guided.course == COURSE_FOLLOWED || guided.course == COURSE_STRAYED;
  if (status != 0 && has_ended)
    return fail(search, task, status);
  result->gaps |= guided.gaps;
  result->courses[guided.course]++;
  result->has_example |= has_ended && ((GArray *) search->wave->pdata[task])->len == 0;
  result->executions += frontier_add(search->frontier, steps, reversals) && has_ended;
  search->finished++;
  return g_get_monotonic_time() < search->deadline;
}

static gboolean
run_wave(Search *search, int jobs, GError **error)
{
  const Run *only = sweep_run(&search->sweep, 0);
  g_autofree Task *tasks = g_new(Task, search->wave->len);
  const Work work = {.tasks = tasks,
                     .count = search->wave->len,
                     .jobs = jobs,
                     .capture = TRUE,
                     .load = load,
                     .run = run,
                     .finished = finish,
                     .data = search};

  for (guint i = 0; i < work.count; i++)
    tasks[i] = (Task){0, only->memory, run_platform_memory(only)};
  search->finished = 0;
  search->result->signal = workers_run(&work, error);
  g_ptr_array_remove_range(search->wave, 0, search->finished);
  return search->result->signal >= 0;
}

static void
fill_wave(Search *search, gint64 room)
{
  const guint size =
      CLAMP(search->result->executions / WAVES_PER_DOUBLING, SMALLEST_WAVE, LARGEST_WAVE);

  /* With no room, one guide shows that the search is not complete. */
  while (search->wave->len < CLAMP(room, 1, size)) {
    GArray *guide = frontier_take(search->frontier);
    if (guide == NULL)
      return;
    g_ptr_array_add(search->wave, guide);
  }
}

gboolean
search_executions(const Sweep *sweep, int jobs, SearchLimits limits, SearchResult *result,
                  GError **error)
{
  g_autoptr(Frontier) frontier = frontier_new();
  g_autoptr(GPtrArray) wave = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
  Search search = {.sweep = *sweep,
                   .options = *sweep->options,
                   .frontier = frontier,
                   .wave = wave,
                   .deadline = g_get_monotonic_time() + (gint64) (limits.seconds * G_USEC_PER_SEC),
                   .result = result};
  gint64 room = limits.executions;

  search.options.timelines = NULL;
  search.options.links = search.options.schedule = NULL;
  search.options.explain = search.options.profile = FALSE;
  search.sweep.options = &search.options;
  *result = (SearchResult){0};
  g_ptr_array_add(wave, steps_new());
  do {
    if (!run_wave(&search, jobs, error))
      return FALSE;
    if (result->counterexample != NULL)
      return TRUE;
    room = limits.executions - result->executions - result->courses[COURSE_TOO_LONG] -
           result->courses[COURSE_STALLED];
    fill_wave(&search, room);
  } while (wave->len > 0 && room > 0 && result->signal == 0 &&
           g_get_monotonic_time() < search.deadline);
  result->untried = wave->len + frontier_length(frontier);
  return TRUE;
}
