#include "sim/nbc_schedules/selection/mpich_file.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/selection/mpich.h"

#include <string.h>

#define ALGORITHM_KEY "algorithm="
#define COLLECTIVE_KEY "collective="
#define MAX_RADIX 1024

typedef struct {
  const char *path;
  CollRules *rules;
  GError **error;
} Reader;

/* Where a branch is. */
typedef struct {
  CollForm call;
  gboolean has_call;
  gboolean is_early; /* see mpich_settles_early */
  gboolean is_inter;
  Criteria when;
} Place;

/* Says where the error is. Returns whether to go on. */
static gboolean
fail_at(const Reader *reader, const KeyTree *node)
{
  g_prefix_error(reader->error, "%s:%u: ", reader->path, node->line);
  return reader->error == NULL;
}

/* ---- Leaves ---- */

char *
mpich_algorithm_key(CollForm call, const char *name, gboolean is_inter)
{
  const gboolean for_all = g_str_equal(name, "nb") || g_str_has_suffix(name, "linear");
  const char *stem = call_name(call);
  return g_strdup_printf(ALGORITHM_KEY "MPIR_%c%s_%s_%s", g_ascii_toupper(*stem), stem + 1,
                         is_inter  ? "inter"
                         : for_all ? "allcomm"
                                   : "intra",
                         name);
}

static const LibraryAlgorithm *
find_algorithm(CollForm call, const char *key, GError **error)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);

  for (const LibraryAlgorithm *each = NULL; (each = library_next(&mpich_library, call, each));) {
    g_autofree char *known = mpich_algorithm_key(call, each->name, FALSE);
    if (g_str_equal(key, known))
      return each;
    g_ptr_array_add(names, g_strdup(known + strlen(ALGORITHM_KEY)));
  }
  g_autofree char *what = g_strconcat(call_name(call), " algorithm", NULL);
  error_unknown_name(error, what, key + strlen(ALGORITHM_KEY), (const char *const *) names->pdata);
  return NULL;
}

static gboolean
read_number(const char *key, guint64 least, guint64 most, guint64 *number, GError **error)
{
  return g_ascii_string_to_unsigned(strchr(key, '=') + 1, 10, least, most, number, NULL) ||
         error_input(error,
                     "'%s' needs a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
                     key, least, most);
}

/* The parameters that only choose among buffers change no message. */
static gboolean
read_parameter(const char *key, Pick *pick, GError **error)
{
  const guint64 least_radix = pick->algorithm->takes == TAKES_RADIX ? 2 : 1;
  guint64 number = 0;
  gboolean read = TRUE;

  if (g_str_has_prefix(key, "k=") || g_str_has_prefix(key, "allgatherv_k=")) {
    read = read_number(key, least_radix, MAX_RADIX, &number, error);
    pick->radix = (int) number;
  } else if (g_str_has_prefix(key, "tree_type=")) {
    read = read_number(key, 0, MPICH_TREE_COUNT - 1, &number, error);
    pick->tree = (int) number;
  } else if (g_str_has_prefix(key, "chunk_size=")) {
    read = read_number(key, 0, G_MAXINT, &number, error);
    pick->segment = number;
  }
  return read;
}

static gboolean
read_leaf(const Reader *reader, const KeyTree *leaf, const Place *place)
{
  if (!place->has_call) {
    error_input(reader->error, "an algorithm needs a \"collective=\" above it");
    return fail_at(reader, leaf);
  }
  Pick pick = {find_algorithm(place->call, leaf->key, reader->error), .radix = 2};
  if (pick.algorithm == NULL)
    return fail_at(reader, leaf);
  for (guint i = 0; i < leaf->children->len; i++)
    if (!read_parameter(key_tree_child(leaf, i)->key, &pick, reader->error))
      return fail_at(reader, key_tree_child(leaf, i));

  g_autofree char *origin = g_strdup_printf("%s:%u", reader->path, leaf->line);
  rules_append_pick(reader->rules, place->call, &place->when, &pick, origin);
  return TRUE;
}

/* ---- Tests ---- */

