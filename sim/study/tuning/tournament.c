#include "sim/study/tuning/tournament.h"

#include "sim/base/error.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/provenance.h"
#include "sim/study/run/record.h"
#include "sim/study/tuning/race.h"
#include "sim/study/tuning/shard_file.h"
#include "sim/study/workers/workers.h"

#define ID_LENGTH 16

static char *
id_of(const Tuning *tuning, const RaceGrid *grid, const Options *options, JsonObject *provenance)
{
  g_autofree char *inputs = json_text_from_object(provenance, 0);
  g_autofree char *base = tuning->base != NULL ? key_tree_to_json(tuning->base) : g_strdup("");
  g_autofree char *names =
      options->algorithms != NULL ? g_strjoinv(",", options->algorithms) : g_strdup("");
  g_autoptr(GString) all = g_string_new(NULL);

  g_string_printf(all, "%s %a %d %s %s %s", tuning->library->name, tuning->margin,
                  tuning->commutative, names, inputs, base);
  for (guint i = 0; i < grid->sweeps->len; i++) {
    g_autofree char *id = sweep_id(grid->sweeps->pdata[i]);
    g_string_append(all, id);
  }
  char *id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
  id[ID_LENGTH] = '\0';
  return id;
}

/* All that the id stands for, so that `merge` can say why two shards have different ones. */
static JsonObject *
given_new(const Tuning *tuning, const Sweep *sweep, const Options *options, JsonObject *provenance)
{
  g_autofree char *margin = g_strdup_printf("%g", 100 * tuning->margin);
  g_autofree char *names =
      options->algorithms != NULL ? g_strjoinv(",", options->algorithms) : NULL;
  const char *const pairs[][2] = {
      {"version", member_string(provenance, "version")},
      {"--library", tuning->library->name},
      {"--margin", margin},
      {"--commutative", tuning->commutative ? "given" : NULL},
      {"--algorithm", names},
      {"--platform", options->platform},
      {"--scenario", options->scenario},
      {"--ranks", options->ranks},
      {"--ranks-per-node", options->ranks_per_node},
      {"--size", options->size},
      {"--placement", options->placement},
      {"--root", options->root},
      {"--progress", options->progress},
      {"--network", options->network},
      {"--seed", options->seed},
  };
  JsonObject *given = json_object_new(), *inputs = member_object(provenance, "inputs");
  g_autoptr(GList) files = json_object_get_members(inputs);
  gsize count = 0;
  const Setting *table = settings_table(&count);

  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
    json_object_set_string_member(given, pairs[i][0], pairs[i][1] != NULL ? pairs[i][1] : "none");
  for (const Setting *setting = table; setting < table + count; setting++) {
    g_autofree char *text = setting_get_text(setting, &sweep_run(sweep, 0)->setup->settings);
    json_object_set_string_member(given, setting->name, text);
  }
  for (const GList *file = files; file != NULL; file = file->next)
    json_object_set_string_member(given, file->data, member_string(inputs, file->data));
  return given;
}

Journal *
tournament_open(Tuning *tuning, const RaceGrid *grid, const Options *options, GError **error)
{
  const Sweep *first = grid->sweeps->pdata[0];
  g_autoptr(JsonObject) provenance = provenance_begin(first, error);

  if (provenance == NULL)
    return NULL;
  tuning->id = id_of(tuning, grid, options, provenance);
  tuning->given = given_new(tuning, first, options, provenance);
  tuning->shard = g_strdup_printf("%u/%u", first->shard, first->shards);
  tuning->tasks = grid->tasks->len;
  if (options->shard != NULL && !shard_file_check(tuning, options->output, error))
    return NULL;
  return journal_open_as(tuning->id, first, provenance, error);
}

typedef struct {
  Tuning *tuning;
  const RaceGrid *grid;
  char *const *names;
  Journal *journal;
  GArray *indices; /* by worker task, the grid's */
  GError *failure;
} Tournament;

