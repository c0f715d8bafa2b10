#include "sim/study/run/provenance.h"

#include "sim/study/input/scenario_lookup.h"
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

JsonObject *
provenance_begin(const Sweep *sweep)
{
  const SweepAxes *axes = &sweep->axes;
  JsonObject *results = results_new();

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
  if (axes->algorithm_list != NULL)
    for (const char *const *file = algorithm_list_files(axes->algorithm_list); *file != NULL;
         file++)
      add_file(results, *file);
  return results;
}

/* The same for every part of one sweep. */
static char *
sweep_id(const Sweep *sweep)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

  for (guint i = 0; i < sweep->runs->len; i++) {
    g_autofree char *command = run_command(sweep, sweep_run(sweep, i));
    g_checksum_update(checksum, (const guchar *) command, (gssize) strlen(command) + 1);
  }
  return g_strndup(g_checksum_get_string(checksum), SWEEP_ID_LENGTH);
}

void
provenance_complete(JsonObject *results, const Campaign *campaign)
{
  const Sweep *sweep = campaign->sweep;
  g_autoptr(JsonArray) indices = json_array_new();

  for (guint i = 0; i < campaign->finished->len; i++) {
    const FinishedRun *finished = &g_array_index(campaign->finished, FinishedRun, i);
    json_array_add_object_element(results_runs(results), json_object_ref(finished->record));
    json_array_add_int_element(indices, finished->index);
  }
  if (campaign->finished->len < sweep->runs->len) {
    g_autofree char *id = sweep_id(sweep);
    results_mark_partial(results, id, sweep->runs->len, g_steal_pointer(&indices));
  }
}
