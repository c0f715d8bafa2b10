/* Result files, as docs/results.md describes them. In memory, results are the file's JSON object,
 * so that members which a later version adds survive being read and written. */
#pragma once

#include <json-glib/json-glib.h>

#define RESULTS_FORMAT 1
#define RESULTS_FILE_LIMIT ((gsize) 512 << 20)

/* With no runs yet. */
JsonObject *results_new(void);
/* An object for each run. */
JsonArray *results_runs(JsonObject *results);

/* Records the SHA-256 of an input file's contents. */
void results_add_input(JsonObject *results, const char *name, const char *digest);
/* Says that the runs are only those at `indices`, which it takes, of a sweep's `size` runs.
 * `axes`, which may be NULL, has the list of values that each option has in the whole sweep. */
void results_mark_partial(JsonObject *results, const char *sweep_id, guint size, JsonArray *indices,
                          JsonObject *axes);

/* What it returns has the members that every run must have, with the right types. */
JsonObject *results_read(const char *path, GError **error);
/* What an earlier command wrote to a file that this one is to replace; NULL if that is no result
 * file in JSON. */
JsonObject *results_read_output(const char *path);
/* The runs in such a file, which may also be CSV. */
guint results_count_output(const char *path);
/* Reads the NULL-ended files as one: the parts of a sweep in its order, and no run twice. */
JsonObject *results_merge(char *const *paths, GError **error);

/* The path is a .json or .csv file, or "-" for JSON on standard output. */
gboolean results_check_path(const char *path, GError **error);
gboolean results_write(JsonObject *results, const char *path, GError **error);
