/* Why two sets of runs are not of one sweep. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
  GPtrArray *records;
  JsonObject *axes; /* as in "part_of"; NULL if the file has none */
} SweepPart;

/* The settings and options in which the sweeps of two parts differ, as in
 * "host.overhead (2.5e-07 against 4e-07)"; "" if it finds none. */
char *results_differences(SweepPart one, SweepPart other);
/* The same for two objects that give, by name, a list of values as text. */
char *lists_differences(JsonObject *one, JsonObject *other);
