#include "sim/study/run/saving.h"

#include <unistd.h>

#include "sim/base/error.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "sim/study/run/provenance.h"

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
    results_mark_partial(results, id, sweep->runs->len, g_steal_pointer(&indices));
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
