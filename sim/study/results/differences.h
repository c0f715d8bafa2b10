/* Why two sets of runs are not of one sweep. */
#pragma once

#include <json-glib/json-glib.h>

/* The settings and options in which the records of one array differ from those of the other, as in
 * "host.overhead (2.5e-07 against 4e-07)"; "" if it finds none. */
char *results_differences(GPtrArray *one, GPtrArray *other);
