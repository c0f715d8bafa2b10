/* Simulating a study's rows in worker processes, a batch of rows on one platform in each. */
#include <math.h>

#include "sim/base/error.h"
#include "sim/study/calibration/study.h"
#include "sim/study/workers/meter.h"
#include "sim/study/workers/workers.h"

/* Enough to make up for a fork, and few enough to keep all cores busy to the end. */
#define BATCH_ROWS 64
#define BATCH_RANKS 4096

typedef struct {
  guint candidate;    /* which of the settings */
  guint first, count; /* in Round.order */
} Batch;

typedef struct {
  Study *study;
  const GArray *rows;
  const Settings *settings;
  guint *order; /* places in `rows`, with those that share a loaded platform together */
  GArray *batches, *tasks;
  Prediction *predictions;
  Meter meter;
} Round;

typedef struct {
  Platform *platform;
  GError *error;
} Loaded;

static Replica *
replica_at(const Round *round, guint place)
{
  return study_replica(round->study, g_array_index(round->rows, guint, place));
}

/* A row's own settings may change the links. */
static int
platform_order(const Replica *one, const Replica *other)
{
  const int order = g_strcmp0(one->platform, other->platform);
  return order != 0 ? order : strcmp(one->sample.set, other->sample.set);
}

static int
compare_platforms(gconstpointer one, gconstpointer other, gpointer round)
{
  return platform_order(replica_at(round, *(const guint *) one),
                        replica_at(round, *(const guint *) other));
}

static void
add_batches(Round *round, guint candidate)
{
  /* A process can run only one machine with flows. */
  const guint most = g_str_equal(round->study->network, "flow") ? 1 : BATCH_ROWS;
  const Replica *loaded = NULL;
  guint loader = 0;

  for (guint i = 0; i < round->rows->len;) {
    Batch batch = {.candidate = candidate, .first = i};
    if (loaded == NULL || platform_order(replica_at(round, round->order[i]), loaded) != 0) {
      loaded = replica_at(round, round->order[i]);
      loader = round->tasks->len;
    }
    Task task = {.loader = loader};
    for (int ranks = 0; i < round->rows->len && batch.count < most && ranks < BATCH_RANKS;
         i++, batch.count++) {
      const Replica *replica = replica_at(round, round->order[i]);
      if (platform_order(replica, loaded) != 0)
        break;
      ranks += replica->sample.ranks;
      task.memory = MAX(task.memory, replica->memory);
    }
    g_array_append_val(round->batches, batch);
    g_array_append_val(round->tasks, task);
  }
}

static gpointer
load(guint task, gpointer data)
{
  const Round *round = data;
  const Batch *batch = &g_array_index(round->batches, Batch, task);
  const Replica *first = replica_at(round, round->order[batch->first]);
  const Settings settings = replica_settings(first, &round->settings[batch->candidate]);
  Loaded *loaded = g_new0(Loaded, 1);

  if (network_needs_platform(round->study->network))
    loaded->platform = platform_load(first->source, &settings, &loaded->error);
  return loaded;
}

/* The report has a line per row: its two figures, or "!" and why it failed. */
static char *
run(guint task, gpointer platform, gpointer data)
{
  const Round *round = data;
  const Loaded *loaded = platform;
  const Batch *batch = &g_array_index(round->batches, Batch, task);
  GString *report = g_string_new(NULL);

  for (guint i = batch->first; i < batch->first + batch->count; i++) {
    g_autoptr(GError) error = loaded->error != NULL ? g_error_copy(loaded->error) : NULL;
    Prediction prediction;
    if (error == NULL &&
        replica_run(replica_at(round, round->order[i]), loaded->platform, round->study->network,
                    &round->settings[batch->candidate], &prediction, &error))
      g_string_append_printf(report, "%a %a\n", prediction.seconds, prediction.overlap);
    else
      g_string_append_printf(report, "!%s\n", g_strdelimit(error->message, "\n", ' '));
  }
  return g_string_free(report, FALSE);
}

static gboolean
collect(guint task, const TaskOutcome *outcome, gpointer data)
{
  Round *round = data;
  const Batch *batch = &g_array_index(round->batches, Batch, task);
  g_auto(GStrv) lines = outcome->report != NULL ? g_strsplit(outcome->report, "\n", 0) : NULL;

  for (guint i = 0; i < batch->count; i++) {
    const guint place = round->order[batch->first + i];
    Prediction *prediction = &round->predictions[batch->candidate * round->rows->len + place];
    Replica *replica = replica_at(round, place);
    char *rest;

    if (lines != NULL && lines[i][0] != '!') {
      prediction->seconds = g_ascii_strtod(lines[i], &rest);
      prediction->overlap = g_ascii_strtod(rest, NULL);
      continue;
    }
    prediction->seconds = NAN;
    if (replica->obstacle == NULL && round->settings == &round->study->settings)
      replica->obstacle = lines != NULL ? g_strdup(lines[i] + 1)
                                        : g_strconcat("its simulation ", outcome->death, NULL);
  }
  meter_update(&round->meter, task + 1);
  return TRUE;
}

Prediction *
study_predict(Study *study, const GArray *rows, const Settings *settings, guint count,
              GError **error)
{
  g_autofree Prediction *predictions = g_new0(Prediction, (gsize) count * rows->len + 1);
  g_autofree guint *order = g_new(guint, rows->len);
  g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
  g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
  Round round = {study, rows, settings, order, batches, tasks, predictions, {0}};

  for (guint i = 0; i < rows->len; i++)
    order[i] = i;
  g_qsort_with_data(order, (int) rows->len, sizeof *order, compare_platforms, &round);
  for (guint candidate = 0; candidate < count; candidate++)
    add_batches(&round, candidate);

  const Work work = {.tasks = (const Task *) tasks->data,
                     .count = tasks->len,
                     .jobs = study->jobs,
                     .capture = TRUE,
                     .load = load,
                     .run = run,
                     .finished = collect,
                     .data = &round};
  round.meter = meter_start(tasks->len);
  const int ending = tasks->len > 0 ? workers_run(&work, error) : 0;
  meter_hide(&round.meter);
  study->signal = MAX(ending, 0);
  return ending == 0 ? g_steal_pointer(&predictions) : NULL;
}
