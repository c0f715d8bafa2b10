#include "sim/study/input/algorithm_list.h"

#include "sim/base/error.h"
#include "sim/program/user_algorithm.h"
#include "sim/study/input/value_list.h"

#define ANY_COLLECTIVE COLL_COUNT

/* One item of the list: [COLLECTIVE=]NAME, [COLLECTIVE=]FILE.c or [COLLECTIVE=]FILE.c:NAME. */
typedef struct {
  Collective collective;
  char *name; /* NULL for all that the file has */
  char *file;
  const CollAlgorithm *in_file;
} Item;

struct AlgorithmList {
  Catalogue *catalogue;
  GArray *items;
  GPtrArray *files;  /* paths, which the items own */
  GPtrArray *loaded; /* the table of each */
};

static void
item_clear(gpointer data)
{
  g_free(((Item *) data)->name);
  g_free(((Item *) data)->file);
}

static gboolean
load_file(AlgorithmList *list, Item *item, GError **error)
{
  guint index = 0;

  if (g_ptr_array_find_with_equal_func(list->files, item->file, g_str_equal, &index)) {
    item->in_file = list->loaded->pdata[index];
    return TRUE;
  }
  item->in_file = user_algorithm_load(list->catalogue, item->file, error);
  g_ptr_array_add(list->files, item->file);
  g_ptr_array_add(list->loaded, (gpointer) item->in_file);
  return item->in_file != NULL;
}

static gboolean
add_item(AlgorithmList *list, const char *text, GError **error)
{
  const char *equals = g_file_test(text, G_FILE_TEST_IS_REGULAR) ? NULL : strchr(text, '=');
  Item item = {.collective = ANY_COLLECTIVE};

  if (equals != NULL) {
    g_autofree char *collective = g_strstrip(g_strndup(text, equals - text));
    if (!collective_find(collective, &item.collective, error))
      return FALSE;
    text = equals + 1 + strspn(equals + 1, " ");
  }

  const char *file_end = g_strrstr(text, ".c:");
  if (g_str_has_suffix(text, ".c")) {
    item.file = g_strdup(text);
  } else if (file_end != NULL) {
    item.file = g_strndup(text, file_end + strlen(".c") - text);
    item.name = g_ascii_strdown(file_end + strlen(".c:"), -1);
  } else {
    item.name = g_ascii_strdown(text, -1);
  }
  const gboolean loaded = item.file == NULL || load_file(list, &item, error);
  g_array_append_val(list->items, item);
  return loaded;
}

AlgorithmList *
algorithm_list_new(char *const *lists, GError **error)
{
  g_autoptr(AlgorithmList) list = g_new(AlgorithmList, 1);

  list->catalogue = catalogue_new();
  list->items = g_array_new(FALSE, FALSE, sizeof(Item));
  list->files = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  list->loaded = g_ptr_array_new();
  g_array_set_clear_func(list->items, item_clear);
  for (; *lists != NULL; lists++) {
    g_auto(GStrv) texts = list_of_names(*lists, error);
    if (texts == NULL)
      return NULL;
    for (char **text = texts; *text != NULL; text++)
      if (!add_item(list, *text, error))
        return NULL;
  }
  return g_steal_pointer(&list);
}

void
algorithm_list_free(AlgorithmList *list)
{
  catalogue_free(list->catalogue);
  g_array_unref(list->items);
  g_ptr_array_unref(list->files);
  g_ptr_array_unref(list->loaded);
  g_free(list);
}

gboolean
algorithm_list_declare(char *const *lists, GError **error)
{
  g_autoptr(AlgorithmList) list = lists != NULL ? algorithm_list_new(lists, error) : NULL;

  if (lists == NULL || list != NULL)
    return TRUE;
  g_prefix_error(error, "--algorithm: ");
  return FALSE;
}

const char *const *
algorithm_list_files(const AlgorithmList *list)
{
  return (const char *const *) list->files->pdata;
}

/* ---- Variants ---- */

static void
variant_free(gpointer data)
{
  AlgorithmVariant *variant = data;
  g_free(variant->label);
  g_free(variant->option);
  g_free(variant);
}

static char *
option_for(const AlgorithmList *list, const CollAlgorithm *algorithm)
{
  for (guint i = 0; i < list->loaded->len; i++)
    for (const CollAlgorithm *own = list->loaded->pdata[i]; own->name != NULL; own++)
      if (own == algorithm)
        return g_strconcat(list->files->pdata[i], ":", own->name, NULL);
  return g_strdup(algorithm != NULL ? algorithm->name : "auto");
}

/* Returns the variant of that name, which is added if it is new. A NULL algorithm is `auto`. */
static AlgorithmVariant *
variant_for(const AlgorithmList *list, GPtrArray *variants, const CollAlgorithm *algorithm,
            gboolean from_all)
{
  const char *label = algorithm != NULL ? algorithm->name : "auto";
  AlgorithmVariant *variant = NULL;

  for (guint i = 0; i < variants->len; i++) {
    variant = variants->pdata[i];
    if (g_str_equal(variant->label, label)) {
      variant->from_all &= from_all;
      return variant;
    }
  }
  variant = g_new(AlgorithmVariant, 1);
  *variant = (AlgorithmVariant){
      .label = g_strdup(label), .option = option_for(list, algorithm), .from_all = from_all};
  g_ptr_array_add(variants, variant);
  return variant;
}

