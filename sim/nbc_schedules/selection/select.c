#include "sim/nbc_schedules/selection/select.h"

#include "sim/base/error.h"
#include "sim/base/text_file.h"
#include "sim/nbc_schedules/selection/mpich.h"
#include "sim/nbc_schedules/selection/mpich_file.h"
#include "sim/nbc_schedules/selection/openmpi.h"
#include "sim/nbc_schedules/selection/openmpi_file.h"

#include <string.h>

static GHashTable *known; /* rules, by the value of coll.select */
static GData *caveats;    /* likewise */

const Library *
library_named(const char *name)
{
  static const Library *const libraries[] = {&mpich_library, &openmpi_library};

  for (gsize i = 0; i < G_N_ELEMENTS(libraries); i++)
    if (g_ascii_strcasecmp(name, libraries[i]->name) == 0)
      return libraries[i];
  return NULL;
}

CollRules *
selection_begin(const Library *library)
{
  CollRules *rules = rules_new(mpich_default_rules());
  rules_append_table(rules, library, library->above_file);
  return rules;
}

CollRules *
selection_end(CollRules *rules, const Library *library)
{
  rules_append_table(rules, library, library->defaults);
  return rules;
}

CollRules *
selection_parse(const char *text, const char *path, GError **error)
{
  const char first = text[strspn(text, " \t\n")];
  const gboolean is_json = first == '{' || first == '/';
  const Library *library = is_json ? &mpich_library : &openmpi_library;
  g_autoptr(CollRules) rules = selection_begin(library);
  g_autoptr(KeyTree) tree = is_json ? key_tree_parse(text, path, error) : NULL;
  const gboolean read = is_json ? tree != NULL && mpich_file_read(tree, path, rules, error)
                                : openmpi_file_read(text, path, rules, error);
  g_autofree char *gaps = read && is_json ? mpich_file_gaps(tree) : NULL;

  if (gaps != NULL)
    g_datalist_set_data_full(&caveats, path,
                             g_strdup_printf("%s has no rules for %s. MPICH would abort in such a "
                                             "call; here it follows MPICH's defaults",
                                             path, gaps),
                             g_free);
  return read ? selection_end(g_steal_pointer(&rules), library) : NULL;
}

static CollRules *
load(const char *name, GError **error)
{
  const Library *library = library_named(name);
  if (library != NULL)
    return selection_end(selection_begin(library), library);
  if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
    error_input(error, "coll.select: '%s' is not mpich, openmpi or a tuning file that exists",
                name);
    return NULL;
  }
  g_autofree char *text = text_file_read(name, TUNING_FILE_LIMIT, error);
  return text != NULL ? selection_parse(text, name, error) : NULL;
}

void
selection_define(const char *name, CollRules *rules)
{
  if (known == NULL)
    known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) rules_free);
  g_hash_table_replace(known, g_strdup(name), rules);
}

const CollRules *
selection_in_force(const Settings *settings, GError **error)
{
  const char *name = settings->coll_select;
  if (strcmp(name, mpich_library.name) == 0)
    return mpich_default_rules();

  CollRules *rules = known != NULL ? g_hash_table_lookup(known, name) : NULL;
  if (rules == NULL && (rules = load(name, error)) != NULL)
    selection_define(name, rules);
  return rules;
}

const char *
selection_caveat(const Settings *settings)
{
  return g_datalist_get_data(&caveats, settings->coll_select);
}
