#include "sim/study/results/differences.h"

#include "sim/study/results/json_text.h"

#define NO_LIST "no list"

/* The members of a record that say what was asked for, and are the same throughout a sweep. */
static const char *const constants[] = {"scenario", "no_data", "check", "arguments"};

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
append_pair(GString *text, const char *name, const char *ours, const char *theirs)
{
  g_string_append_printf(text, "%s%s (%s against %s)", text->len > 0 ? ", " : "", name, ours,
                         theirs);
}

static void
compare_records(GString *text, SweepPart one, SweepPart other, const char *name,
                gboolean is_setting)
{
  g_autoptr(GPtrArray) ours = values_of(one.records, name, is_setting);
  g_autoptr(GPtrArray) theirs = values_of(other.records, name, is_setting);
  const char *only_ours = first_absent_from(ours, theirs);
  const char *only_theirs = first_absent_from(theirs, ours);

  if (only_ours != NULL && only_theirs != NULL)
    append_pair(text, name, only_ours, only_theirs);
}

char *
lists_differences(JsonObject *one, JsonObject *other)
{
  g_autoptr(GList) our_names = json_object_get_members(one);
  g_autoptr(GList) their_names = json_object_get_members(other);
  GString *text = g_string_new(NULL);

  for (const GList *name = our_names; name != NULL; name = name->next) {
    const char *ours = member_string(one, name->data), *theirs = member_string(other, name->data);
    if (ours != NULL && g_strcmp0(ours, theirs) != 0)
      append_pair(text, name->data, ours, theirs != NULL ? theirs : NO_LIST);
  }
  for (const GList *name = their_names; name != NULL; name = name->next)
    if (member_string(one, name->data) == NULL && member_string(other, name->data) != NULL)
      append_pair(text, name->data, NO_LIST, member_string(other, name->data));
  return g_string_free(text, FALSE);
}

/* Shards take turns, so the records of two of one sweep differ too, in whatever is swept. */
char *
results_differences(SweepPart one, SweepPart other)
{
  JsonObject *settings =
      one.records->len > 0 ? member_object(one.records->pdata[0], "settings") : NULL;
  g_autoptr(GList) names = settings != NULL ? json_object_get_members(settings) : NULL;
  g_autofree char *of_axes =
      one.axes != NULL && other.axes != NULL ? lists_differences(one.axes, other.axes) : NULL;
  GString *text = g_string_new(of_axes);

  for (const GList *name = names; name != NULL; name = name->next)
    if (member_string(one.axes, name->data) == NULL &&
        member_string(other.axes, name->data) == NULL)
      compare_records(text, one, other, name->data, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS(constants); i++)
    compare_records(text, one, other, constants[i], FALSE);
  return g_string_free(text, FALSE);
}
