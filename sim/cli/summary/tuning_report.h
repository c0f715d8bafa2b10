/* What `simulate tune` prints and draws. */
#pragma once

#include "sim/study/tuning/tuning.h"

/* The gains, and how to load the file at `path`. */
void tuning_report_print(const Tuning *tuning, const char *path);

/* A map of the winners. */
gboolean tuning_report_draw(const Tuning *tuning, const char *path, GError **error);
