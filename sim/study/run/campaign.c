#include "sim/study/run/campaign.h"

#include <stdio.h>
#include <unistd.h>

#include "sim/base/error.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/execute.h"
#include "sim/study/run/record.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/workers/workers.h"

typedef struct {
  Campaign *campaign;
  Journal *journal;
  GArray *indices;      /* by task, its run's index in the sweep */
  guint next;           /* the index of the first run that has not had its turn */
  GHashTable *settings; /* by Setup, the JsonObject that its records share */
  GHashTable *refusals; /* the messages of bad input that have been shown */
} Collector;

static guint
index_of_task(const Collector *collector, guint task)
{
  return g_array_index(collector->indices, guint, task);
}

/* ---- In the other processes ---- */

static gpointer
load_task(guint task, gpointer data)
{
  const Sweep *sweep = ((const Collector *) data)->campaign->sweep;
  return execute_load(sweep_run(sweep, index_of_task(data, task))->setup);
}

static char *
run_task(guint task, gpointer loaded, gpointer data)
{
  const Sweep *sweep = ((const Collector *) data)->campaign->sweep;

  if (g_strcmp0(sweep->options->output, "-") == 0)
    dup2(STDERR_FILENO, STDOUT_FILENO);
  g_autoptr(JsonObject) report =
      execute_run(sweep, sweep_run(sweep, index_of_task(data, task)), loaded);
  return json_text_from_object(report, 0);
}

/* ---- In this one ---- */

static JsonObject *
read_report(const TaskOutcome *outcome)
{
  JsonObject *report =
      outcome->report != NULL ? json_text_parse("report", outcome->report, NULL) : NULL;

  if (report == NULL) {
    JsonObject *fields = json_object_new();
    g_autofree char *message = g_strconcat(
        "the run ", outcome->death != NULL ? outcome->death : "left a damaged report", NULL);
    record_set_status(fields, ERROR_FAILED, message);
    report = json_object_new();
    json_object_set_object_member(report, "fields", fields);
  }
  return report;
}

static void
show_run(Collector *collector, const Run *run, const TaskOutcome *outcome, JsonObject *fields)
{
  const char *message = member_string(fields, "error");
  const gboolean is_refusal = record_status(fields) == ERROR_INPUT;
  g_autofree char *label = run_label(collector->campaign->sweep, run);

  /* A platform that does not load refuses each of its runs in the same words. */
  if (is_refusal && !g_hash_table_add(collector->refusals, g_strdup(message)))
    message = NULL;
  if (*label != '\0' && (g_bytes_get_size(outcome->out) > 0 || g_bytes_get_size(outcome->err) > 0 ||
                         (message != NULL && !is_refusal)))
    fprintf(stderr, "== %s ==\n", label);
  task_outcome_pass_on(outcome);
  /* An editor can follow "halo.c:31: error: ..." only at the start of a line. */
  if (message != NULL && strstr(message, ": error: ") != NULL)
    fprintf(stderr, "%s\n", message);
  else if (message != NULL)
    say_error("%s", message);
}

static void
copy_unit(G_GNUC_UNUSED JsonObject *from, const char *name, JsonNode *unit, gpointer to)
{
  json_object_set_member(to, name, json_node_ref(unit));
}

static void
keep_run(Collector *collector, guint index, JsonObject *report)
{
  Campaign *campaign = collector->campaign;
  const Run *run = sweep_run(campaign->sweep, index);
  JsonObject *settings = g_hash_table_lookup(collector->settings, run->setup);
  JsonObject *units = member_object(report, "units");

  if (settings == NULL) {
    settings = record_settings_new(run->setup);
    g_hash_table_insert(collector->settings, (gpointer) run->setup, settings);
  }
  if (units != NULL)
    json_object_foreach_member(units, copy_unit, campaign->metric_units);

  const FinishedRun finished = {
      .index = index,
      .record = record_new(campaign->sweep, run, settings, member_object(report, "fields")),
      .explanation = g_strdup(member_string(report, "explanation")),
  };
  g_array_append_val(campaign->finished, finished);
  campaign->status = MAX(campaign->status, record_status(finished.record));
}

static JsonObject *
kept_report(const Collector *collector, guint index)
{
  return collector->journal != NULL ? journal_kept(collector->journal, index) : NULL;
}

static gboolean
ends_exploration(const Sweep *sweep, JsonObject *report)
{
  return sweep->options->explore != NULL && record_status(member_object(report, "fields")) != 0;
}

