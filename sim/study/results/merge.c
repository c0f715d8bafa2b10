/* Joining result files. */
#include <math.h>

#include "sim/study/messages.h"
#include "sim/study/results/differences.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"

/* The runs of one sweep, from all its parts; or those of a file that is part of nothing. */
typedef struct {
  const char *sweep_id; /* or NULL */
  const char *path;     /* of its first file */
  JsonObject *axes;     /* or NULL */
  guint size;
  GTree *runs; /* by index */
} Gathering;

static void
gathering_clear(gpointer data)
{
  g_tree_unref(((Gathering *) data)->runs);
}

static int
compare_indices(gconstpointer a, gconstpointer b)
{
  return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static Gathering *
gathering_for(GArray *gatherings, JsonObject *part, const char *path, guint size)
{
  const char *sweep_id = member_string(part, "sweep");

  for (guint i = 0; sweep_id != NULL && i < gatherings->len; i++)
    if (g_strcmp0(g_array_index(gatherings, Gathering, i).sweep_id, sweep_id) == 0)
      return &g_array_index(gatherings, Gathering, i);

  const Gathering added = {sweep_id, path, member_object(part, "axes"), size,
                           g_tree_new(compare_indices)};
  g_array_append_val(gatherings, added);
  return &g_array_index(gatherings, Gathering, gatherings->len - 1);
}

static void
gather_runs(GArray *gatherings, JsonObject *file, const char *path)
{
  JsonArray *runs = results_runs(file);
  JsonObject *part = member_object(file, "part_of");
  JsonArray *indices = member_array(part, "indices");
  const guint count = json_array_get_length(runs);
  Gathering *gathering = gathering_for(gatherings, part, path,
                                       part != NULL ? (guint) member_number(part, "size") : count);

  for (guint i = 0; i < count; i++) {
    const gint64 index = indices != NULL ? json_array_get_int_element(indices, i) : i;
    JsonObject *run = json_array_get_object_element(runs, i);
    JsonObject *earlier = g_tree_lookup(gathering->runs, GINT_TO_POINTER(index));
    /* A shard is run again because a run of it was killed; that attempt must not win. */
    if (earlier == NULL ||
        (isnan(member_number(earlier, "time")) && member_number(run, "time") >= 0))
      g_tree_insert(gathering->runs, GINT_TO_POINTER(index), run);
  }
}

static void
gather_provenance(JsonObject *merged, JsonObject *file, const char *path, gboolean is_first)
{
  JsonObject *inputs = member_object(file, "inputs");
  g_autoptr(GList) names = inputs != NULL ? json_object_get_members(inputs) : NULL;
  const char *version = member_string(file, "version");

  if (version != NULL && is_first)
    json_object_set_string_member(merged, "version", version);
  else if (version != NULL && !g_str_equal(version, member_string(merged, "version")))
    say_note("%s is from version %s, and the first file from %s", path, version,
             member_string(merged, "version"));

  for (const GList *name = names; name != NULL; name = name->next) {
    const char *digest = member_string(inputs, name->data);
    const char *earlier = member_string(member_object(merged, "inputs"), name->data);
    if (digest != NULL && earlier == NULL)
      results_add_input(merged, name->data, digest);
    else if (digest != NULL && !g_str_equal(digest, earlier))
      say_note("%s was made with another %s than the files before it", path, (char *) name->data);
  }
}

/* Returns the indices of the runs that it added. */
static JsonArray *
add_runs(JsonObject *merged, const Gathering *gathering, GHashTable *seen)
{
  JsonArray *indices = json_array_new();

  for (GTreeNode *node = g_tree_node_first(gathering->runs); node != NULL;
       node = g_tree_node_next(node)) {
    JsonObject *run = g_tree_node_value(node);
    g_autofree char *text = json_text_from_object(run, 0);
    if (g_hash_table_add(seen, g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1))) {
      json_array_add_object_element(results_runs(merged), json_object_ref(run));
      json_array_add_int_element(indices, GPOINTER_TO_INT(g_tree_node_key(node)));
    }
  }
  return indices;
}

static GPtrArray *
records_of(const Gathering *gathering)
{
  GPtrArray *records = g_ptr_array_new();

  for (GTreeNode *node = g_tree_node_first(gathering->runs); node != NULL;
       node = g_tree_node_next(node))
    g_ptr_array_add(records, g_tree_node_value(node));
  return records;
}

/* Two sweeps that both lack runs were most likely meant to be one. */
static void
note_missing_runs(const GPtrArray *incomplete)
{
  const Gathering *first = incomplete->pdata[0];
  g_autoptr(GPtrArray) records = records_of(first);

  if (incomplete->len == 1)
    say_note("these files hold only %d of a sweep's %u runs", g_tree_nnodes(first->runs),
             first->size);
  for (guint i = 1; i < incomplete->len; i++) {
    const Gathering *other = incomplete->pdata[i];
    g_autoptr(GPtrArray) other_records = records_of(other);
    g_autofree char *differences = results_differences((SweepPart){records, first->axes},
                                                       (SweepPart){other_records, other->axes});
    say_note(
        "%s and %s are parts of different sweeps, neither of which is whole: they differ in %s",
        first->path, other->path, *differences != '\0' ? differences : "their options");
  }
}

JsonObject *
results_merge(char *const *paths, GError **error)
{
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify) json_object_unref);
  g_autoptr(GArray) gatherings = g_array_new(FALSE, FALSE, sizeof(Gathering));
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) incomplete = g_ptr_array_new();
  g_autoptr(JsonObject) merged = results_new();

  g_array_set_clear_func(gatherings, gathering_clear);
  for (char *const *path = paths; *path != NULL; path++) {
    JsonObject *file = results_read(*path, error);
    if (file == NULL)
      return NULL;
    g_ptr_array_add(files, file);
    gather_provenance(merged, file, *path, path == paths);
    gather_runs(gatherings, file, *path);
  }

  for (guint i = 0; i < gatherings->len; i++) {
    const Gathering *gathering = &g_array_index(gatherings, Gathering, i);
    g_autoptr(JsonArray) indices = add_runs(merged, gathering, seen);
    if ((guint) g_tree_nnodes(gathering->runs) >= gathering->size)
      continue;
    g_ptr_array_add(incomplete, (gpointer) gathering);
    if (gatherings->len == 1)
      results_mark_partial(merged, gathering->sweep_id, gathering->size, g_steal_pointer(&indices),
                           gathering->axes);
  }
  if (incomplete->len > 0)
    note_missing_runs(incomplete);
  return g_steal_pointer(&merged);
}
