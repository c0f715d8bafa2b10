/* Reading Open MPI's rules files, as coll_tuned_dynamic_rules_filename names them. */
#pragma once

#include "sim/nbc_schedules/selection/library.h"

/* Appends the file's rules. A fault is an ERROR_INPUT that begins "PATH:LINE: ". */
gboolean openmpi_file_read(const char *text, const char *path, CollRules *rules, GError **error);

/* The number by which a file names a collective, or -1. */
int openmpi_collective_id(Collective collective);