/* Gives their turn to the runs before `end` that an earlier command did. */
static void
take_kept_runs(Collector *collector, guint end)
{
  const Sweep *sweep = collector->campaign->sweep;
  g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);

  for (; collector->next < end; collector->next += sweep->shards) {
    JsonObject *report = kept_report(collector, collector->next);
    if (report == NULL)
      continue;
    show_run(collector, sweep_run(sweep, collector->next),
             &(TaskOutcome){.out = nothing, .err = nothing}, member_object(report, "fields"));
    keep_run(collector, collector->next, report);
    if (ends_exploration(sweep, report))
      collector->next = sweep->runs->len;
  }
}

/* A refusal may be for a file that could not be written, so it is not final either. */
static void
record_task(guint task, const TaskOutcome *outcome, gpointer data)
{
  const Collector *collector = data;
  g_autoptr(JsonObject) report = read_report(outcome);
  const int status = record_status(member_object(report, "fields"));

  if (outcome->report != NULL && status != ERROR_INPUT && !(outcome->interrupted && status != 0))
    journal_add(collector->journal, index_of_task(collector, task), report);
}

static gboolean
finish_task(guint task, const TaskOutcome *outcome, gpointer data)
{
  Collector *collector = data;
  const Sweep *sweep = collector->campaign->sweep;
  const guint index = index_of_task(collector, task);
  g_autoptr(JsonObject) report = read_report(outcome);
  JsonObject *fields = member_object(report, "fields");

  take_kept_runs(collector, index);
  if (!outcome->interrupted || outcome->report != NULL)
    show_run(collector, sweep_run(sweep, index), outcome, fields);
  if (outcome->interrupted && record_status(fields) != 0)
    return TRUE;
  collector->campaign->killed += outcome->report == NULL;
  keep_run(collector, index, report);
  if (!ends_exploration(sweep, report))
    return TRUE;
  collector->next = sweep->runs->len;
  return FALSE;
}

static void
finished_run_clear(gpointer data)
{
  json_object_unref(((FinishedRun *) data)->record);
  g_free(((FinishedRun *) data)->explanation);
}

/* Also fills in the collector's indices. */
static GArray *
tasks_new(const Collector *collector)
{
  const Sweep *sweep = collector->campaign->sweep;
  GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));

  for (guint i = sweep->shard; i < sweep->runs->len; i += sweep->shards) {
    const Run *run = sweep_run(sweep, i);
    const Task task = {run->setup->loader, run->memory, run_platform_memory(run)};
    JsonObject *kept = kept_report(collector, i);
    if (kept != NULL && ends_exploration(sweep, kept))
      break;
    if (kept == NULL) {
      g_array_append_val(tasks, task);
      g_array_append_val(collector->indices, i);
    }
  }
  return tasks;
}

static Campaign *
campaign_new(const Sweep *sweep)
{
  Campaign *campaign = g_new0(Campaign, 1);

  campaign->sweep = sweep;
  campaign->planned = (sweep->runs->len + sweep->shards - 1 - sweep->shard) / sweep->shards;
  campaign->finished = g_array_new(FALSE, FALSE, sizeof(FinishedRun));
  campaign->metric_units = json_object_new();
  g_array_set_clear_func(campaign->finished, finished_run_clear);
  return campaign;
}

Campaign *
campaign_run(const Sweep *sweep, int jobs, Journal *journal, GError **error)
{
  g_autoptr(Campaign) campaign = campaign_new(sweep);
  g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GHashTable) settings =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) json_object_unref);
  g_autoptr(GHashTable) refusals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Collector collector = {campaign, journal, indices, sweep->shard, settings, refusals};
  g_autoptr(GArray) tasks = tasks_new(&collector);
  const Work work = {
      .tasks = (const Task *) (gconstpointer) tasks->data,
      .count = tasks->len,
      .jobs = jobs,
      .capture = sweep->runs->len > 1,
      .load = load_task,
      .run = run_task,
      .ended = journal != NULL ? record_task : NULL,
      .finished = finish_task,
      .data = &collector,
  };

  campaign->signal = workers_run(&work, error);
  if (campaign->signal < 0)
    return NULL;
  take_kept_runs(&collector, sweep->runs->len);
  return g_steal_pointer(&campaign);
}

void
campaign_free(Campaign *campaign)
{
  g_array_unref(campaign->finished);
  json_object_unref(campaign->metric_units);
  g_free(campaign);
}
