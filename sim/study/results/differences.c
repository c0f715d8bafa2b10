#include "sim/study/results/differences.h"

#include "sim/study/results/json_text.h"

/* The members of a record that say what was asked for, beside its settings. */
static const char *const options[] = {
    "scenario",
    "platform",
    "network",
    "ranks",
    "ranks_per_node",
    "placement",
    "root",
    "bytes",
    "progress",
    "rma",
    "compute",
    "polls",
    "seed",
    "no_data",
    "check",
    "arguments",
    "requested_algorithm",
};

/* The distinct values, as text, of a member of the records or of their settings. */
static GPtrArray *
values_of(const GPtrArray *records, const char *name, gboolean is_setting)
{
  GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < records->len; i++) {
    JsonObject *within =
        is_setting ? member_object(records->pdata[i], "settings") : records->pdata[i];
    JsonNode *value = within != NULL ? json_object_get_member(within, name) : NULL;
    g_autofree char *text = value != NULL ? json_text_from_node(value) : NULL;
    if (text != NULL && !g_hash_table_contains(seen, text)) {
      g_hash_table_add(seen, text);
      g_ptr_array_add(values, g_steal_pointer(&text));
    }
  }
  return values;
}

static const char *
first_absent_from(const GPtrArray *values, GPtrArray *others)
{
  for (guint i = 0; i < values->len; i++)
    if (!g_ptr_array_find_with_equal_func(others, values->pdata[i], g_str_equal, NULL))
      return values->pdata[i];
  return NULL;
}

static void
append_difference(GString *text, const GPtrArray *one, const GPtrArray *other, const char *name,
                  gboolean is_setting)
{
  g_autoptr(GPtrArray) ours = values_of(one, name, is_setting);
  g_autoptr(GPtrArray) theirs = values_of(other, name, is_setting);
  const char *only_ours = first_absent_from(ours, theirs);
  const char *only_theirs = first_absent_from(theirs, ours);

  if (only_ours != NULL && only_theirs != NULL)
    g_string_append_printf(text, "%s%s (%s against %s)", text->len > 0 ? ", " : "", name, only_ours,
                           only_theirs);
}

char *
results_differences(GPtrArray *one, GPtrArray *other)
{
  JsonObject *settings = one->len > 0 ? member_object(one->pdata[0], "settings") : NULL;
  g_autoptr(GList) names = settings != NULL ? json_object_get_members(settings) : NULL;
  GString *text = g_string_new(NULL);

  for (const GList *name = names; name != NULL; name = name->next)
    append_difference(text, one, other, name->data, TRUE);
  /* Shards take turns, so even those of one sweep can differ in its options. */
  const gboolean settings_differ = text->len > 0;
  for (gsize i = 0; i < G_N_ELEMENTS(options) && !settings_differ; i++)
    append_difference(text, one, other, options[i], FALSE);
  return g_string_free(text, FALSE);
}
