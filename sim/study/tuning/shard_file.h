/* A tuning's results as JSON: from a worker, in the journal, and in the file of a shard. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/study/tuning/tuning.h"

JsonArray *race_results_to_json(const GPtrArray *results);
/* Adds them to the tuning, in the order of their tasks. FALSE if they are damaged. */
gboolean race_results_from_json(Tuning *tuning, JsonArray *array);

char *shard_file_text(const Tuning *tuning);
/* Whether the file is the shard of a tuning, and not a result file. */
gboolean is_shard_file(const char *path);
/* Refuses to replace another shard of the same tuning. */
gboolean shard_file_check(const Tuning *tuning, const char *path, GError **error);
/* The NULL-ended files must be of one tuning, and have all of it. */
Tuning *shard_files_merge(char *const *paths, GError **error);
