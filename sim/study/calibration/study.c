#include "sim/study/calibration/study.h"

#include "sim/base/error.h"
#include "sim/program/user_algorithm.h"
#include "sim/study/calibration/samples.h"
#include "sim/study/input/assignments.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/relevance.h"
#include "sim/study/sweep/setup.h"
#include "sim/study/workers/workers.h"

/* Of large runs, on one core of an x86-64 machine. */
#define EFFORT_PER_MINUTE 6e7

void
study_options_clear(StudyOptions *options)
{
  g_strfreev(options->measurements);
  g_strfreev(options->algorithms);
  g_strfreev(options->settings);
  g_strfreev(options->sets);
  g_free(options->platform);
  g_free(options->network);
  g_free(options->jobs);
  g_free(options->output);
}

static const PlatformSource *
open_platform(Study *study, const char *name, GError **error)
{
  PlatformSource *source = g_hash_table_lookup(study->sources, name);

  if (source == NULL && (source = platform_source_open(name, error)) != NULL)
    g_hash_table_insert(study->sources, (gpointer) name, source);
  return source;
}

static gboolean
read_network(Study *study, const char *name, GError **error)
{
  for (const char *const *each = network_names(); *each != NULL; each++)
    if (g_ascii_strcasecmp(*each, name) == 0)
      study->network = *each;
  return study->network != NULL ||
         error_unknown_name(error, "network model", name, network_names());
}

static gboolean
read_settings(Study *study, const StudyOptions *options, GError **error)
{
  const NamedPlatform platform = {options->platform, (PlatformSource *) study->platform};
  g_autoptr(GPtrArray) assignments = assignments_read(options->settings, options->sets, error);

  if (assignments == NULL || !setup_base_settings(&platform, NULL, &study->settings, error))
    return FALSE;
  note_idle_settings(assignments,
                     &(Circumstances){.network = study->network,
                                      .platform = study->platform != NULL ? &platform : NULL});
  return assignments_apply(assignments, &study->settings, error);
}

static void
add_replica(Study *study, const Sample *sample, const char *platform, const Catalogue *catalogue)
{
  Replica replica = {.sample = *sample, .platform = platform};
  g_autoptr(GError) error = NULL;

  if (replica.sample.ranks == 0 && osu_test_find(sample->collective) != NULL)
    replica.sample.ranks = 2;
  if (platform == NULL)
    replica_name_platform(&replica);
  if (replica.platform != NULL)
    replica.source = open_platform(study, replica.platform, &error);
  if (error != NULL || !replica_plan(&replica, catalogue, study->network, &study->settings, &error))
    replica.obstacle = g_strdup(error->message);
  g_array_append_val(study->replicas, replica);
}

static void
replica_clear(gpointer replica)
{
  g_free(((Replica *) replica)->obstacle);
}

Study *
study_new(const StudyOptions *options, GError **error)
{
  const char *platform = g_intern_string(options->platform);
  g_autoptr(Study) study = g_new0(Study, 1);
  g_autoptr(Catalogue) catalogue = catalogue_new();

  study->replicas = g_array_new(FALSE, FALSE, sizeof(Replica));
  g_array_set_clear_func(study->replicas, replica_clear);
  study->sources = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) platform_source_free);
  /* Before the settings, among which are their parameters. */
  for (char **file = options->algorithms; file != NULL && *file != NULL; file++)
    if (user_algorithm_load(catalogue, *file, error) == NULL)
      return NULL;
  if (!workers_parse_jobs(options->jobs, &study->jobs, error) ||
      !read_network(study, options->network != NULL ? options->network : "fifo", error) ||
      (platform != NULL && (study->platform = open_platform(study, platform, error)) == NULL) ||
      !read_settings(study, options, error))
    return NULL;

  g_autoptr(GArray) samples = samples_read(options->measurements, error);
  if (samples == NULL)
    return NULL;
  for (guint i = 0; i < samples->len; i++)
    add_replica(study, &g_array_index(samples, Sample, i), platform, catalogue);
  return g_steal_pointer(&study);
}

void
study_free(Study *study)
{
  g_array_unref(study->replicas);
  g_hash_table_unref(study->sources);
  g_free(study);
}

GArray *
study_possible_rows(const Study *study)
{
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint));

  for (guint i = 0; i < study->replicas->len; i++)
    if (study_replica(study, i)->obstacle == NULL)
      g_array_append_val(rows, i);
  return rows;
}

double
study_effort(const Study *study, const GArray *rows)
{
  double effort = 0;

  for (guint i = 0; i < rows->len; i++)
    effort += study_replica(study, g_array_index(rows, guint, i))->effort;
  return effort;
}

void
study_note_duration(const char *what, double effort)
{
  const double minutes = effort / EFFORT_PER_MINUTE;
  const gboolean in_hours = minutes >= 120;

  if (minutes >= 1.5)
    say_note("%s will take roughly %.0f %s of CPU time; rows with fewer ranks are faster", what,
             in_hours ? minutes / 60 : minutes, in_hours ? "hours" : "minutes");
}

static gboolean
share_obstacle(const Replica *one, const Replica *other)
{
  return one->sample.file == other->sample.file && g_strcmp0(one->obstacle, other->obstacle) == 0;
}

void
study_note_obstacles(const Study *study)
{
  for (guint i = 0; i < study->replicas->len; i++) {
    const Replica *first = study_replica(study, i);
    while (i + 1 < study->replicas->len && share_obstacle(first, study_replica(study, i + 1)))
      i++;
    const Replica *last = study_replica(study, i);
    if (first->obstacle == NULL)
      continue;
    if (first == last)
      say_note("%s:%d: not simulated: %s", first->sample.file, first->sample.line, first->obstacle);
    else
      say_note("%s:%d: not simulated, nor the rows up to line %d: %s", first->sample.file,
               first->sample.line, last->sample.line, first->obstacle);
  }
}

gboolean
study_refuse_all_rows(const Study *study, GError **error)
{
  study_note_obstacles(study);
  return error_input(error, "none of the measurements can be simulated");
}

int
study_failure_status(const Study *study)
{
  return study->signal != 0 ? EXIT_STATUS_OF_SIGNAL(study->signal) : ERROR_INPUT;
}
