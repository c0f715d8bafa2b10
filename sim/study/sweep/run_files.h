/* The files that each run of a sweep writes for itself. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* The path with what sets the run apart before its extension: "out-1KiB-ring.svg". */
char *run_file_name(const Sweep *sweep, const Run *run, const char *path);
/* Checks, before the work starts, that each run can write its file, and that no two share one. */
gboolean sweep_check_run_files(const Sweep *sweep, const char *path, GError **error);