static guint
index_of(const Tournament *tournament, guint task)
{
  return g_array_index(tournament->indices, guint, task);
}

/* ---- In the other processes ---- */

static gpointer
load_task(G_GNUC_UNUSED guint task, gpointer data)
{
  const Tournament *tournament = data;
  return execute_load(sweep_run(tournament->grid->sweeps->pdata[0], 0)->setup);
}

static char *
run_task(guint task, gpointer loaded, gpointer data)
{
  const Tournament *tournament = data;
  const guint index = index_of(tournament, task);
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) results = races_run(
      tournament->tuning, tournament->grid->tasks->pdata[index], tournament->names, loaded, &error);
  g_autoptr(JsonObject) report = json_object_new();
  JsonObject *fields = json_object_new();

  record_set_status(fields, error != NULL ? error->code : 0, error != NULL ? error->message : NULL);
  json_object_set_object_member(report, "fields", fields);
  for (guint i = 0; results != NULL && i < results->len; i++)
    ((RaceResult *) results->pdata[i])->task = index;
  if (results != NULL)
    json_object_set_array_member(report, "races", race_results_to_json(results));
  return json_text_from_object(report, 0);
}

/* ---- In this one ---- */

static void
end_task(guint task, const TaskOutcome *outcome, gpointer data)
{
  Tournament *tournament = data;
  g_autoptr(JsonObject) report =
      outcome->report != NULL ? json_text_parse("report", outcome->report, NULL) : NULL;
  JsonObject *fields = member_object(report, "fields");

  if (race_results_from_json(tournament->tuning, member_array(report, "races")))
    journal_add(tournament->journal, index_of(tournament, task), report);
  else if (outcome->interrupted || tournament->failure != NULL)
    return;
  else if (member_string(fields, "error") != NULL)
    g_set_error_literal(&tournament->failure, FENCEPOST_ERROR, record_status(fields),
                        member_string(fields, "error"));
  else
    g_set_error(&tournament->failure, FENCEPOST_ERROR, ERROR_FAILED, "a race %s",
                outcome->death != NULL ? outcome->death : "left a damaged report");
}

static gboolean
finish_task(G_GNUC_UNUSED guint task, G_GNUC_UNUSED const TaskOutcome *outcome, gpointer data)
{
  return ((const Tournament *) data)->failure == NULL;
}

/* The estimates are of the default algorithms, and others may have longer schedules. */
static Task
task_of(const GArray *races)
{
  Task task = {0};

  for (guint i = 0; i < races->len; i++) {
    const GArray *points = g_array_index(races, Race, i).points;
    for (guint j = 0; j < points->len; j++) {
      const Run *run = &g_array_index(points, GridPoint, j).run;
      task = (Task){0, MAX(task.memory, 2 * run->memory), run_platform_memory(run)};
    }
  }
  return task;
}

int
tournament_run(Tuning *tuning, const RaceGrid *grid, char *const *names, int jobs, Journal *journal,
               GError **error)
{
  const Sweep *first = grid->sweeps->pdata[0];
  g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
  Tournament tournament = {tuning, grid, names, journal, .indices = indices};

  for (guint i = first->shard; i < grid->tasks->len; i += first->shards) {
    if (race_results_from_json(tuning, member_array(journal_kept(journal, i), "races")))
      continue;
    const Task task = task_of(grid->tasks->pdata[i]);
    g_array_append_val(tasks, task);
    g_array_append_val(indices, i);
  }
  const Work work = {.tasks = (const Task *) (gconstpointer) tasks->data,
                     .count = tasks->len,
                     .jobs = jobs,
                     .capture = TRUE,
                     .load = load_task,
                     .run = run_task,
                     .ended = end_task,
                     .finished = finish_task,
                     .data = &tournament};
  const int signal = workers_run(&work, error);
  if (signal != 0 || tournament.failure == NULL) {
    g_clear_error(&tournament.failure);
    return signal;
  }
  g_propagate_error(error, tournament.failure);
  return -1;
}
