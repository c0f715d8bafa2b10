/* A run's record: its object in a result file. docs/results.md describes the fields. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/check/findings.h"
#include "sim/study/sweep/sweep.h"

/* In the order of LinkClass. */
extern const char *const link_class_names[LINK_CLASS_COUNT];

/* These add to the fields that the run's own process knows. */
void record_set_measurement(JsonObject *fields, const Measurement *measurement);
void record_set_findings(JsonObject *fields, const Findings *findings);
void record_set_warnings(JsonObject *fields, const Sweep *sweep, const Run *run,
                         const Findings *findings);
/* The message may be NULL. */
void record_set_status(JsonObject *fields, int status, const char *message);

/* Every setting's value, for all the runs of a setup to share. */
JsonObject *record_settings_new(const Setup *setup);
/* The whole record: what the run was, and its fields, with null for those that it lacks. */
JsonObject *record_new(const Sweep *sweep, const Run *run, JsonObject *settings,
                       JsonObject *fields);

int record_status(JsonObject *record);
