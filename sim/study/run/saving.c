#include "sim/study/run/saving.h"

#include <unistd.h>

#include "sim/base/error.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "sim/study/run/provenance.h"
#include "sim/study/sweep/parameters.h"

/* Which runs of this sweep the file has, or NULL if it is no part of it. */
static JsonArray *
indices_in(const char *path, const Sweep *sweep)
{
  g_autoptr(JsonObject) earlier = results_read_output(path);
  JsonObject *part = member_object(earlier, "part_of");
  g_autofree char *id = part != NULL ? sweep_id(sweep) : NULL;

  if (part == NULL || !g_str_equal(member_string(part, "sweep"), id))
    return NULL;
  return json_array_ref(member_array(part, "indices"));
}

gboolean
saving_check(const Sweep *sweep, GError **error)
{
  const char *path = sweep->options->output;
  g_autoptr(JsonArray) indices = path != NULL && sweep->shards > 1 ? indices_in(path, sweep) : NULL;

  for (guint i = 0; indices != NULL && i < json_array_get_length(indices); i++)
    if (!sweep_shard_has(sweep, (guint) json_array_get_int_element(indices, i)))
      return error_input(error,
                         "%s holds other runs of this sweep than those of --shard %u/%u; give the "
                         "same I/N as before, or remove the file",
                         path, sweep->shard, sweep->shards);
  return TRUE;
}

/* Its values in the whole sweep, as a list; NULL if it has none. */
static char *
list_of(const Parameter *parameter, const Sweep *sweep)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GString *list = g_string_new(NULL);

  for (guint i = 0; i < (parameter->varies ? sweep->runs->len : 1); i++) {
    char *text = parameter_text(parameter, sweep, sweep_run(sweep, i));
    if (text != NULL && g_hash_table_add(seen, text))
      g_string_append_printf(list, "%s%s", list->len > 0 ? "," : "", text);
  }
  return g_string_free(list, list->len == 0);
}

/* A setting is swept by its own list, but also by a list of presets or of platforms. */
static void
add_swept_settings(JsonObject *axes, const Sweep *sweep)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  gsize count = 0;
  const Setting *table = settings_table(&count);

  for (guint i = 0; i < sweep->runs->len; i++) {
    const Setup *setup = sweep_run(sweep, i)->setup;
    if (!g_hash_table_add(seen, (gpointer) setup))
      continue;
    for (const Setting *setting = table; setting < table + count; setting++) {
      if (json_object_has_member(axes, setting->name))
        continue;
      g_autofree char *first = setting_get_text(setting, &sweep_run(sweep, 0)->setup->settings);
      g_autofree char *own = setting_get_text(setting, &setup->settings);
      if (!g_str_equal(first, own)) {
        g_autofree char *list =
            list_of(&(Parameter){PARAMETER_SETTING, setting->name, setting, TRUE}, sweep);
        json_object_set_string_member(axes, setting->name, list);
      }
    }
  }
}

/* So that `merge` can say why two shards are not of one sweep. */
static JsonObject *
axes_new(const Sweep *sweep)
{
  JsonObject *axes = json_object_new();

  for (guint i = 0; i < sweep->parameters->len; i++) {
    const Parameter *parameter = &g_array_index(sweep->parameters, Parameter, i);
    g_autofree char *list = list_of(parameter, sweep);
    if (list != NULL)
      json_object_set_string_member(axes, parameter->name, list);
  }
  add_swept_settings(axes, sweep);
  return axes;
}

static void
add_runs(JsonObject *results, const Campaign *campaign)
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
    g_autoptr(JsonObject) axes = axes_new(sweep);
    results_mark_partial(results, id, sweep->runs->len, g_steal_pointer(&indices), axes);
  }
}

gboolean
saving_write(const Campaign *campaign, Journal *journal, JsonObject *results,
             gboolean *is_set_aside, GError **error)
{
  const char *path = campaign->sweep->options->output;
  const guint count = campaign->finished->len;
  const gboolean is_cut_short = campaign->signal != 0 && count < campaign->planned;

  add_runs(results, campaign);
  if (path == NULL || g_str_equal(path, "-"))
    return path == NULL || results_write(results, path, error);

  g_autofree char *aside =
      g_strdup_printf("%.*s.partial.json", (int) (strrchr(path, '.') - path), path);
  const guint earlier = is_cut_short ? results_count_output(path) : 0;
  *is_set_aside = earlier > count;
  if (!results_write(results, *is_set_aside ? aside : path, error))
    return FALSE;
  if (*is_set_aside)
    say_note("%s keeps its %u runs; the %u of this command are in %s", path, earlier, count, aside);
  if (is_cut_short || campaign->killed > 0)
    return TRUE;

  g_autoptr(JsonArray) outdated = indices_in(aside, campaign->sweep);
  if (outdated != NULL)
    unlink(aside);
  journal_discard(journal);
  return TRUE;
}