static gboolean
is_word(const Item *item, const char *word)
{
  return item->file == NULL && g_str_equal(item->name, word);
}

/* Adds what the item means for one collective. */
static gboolean
resolve(const AlgorithmList *list, const Item *item, Collective collective, GPtrArray *variants,
        GError **error)
{
  if (is_word(item, "auto")) {
    variant_for(list, variants, NULL, FALSE);
  } else if (is_word(item, "all")) {
    for (const CollAlgorithm *const *each = catalogue_list(list->catalogue, collective);
         *each != NULL; each++)
      variant_for(list, variants, *each, TRUE)->choice.named[collective] = *each;
  } else if (item->name != NULL) {
    const CollAlgorithm *named = catalogue_find(list->catalogue, collective, item->name, error);
    if (named == NULL)
      return FALSE;
    variant_for(list, variants, named, FALSE)->choice.named[collective] = named;
  } else {
    gboolean found = FALSE;
    for (const CollAlgorithm *own = item->in_file; own->name != NULL; own++) {
      if (algorithm_serves(own, collective)) {
        variant_for(list, variants, own, FALSE)->choice.named[collective] = own;
        found = TRUE;
      }
    }
    return found || error_input(error, "%s has no algorithm for %s, only for %s", item->file,
                                collective_info(collective)->name, item->in_file->collectives);
  }
  return TRUE;
}

GPtrArray *
algorithm_list_for_collective(const AlgorithmList *list, Collective collective, GError **error)
{
  g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func(variant_free);

  for (guint i = 0; i < list->items->len; i++) {
    const Item *item = &g_array_index(list->items, Item, i);
    if (item->collective != ANY_COLLECTIVE && item->collective != collective) {
      error_input(error, "the scenario calls %s, not %s", collective_info(collective)->name,
                  collective_info(item->collective)->name);
      return NULL;
    }
    if (!resolve(list, item, collective, variants, error))
      return NULL;
  }
  return g_steal_pointer(&variants);
}

static gboolean
resolve_everywhere(const AlgorithmList *list, const Item *item, GPtrArray *variants, GError **error)
{
  AlgorithmChoice unused = {0};
  gboolean found = FALSE;

  if (is_word(item, "all"))
    return error_input(error, "for a program, say which collective: iallreduce=all");
  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    found |= resolve(list, item, collective, variants, NULL);
  /* This explains a name that no collective has. */
  return found || algorithm_choice_parse(&unused, list->catalogue, item->name, error);
}

static char *
append_item(const char *before, Collective collective, const char *item)
{
  return g_strconcat(before, *before != '\0' ? "," : "", collective_info(collective)->name, "=",
                     item, NULL);
}

/* Each of `so_far` with each of the alternatives for one more collective. */
static GPtrArray *
combine(const GPtrArray *so_far, Collective collective, const GPtrArray *alternatives)
{
  GPtrArray *combined = g_ptr_array_new_with_free_func(variant_free);

  for (guint i = 0; i < so_far->len * alternatives->len; i++) {
    const AlgorithmVariant *before = so_far->pdata[i / alternatives->len];
    const AlgorithmVariant *added = alternatives->pdata[i % alternatives->len];
    AlgorithmVariant *variant = g_memdup2(before, sizeof *before);
    variant->choice.named[collective] = added->choice.named[collective];
    variant->label = append_item(before->label, collective, added->label);
    variant->option = append_item(before->option, collective, added->option);
    variant->from_all |= added->from_all;
    g_ptr_array_add(combined, variant);
  }
  return combined;
}

static gboolean
add_combinations(const AlgorithmList *list, GPtrArray *variants, GError **error)
{
  static const AlgorithmVariant nothing = {.label = "", .option = ""};
  g_autoptr(GPtrArray) combined = g_ptr_array_new();

  g_ptr_array_add(combined, (gpointer) &nothing);
  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    g_autoptr(GPtrArray) alternatives = g_ptr_array_new_with_free_func(variant_free);
    for (guint i = 0; i < list->items->len; i++) {
      const Item *item = &g_array_index(list->items, Item, i);
      if (item->collective == collective && !resolve(list, item, collective, alternatives, error))
        return FALSE;
    }
    if ((guint64) combined->len * alternatives->len > LIST_LIMIT)
      return error_input(error, "these algorithms combine in more than %d ways", LIST_LIMIT);
    if (alternatives->len > 0) {
      g_autoptr(GPtrArray) so_far = combined;
      combined = combine(so_far, collective, alternatives);
    }
  }
  if (combined->pdata[0] != &nothing)
    g_ptr_array_extend_and_steal(variants, g_steal_pointer(&combined));
  return TRUE;
}

GPtrArray *
algorithm_list_for_program(const AlgorithmList *list, GError **error)
{
  g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func(variant_free);

  for (guint i = 0; i < list->items->len; i++) {
    const Item *item = &g_array_index(list->items, Item, i);
    if (item->collective == ANY_COLLECTIVE && !resolve_everywhere(list, item, variants, error))
      return NULL;
  }
  return add_combinations(list, variants, error) ? g_steal_pointer(&variants) : NULL;
}
