#include "sim/study/run/provenance.h"

#include "sim/base/output_file.h"
#include "sim/program/user_protocol.h"
#include "sim/study/input/assignments.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "sim/study/sweep/run_command.h"

#define SWEEP_ID_LENGTH 16

static void
add_file(JsonObject *results, const char *path)
{
  g_autoptr(GMappedFile) file =
      g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;

  if (file == NULL)
    return;
  g_autoptr(GBytes) contents = g_mapped_file_get_bytes(file);
  g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
  results_add_input(results, path, digest);
}

/* Tuning files, users' protocols and the like. No name of a choice has a dot or a slash. */
static void
add_files_of_settings(JsonObject *results, const GPtrArray *assignments)
{
  for (guint i = 0; i < assignments->len; i++) {
    const Assignment *assignment = assignments->pdata[i];
    const SettingType type = assignment->setting->type;
    for (char **value = assignment->values; *value != NULL; value++)
      if (type == SETTING_TEXT || (type == SETTING_CHOICE && strpbrk(*value, "./") != NULL))
        add_file(results, *value);
  }
}

/* A program may well read a file that its arguments name, or its standard input. */
static gboolean
spare_inputs(const Sweep *sweep, JsonObject *results, GError **error)
{
  g_autoptr(GList) inputs = json_object_get_members(member_object(results, "inputs"));

  for (char **argument = sweep->options->program_arguments; *argument != NULL; argument++) {
    const char *value = strchr(*argument, '=');
    inputs = g_list_prepend(inputs, value != NULL ? (char *) value + 1 : *argument);
  }
  if (sweep->scenario->kind == SCENARIO_PROGRAM)
    inputs = g_list_prepend(inputs, "/dev/stdin");
  for (const GList *input = inputs; input != NULL; input = input->next)
    if (!output_file_spare(input->data, error))
      return FALSE;
  return TRUE;
}

JsonObject *
provenance_begin(const Sweep *sweep, GError **error)
{
  const SweepAxes *axes = &sweep->axes;
  g_autoptr(JsonObject) results = results_new();

  if (!scenario_is_builtin(sweep->scenario))
    add_file(results, sweep->options->scenario);
  for (guint i = 0; i < axes->platforms->len; i++) {
    const NamedPlatform *platform = axes->platforms->pdata[i];
    if (platform->source != NULL && !platform_source_is_shape(platform->source))
      add_file(results, platform->name);
  }
  for (char **placement = axes->placements; *placement != NULL; placement++)
    if (!g_strv_contains(placement_names, *placement))
      add_file(results, *placement);
  for (guint i = 0; i < axes->assignments->len; i++) {
    const Assignment *assignment = axes->assignments->pdata[i];
    if (g_str_has_prefix(assignment->setting->name, "background."))
      for (char **value = assignment->values; *value != NULL; value++)
        add_file(results, *value);
  }
  for (const GSList *file = user_protocol_files(); file != NULL; file = file->next)
    add_file(results, file->data);
  if (axes->algorithm_list != NULL)
    for (const char *const *file = algorithm_list_files(axes->algorithm_list); *file != NULL;
         file++)
      add_file(results, *file);
  add_files_of_settings(results, axes->assignments);
  if (sweep->options->suppress != NULL)
    add_file(results, sweep->options->suppress);
  return spare_inputs(sweep, results, error) ? g_steal_pointer(&results) : NULL;
}

char *
sweep_id(const Sweep *sweep)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

  for (guint i = 0; i < sweep->runs->len; i++) {
    g_autofree char *command = run_command(sweep, sweep_run(sweep, i));
    g_checksum_update(checksum, (const guchar *) command, (gssize) strlen(command) + 1);
  }
  return g_strndup(g_checksum_get_string(checksum), SWEEP_ID_LENGTH);
}
