#include "sim/runtime/info.h"

struct Info {
  GPtrArray *keys;    /* in order; `values` owns them */
  GHashTable *values; /* by key */
};

Info *
info_new(void)
{
  Info *info = g_new(Info, 1);
  info->keys = g_ptr_array_new();
  info->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return info;
}

Info *
info_copy(const Info *info)
{
  Info *copy = info_new();
  for (int i = 0; i < info_count(info); i++)
    info_set(copy, info_key(info, i), info_get(info, info_key(info, i)));
  return copy;
}

void
info_free(Info *info)
{
  if (info == NULL)
    return;
  g_ptr_array_unref(info->keys);
  g_hash_table_unref(info->values);
  g_free(info);
}

void
info_set(Info *info, const char *key, const char *value)
{
  char *own_key = g_strdup(key);
  if (g_hash_table_insert(info->values, own_key, g_strdup(value)))
    g_ptr_array_add(info->keys, own_key);
}

gboolean
info_delete(Info *info, const char *key)
{
  guint index;
  if (!g_ptr_array_find_with_equal_func(info->keys, key, g_str_equal, &index))
    return FALSE;
  g_ptr_array_remove_index(info->keys, index);
  return g_hash_table_remove(info->values, key);
}

const char *
info_get(const Info *info, const char *key)
{
  return info == NULL ? NULL : g_hash_table_lookup(info->values, key);
}

gboolean
info_get_boolean(const Info *info, const char *key, gboolean otherwise)
{
  g_autofree char *value = g_strdup(info_get(info, key));
  if (value == NULL)
    return otherwise;
  g_strstrip(value);
  if (g_ascii_strcasecmp(value, "true") == 0)
    return TRUE;
  return g_ascii_strcasecmp(value, "false") == 0 ? FALSE : otherwise;
}

int
info_count(const Info *info)
{
  return info == NULL ? 0 : (int) info->keys->len;
}

const char *
info_key(const Info *info, int index)
{
  return g_ptr_array_index(info->keys, index);
}
