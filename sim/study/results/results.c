#include "sim/study/results/results.h"

#include <math.h>
#include <stdio.h>

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/base/text_file.h"
#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"

/* The file, its runs and each run's members get lines of their own. */
#define SPREAD_LEVELS 3

JsonObject *
results_new(void)
{
  JsonObject *results = json_object_new();

  json_object_set_int_member(results, "format", RESULTS_FORMAT);
  json_object_set_string_member(results, "version", FENCEPOST_VERSION);
  json_object_set_object_member(results, "inputs", json_object_new());
  json_object_set_array_member(results, "runs", json_array_new());
  return results;
}

JsonArray *
results_runs(JsonObject *results)
{
  return json_object_get_array_member(results, "runs");
}

void
results_add_input(JsonObject *results, const char *name, const char *digest)
{
  json_object_set_string_member(json_object_get_object_member(results, "inputs"), name, digest);
}

void
results_mark_partial(JsonObject *results, const char *sweep_id, guint size, JsonArray *indices,
                     JsonObject *axes)
{
  JsonObject *part = json_object_new();

  json_object_set_string_member(part, "sweep", sweep_id);
  json_object_set_int_member(part, "size", size);
  json_object_set_array_member(part, "indices", indices);
  if (axes != NULL)
    json_object_set_object_member(part, "axes", json_object_ref(axes));
  json_object_set_object_member(results, "part_of", part);
}

/* ---- Reading ---- */

static gboolean
check_run(JsonNode *node, GError **error)
{
  if (!JSON_NODE_HOLDS_OBJECT(node))
    return error_input(error, "is not an object");

  JsonObject *run = json_node_get_object(node);
  const double time = member_number(run, "time");
  JsonNode *time_node = json_object_get_member(run, "time");
  if (member_string(run, "scenario") == NULL)
    return error_input(error, "has no \"scenario\"");
  if (!(member_number(run, "ranks") >= 1))
    return error_input(error, "needs \"ranks\" of 1 or more");
  if (time_node == NULL || !(JSON_NODE_HOLDS_NULL(time_node) || (isfinite(time) && time >= 0)))
    return error_input(error, "needs a \"time\" of 0 or more seconds, or null");
  return TRUE;
}

static gboolean
is_whole_part(JsonObject *part, guint run_count)
{
  JsonArray *indices = member_array(part, "indices");
  const double size = member_number(part, "size");

  if (member_string(part, "sweep") == NULL || !(size >= 1 && size <= G_MAXINT) || indices == NULL ||
      json_array_get_length(indices) != run_count)
    return FALSE;
  for (guint i = 0; i < run_count; i++) {
    JsonNode *index = json_array_get_element(indices, i);
    if (json_node_get_value_type(index) != G_TYPE_INT64 || json_node_get_int(index) < 0 ||
        json_node_get_double(index) >= size)
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_results(JsonObject *results, GError **error)
{
  const double format = member_number(results, "format");
  JsonArray *runs = member_array(results, "runs");

  if (!isnan(format) && format != RESULTS_FORMAT)
    return error_input(error, "its format is %g, and this version reads format %d", format,
                       RESULTS_FORMAT);
  if (isnan(format) || runs == NULL)
    return error_input(error, "not a result file: it needs \"format\" and a list of \"runs\"");
  for (guint i = 0; i < json_array_get_length(runs); i++) {
    if (!check_run(json_array_get_element(runs, i), error)) {
      g_prefix_error(error, "run %u ", i + 1);
      return FALSE;
    }
  }
  if (json_object_has_member(results, "part_of") &&
      !is_whole_part(member_object(results, "part_of"), json_array_get_length(runs)))
    return error_input(error, "\"part_of\" does not fit its runs; remove it if you edited them");
  return TRUE;
}

JsonObject *
results_read(const char *path, GError **error)
{
  if (g_str_has_suffix(path, ".csv")) {
    error_input(error, "%s: results are read from JSON files, not from CSV", path);
    return NULL;
  }

  g_autofree char *text = text_file_read(path, RESULTS_FILE_LIMIT, error);
  g_autoptr(JsonObject) results = text != NULL ? json_text_parse(path, text, error) : NULL;
  if (results != NULL && !check_results(results, error)) {
    g_prefix_error(error, "%s: ", path);
    return NULL;
  }
  return g_steal_pointer(&results);
}

JsonObject *
results_read_output(const char *path)
{
  g_autofree char *text = NULL;
  g_autoptr(JsonObject) results =
      g_file_get_contents(path, &text, NULL, NULL) ? json_text_parse(path, text, NULL) : NULL;

  return results != NULL && check_results(results, NULL) ? g_steal_pointer(&results) : NULL;
}

guint
results_count_output(const char *path)
{
  g_autoptr(JsonObject) results = results_read_output(path);
  g_autofree char *text = NULL;

  if (results != NULL)
    return json_array_get_length(results_runs(results));
  return g_file_get_contents(path, &text, NULL, NULL) ? csv_count_rows(text) : 0;
}

/* ---- Writing ---- */

enum {
  FORMAT_JSON,
  FORMAT_CSV
};
static const char *const extensions[] = {[FORMAT_JSON] = ".json", [FORMAT_CSV] = ".csv", NULL};

gboolean
results_check_path(const char *path, GError **error)
{
  return g_str_equal(path, "-") ||
         (output_file_format(path, extensions, error) >= 0 && output_file_check(path, error));
}

gboolean
results_write(JsonObject *results, const char *path, GError **error)
{
  const gboolean to_stdout = g_str_equal(path, "-");
  const int format = to_stdout ? FORMAT_JSON : output_file_format(path, extensions, error);

  if (format < 0)
    return FALSE;

  g_autofree char *text = format == FORMAT_CSV ? csv_from_objects(results_runs(results))
                                               : json_text_from_object(results, SPREAD_LEVELS);
  if (!to_stdout)
    return output_file_write(path, text, -1, error);
  fputs(text, stdout);
  return TRUE;
}