gboolean
mpich_settles_early(const char *key)
{
  return g_str_has_prefix(key, "comm_") || g_str_has_prefix(key, "is_node_consecutive");
}

/* Whether MPICH can answer the test for the call. */
static gboolean
is_defined(Criterion test, CollForm call)
{
  const CollectiveInfo *info = collective_info(call.collective);
  const Fact size = mpich_library.file_size(call);
  const gboolean reduces_vector = info->reduces && size == FACT_BYTES;

  if (test.least == 0 && test.most == G_MAXUINT64)
    return TRUE;
  switch (test.fact) {
  case FACT_COMMUTATIVE:
    return info->reduces && size != FACT_NONE;
  case FACT_PREDEFINED:
    return reduces_vector;
  case FACT_IN_PLACE:
    return info->input == SIDE_PER_RANK && !info->reduces;
  case FACT_EQUAL_BLOCKS:
    return call.collective == COLL_REDUCE_SCATTER;
  case FACT_BYTES:
    return size == FACT_BYTES;
  case FACT_TOTAL_BYTES:
  case FACT_ELEMENTS:
  case FACT_ELEMENT_PER_HALVING_RANK:
    return size != FACT_NONE;
  default:
    return TRUE;
  }
}

static gboolean
enter_test(const char *key, Place *place, GError **error)
{
  Criterion test;

  if (g_str_has_prefix(key, COLLECTIVE_KEY)) {
    place->has_call = place->is_early = TRUE;
    return call_find(key + strlen(COLLECTIVE_KEY), &place->call) ||
           error_input(error, "unknown collective '%s'", key + strlen(COLLECTIVE_KEY));
  }
  if (strchr(key, '>') != NULL || !criterion_parse(key, &test) ||
      test.fact == FACT_ELEMENT_PER_RANK)
    return error_input(error, "'%s' is not one of MPICH's tests", key);
  if (place->has_call && !is_defined(test, place->call))
    return error_input(error, "MPICH cannot test '%s' for %s", key, call_name(place->call));

  if (test.fact == FACT_RANKS && !place->is_early && strchr(key, '=') == NULL)
    test.most++;
  if (test.fact == FACT_TOTAL_BYTES && mpich_library.file_size(place->call) == FACT_TOTAL_ELEMENTS)
    test.fact = FACT_TOTAL_ELEMENTS;
  place->is_inter |= test.fact == FACT_INTER && test.least == TRUE;
  criteria_add(&place->when, test);
  return TRUE;
}

/* The methods of intercommunicators are fixed, so their branches are not read. */
static gboolean
read_branches(const Reader *reader, const KeyTree *tree, Place place)
{
  for (guint i = 0; i < tree->children->len; i++) {
    const KeyTree *child = key_tree_child(tree, i);
    if (g_str_has_prefix(child->key, ALGORITHM_KEY))
      return read_leaf(reader, child, &place);

    place.is_early &= mpich_settles_early(child->key);
    Place within = place;
    const gboolean entered = enter_test(child->key, &within, reader->error) &&
                             (child->children->len > 0 ||
                              error_input(reader->error, "'%s' leads to no algorithm", child->key));
    if (!entered ? !fail_at(reader, child)
                 : !within.is_inter && !read_branches(reader, child, within))
      return FALSE;
  }
  return TRUE;
}

gboolean
mpich_file_read(const KeyTree *tree, const char *path, CollRules *rules, GError **error)
{
  if (tree->children->len == 0)
    return error_input(error, "%s:1: the file has no rules", path);
  return read_branches(&(Reader){path, rules, error}, tree, (Place){.is_early = TRUE});
}

char *
mpich_file_gaps(const KeyTree *tree)
{
  const char *first = NULL;
  int count = 0;

  for (int i = 0; i < 2 * COLL_COUNT; i++) {
    const char *name = call_name((CollForm){i % COLL_COUNT, i < COLL_COUNT});
    g_autofree char *key = g_strconcat(COLLECTIVE_KEY, name, NULL);
    if (key_tree_find(tree, key) == NULL && count++ == 0)
      first = name;
  }
  return count > 1 ? g_strdup_printf("%s and %d other calls", first, count - 1) : g_strdup(first);
}
