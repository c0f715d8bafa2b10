/* Which settings can affect a run, so that none that a user gives is ignored in silence. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* What is known of a run. Whatever is NULL may be anything. */
typedef struct {
  const Scenario *scenario;
  const NamedPlatform *platform;
  const char *network;
  const Run *run; /* for the rest of its options, and its settings */
} Circumstances;

/* NULL if the setting can affect such a run; else the template of a note that says why not. */
const char *setting_idle_reason(const Setting *setting, const Circumstances *circumstances);

/* The notes, in a new array, for the Assignments that have a reason. `reasons` has a place for
 * each.
 */
GPtrArray *idle_notes_new(const GPtrArray *assignments, const char *const *reasons,
                          const Circumstances *circumstances);

/* Prints the notes for the Assignments that cannot affect such a run. */
void note_idle_settings(const GPtrArray *assignments, const Circumstances *circumstances);
