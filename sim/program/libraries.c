#include "sim/program/libraries.h"

#include "sim/base/error.h"

typedef struct {
  GHashTable *paths;   /* by the name under which a library is needed */
  GHashTable *by_name; /* ObjectFile, likewise */
  GPtrArray *all;      /* breadth first */
} Search;

static void
search_clear(Search *search)
{
  g_hash_table_unref(search->paths);
  g_hash_table_unref(search->by_name);
  g_ptr_array_unref(search->all);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Only the system's loader knows all the places to look. Its lines are "NAME => PATH (ADDRESS)",
 * or "PATH (ADDRESS)" for a library that is needed by its path. */
static gboolean
ask_loader(Search *search, const char *program, GError **error)
{
  g_autofree char *path = g_canonicalize_filename(program, NULL);
  g_autoptr(GRegex) format = g_regex_new("^\\t(.+?)(?: => (.+))? \\(0x", G_REGEX_RAW, 0, NULL);
  g_autoptr(GError) cause = NULL;
  g_autofree char *output = NULL;

  if (!g_spawn_sync(NULL, (char *[]){"ldd", path, NULL}, NULL,
                    G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                    NULL, &cause))
    return error_input(error, "cannot list the libraries of %s: %s", program, cause->message);

  g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(format, *line, 0, &match))
      g_hash_table_insert(search->paths, g_match_info_fetch(match, 1),
                          g_match_info_fetch(match, g_match_info_get_match_count(match) - 1));
  }
  return TRUE;
}

static gboolean
add_library(Search *search, const ObjectFile *user, const char *name, GError **error)
{
  const char *path = g_hash_table_lookup(search->paths, name);
  g_autoptr(GMappedFile) file = path != NULL ? g_mapped_file_new(path, FALSE, NULL) : NULL;
  g_autoptr(GBytes) bytes = file != NULL ? g_mapped_file_get_bytes(file) : NULL;
  ObjectFile *library = bytes != NULL ? object_file_new(bytes, path) : NULL;

  if (library == NULL)
    return error_input(error, "%s needs the shared library %s; add its folder to LD_LIBRARY_PATH",
                       user->name, name);
  g_ptr_array_add(search->all, library);
  g_hash_table_insert(search->by_name, (gpointer) name, library);
  if (object_file_export(library, "PMPI_Init") != 0)
    return error_input(error, "%s is linked against another MPI library, %s; use simulate-cc alone",
                       user->name, path);
  return TRUE;
}

static gboolean
add_all_needed(Search *search, GError **error)
{
  for (guint i = 0; i < search->all->len; i++) {
    const ObjectFile *user = search->all->pdata[i];
    for (guint j = 0; j < user->needed->len; j++)
      if (!g_hash_table_contains(search->by_name, user->needed->pdata[j]) &&
          !add_library(search, user, user->needed->pdata[j], error))
        return FALSE;
  }
  return TRUE;
}

/* Appends to `order`, if that is not NULL, the object and what it needs, that first. */
static void
visit(const Search *search, ObjectFile *object, GHashTable *seen, GPtrArray *order)
{
  if (!g_hash_table_add(seen, object))
    return;
  for (guint i = 0; i < object->needed->len; i++)
    visit(search, g_hash_table_lookup(search->by_name, object->needed->pdata[i]), seen, order);
  if (order != NULL)
    g_ptr_array_add(order, object);
}

/* The loader binds a library that is not copied to the originals of those that it needs. */
static Libraries *
sort_out(Search *search)
{
  g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) order = g_ptr_array_new();
  Libraries *libraries = g_new(Libraries, 1);

  *libraries =
      (Libraries){g_ptr_array_new_with_free_func((GDestroyNotify) object_file_free),
                  g_array_new(FALSE, FALSE, sizeof(guint)), g_ptr_array_new_with_free_func(g_free)};
  for (guint i = 1; i < search->all->len; i++)
    if (((ObjectFile *) search->all->pdata[i])->has_static_tls)
      visit(search, search->all->pdata[i], shared, NULL);
  visit(search, search->all->pdata[0], seen, order);

  for (guint i = 0; i < search->all->len;) {
    const ObjectFile *object = search->all->pdata[i];
    if (g_hash_table_contains(shared, object)) {
      g_ptr_array_add(libraries->shared, g_strdup(object->name));
      i++;
    } else {
      g_ptr_array_add(libraries->copied, g_ptr_array_steal_index(search->all, i));
    }
  }
  for (guint i = 0, index; i < order->len; i++)
    if (g_ptr_array_find(libraries->copied, order->pdata[i], &index))
      g_array_append_val(libraries->init_order, index);
  return libraries;
}

Libraries *
libraries_new(ObjectFile *program, GError **error)
{
  g_auto(Search) search = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_ptr_array_new_with_free_func((GDestroyNotify) object_file_free)};

  g_ptr_array_add(search.all, program);
  if (program->needed->len > 0 && !ask_loader(&search, program->name, error))
    return NULL;
  return add_all_needed(&search, error) ? sort_out(&search) : NULL;
}

void
libraries_free(Libraries *libraries)
{
  g_ptr_array_unref(libraries->copied);
  g_array_unref(libraries->init_order);
  g_ptr_array_unref(libraries->shared);
  g_free(libraries);
}
