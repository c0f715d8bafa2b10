/* What `calibrate` and `compare` share: their options, and simulating the measurements. */
#pragma once

#include "sim/study/calibration/replica.h"

typedef struct {
  GStrv measurements, algorithms, settings, sets;
  char *platform, *network, *jobs, *output;
} StudyOptions;

void study_options_clear(StudyOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StudyOptions, study_options_clear)

typedef struct {
  GArray *replicas;  /* in the order of the files */
  Settings settings; /* as the platform and the options give them */
  const char *network;
  const PlatformSource *platform; /* from --platform, or NULL */
  int jobs;
  int signal;          /* the one that ended a simulation, or 0 */
  GHashTable *sources; /* by interned name */
} Study;

Study *study_new(const StudyOptions *options, GError **error);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

static inline Replica *
study_replica(const Study *study, guint index)
{
  return &g_array_index(study->replicas, Replica, index);
}

/* The indices, as guint, of the replicas that have no obstacle, in a new array. */
GArray *study_possible_rows(const Study *study);

/* Simulates the rows under each of `count` settings. Returns a new array with the rows of the
 * first, then those of the second and so on. A row that fails gets NAN and, under the study's own
 * settings, its obstacle. */
Prediction *study_predict(Study *study, const GArray *rows, const Settings *settings, guint count,
                          GError **error);

/* The estimated effort of simulating the rows once. */
double study_effort(const Study *study, const GArray *rows);
/* If so much effort takes minutes, says how long before it begins. `what` is the subject of
 * that sentence. */
void study_note_duration(const char *what, double effort);

/* Lists on standard error the rows that have an obstacle. */
void study_note_obstacles(const Study *study);
/* For when every row has one: lists them, sets an ERROR_INPUT and returns FALSE. */
gboolean study_refuse_all_rows(const Study *study, GError **error);

/* The exit status, once a function above has failed. */
int study_failure_status(const Study *study);
