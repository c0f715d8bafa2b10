/* What the runs of a study have in common, and in what they differ. */
#pragma once

#include <json-glib/json-glib.h>

#include "tools/plot/chart/chart.h"

/* One thing that could have been varied. Seeds are none: they give a point its spread. */
typedef struct {
  const char *field; /* of a run, or of its settings */
  const char *label;
  gboolean is_quantity; /* it can be an axis */
  ChartUnit unit;
  gboolean is_setting;
  gboolean is_family; /* only the part before a colon counts: "torus" */
} Factor;

/* The Factors that tell the runs apart, without those that merely follow from earlier ones. */
GArray *factors_varied(GPtrArray *runs);

/* The same, with its name where the value alone would not tell: "16 ranks". */
char *factor_phrase(const Factor *factor, JsonObject *run);
/* NAN unless it is a finite number. */
double factor_number(const Factor *factor, JsonObject *run);

/* "ialltoall on fattree.xml", as far as all runs share that. */
char *factors_title(GPtrArray *runs);
/* The rest of what they share, with the settings that are not at their defaults. */
char *factors_subtitle(GPtrArray *runs);
