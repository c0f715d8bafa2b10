#include "sim/study/tuning/shard_file.h"

#include "sim/base/error.h"
#include "sim/base/text_file.h"
#include "sim/nbc_schedules/selection/mpich.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/study/results/differences.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"

#include <math.h>
#include <stdio.h>

#define FIRST_WORDS "{\n  \"tuning\":"
#define EXACT_LIMIT ((guint64) 1 << 62)

/* ---- Writing ---- */

static JsonObject *
add_pick(JsonArray *array, const Pick *pick)
{
  JsonObject *object = json_object_new();

  if (pick->algorithm != NULL)
    json_object_set_string_member(object, "algorithm", pick->algorithm->name);
  json_object_set_int_member(object, "radix", pick->radix);
  json_object_set_int_member(object, "tree", pick->tree);
  json_object_set_int_member(object, "segment", (gint64) pick->segment);
  json_array_add_object_element(array, object);
  return object;
}

static JsonObject *
result_to_json(const RaceResult *result)
{
  JsonObject *object = json_object_new();
  JsonArray *rungs = json_array_new(), *points = json_array_new();

  for (OpClass ops = 0; ops < OPS_COUNT; ops++)
    for (guint i = 0; i < result->ladders[ops]->len; i++) {
      const Rung *rung = &g_array_index(result->ladders[ops], Rung, i);
      JsonObject *entry = add_pick(rungs, &rung->pick);
      json_object_set_int_member(entry, "ops", ops);
      json_object_set_int_member(entry, "from", (gint64) rung->from);
    }
  for (guint i = 0; i < result->points->len; i++) {
    const TunedPoint *point = &g_array_index(result->points, TunedPoint, i);
    JsonObject *entry = add_pick(points, &point->pick);
    json_object_set_int_member(entry, "ranks", point->ranks);
    json_object_set_int_member(entry, "per_host", point->per_host);
    json_object_set_int_member(entry, "bytes", (gint64) point->bytes);
    json_object_set_double_member(entry, "default", point->by_default);
    json_object_set_double_member(entry, "tuned", point->tuned);
  }
  json_object_set_int_member(object, "task", result->task);
  json_object_set_string_member(object, "call", call_name(result->key.call));
  json_object_set_int_member(object, "hierarchy", result->key.hierarchy);
  json_object_set_int_member(object, "ranks", result->key.ranks);
  json_object_set_int_member(object, "per_host", result->key.per_host);
  json_object_set_array_member(object, "rungs", rungs);
  json_object_set_array_member(object, "points", points);
  return object;
}

JsonArray *
race_results_to_json(const GPtrArray *results)
{
  JsonArray *array = json_array_new();
  for (guint i = 0; i < results->len; i++)
    json_array_add_object_element(array, result_to_json(results->pdata[i]));
  return array;
}

char *
shard_file_text(const Tuning *tuning)
{
  g_autoptr(JsonObject) file = json_object_new();
  g_autofree char *base = tuning->base != NULL ? key_tree_to_json(tuning->base) : NULL;

  json_object_set_string_member(file, "tuning", tuning->id);
  json_object_set_string_member(file, "shard", tuning->shard);
  json_object_set_object_member(file, "given", json_object_ref(tuning->given));
  json_object_set_string_member(file, "library", tuning->library->name);
  json_object_set_string_member(file, "platform", tuning->platform);
  json_object_set_double_member(file, "margin", tuning->margin);
  json_object_set_int_member(file, "commutative", tuning->commutative);
  json_object_set_int_member(file, "tasks", tuning->tasks);
  if (base != NULL)
    json_object_set_string_member(file, "base", base);
  json_object_set_array_member(file, "races", race_results_to_json(tuning->results));
  return json_text_from_object(file, 2);
}

/* ---- Reading ---- */

typedef struct {
  JsonObject *object; /* may be NULL */
  gboolean *sound;    /* cleared by any member that is not what it should be */
} Entry;

static Entry
element(JsonArray *array, guint index, gboolean *sound)
{
  JsonNode *node = json_array_get_element(array, index);
  return (Entry){JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL, sound};
}

static double
number(Entry entry, const char *name, double most)
{
  const double value = member_number(entry.object, name);
  const gboolean fits = value >= 0 && value <= most;
  *entry.sound &= fits;
  return fits ? value : 0;
}

static Pick
read_pick(Entry entry, const Library *library, CollForm call)
{
  const char *name = member_string(entry.object, "algorithm");
  const Pick pick = {name != NULL ? library_find(library, call, name) : NULL,
                     (int) number(entry, "radix", G_MAXINT),
                     (int) number(entry, "tree", MPICH_TREE_COUNT - 1),
                     (gsize) number(entry, "segment", G_MAXINT)};
  *entry.sound &= name == NULL || pick.algorithm != NULL;
  return pick;
}

static RaceResult *
read_result(Entry entry, const Tuning *tuning)
{
  const char *name = member_string(entry.object, "call");
  JsonArray *rungs = member_array(entry.object, "rungs"),
            *points = member_array(entry.object, "points");
  CollForm call;

  if (name == NULL || !call_find(name, &call) || rungs == NULL || points == NULL)
    return NULL;
  RaceResult *result = race_result_new((RaceKey){
      call, (Hierarchy) number(entry, "hierarchy", HIERARCHY_NODE_ROOTS),
      (int) number(entry, "ranks", G_MAXINT / 4), (int) number(entry, "per_host", G_MAXINT)});
  result->task = (guint) number(entry, "task", tuning->tasks - 1.0);
  for (guint i = 0; i < json_array_get_length(rungs); i++) {
    const Entry each = element(rungs, i, entry.sound);
    const Rung rung = {(guint64) number(each, "from", EXACT_LIMIT),
                       read_pick(each, tuning->library, call)};
    g_array_append_val(result->ladders[(int) number(each, "ops", OPS_COUNT - 1)], rung);
  }
  for (guint i = 0; i < json_array_get_length(points); i++) {
    const Entry each = element(points, i, entry.sound);
    const TunedPoint point = {(int) number(each, "ranks", G_MAXINT),
                              (int) number(each, "per_host", G_MAXINT),
                              (guint64) number(each, "bytes", EXACT_LIMIT),
                              number(each, "default", INFINITY),
                              number(each, "tuned", INFINITY),
                              read_pick(each, tuning->library, call)};
    g_array_append_val(result->points, point);
  }
  *entry.sound &= result->ladders[OPS_USUAL]->len > 0;
  return result;
}

/* A result that the tuning has already is dropped. */
static void
insert_result(Tuning *tuning, RaceResult *result)
{
  guint at = tuning->results->len;

  for (guint i = at; i-- > 0;) {
    const RaceResult *other = tuning->results->pdata[i];
    if (other->task == result->task && call_equal(other->key.call, result->key.call)) {
      race_result_free(result);
      return;
    }
    at = other->task > result->task ? i : at;
  }
  g_ptr_array_insert(tuning->results, (int) at, result);
}

gboolean
race_results_from_json(Tuning *tuning, JsonArray *array)
{
  gboolean sound = array != NULL;

  for (guint i = 0; sound && i < json_array_get_length(array); i++) {
    g_autoptr(RaceResult) result = read_result(element(array, i, &sound), tuning);
    sound &= result != NULL;
    if (sound)
      insert_result(tuning, g_steal_pointer(&result));
  }
  return sound;
}

gboolean
is_shard_file(const char *path)
{
  char start[sizeof FIRST_WORDS] = "";
  FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;

  if (file == NULL)
    return FALSE;
  const gboolean is_long_enough = fread(start, sizeof start - 1, 1, file) == 1;
  fclose(file);
  return is_long_enough && g_str_equal(start, FIRST_WORDS);
}

gboolean
shard_file_check(const Tuning *tuning, const char *path, GError **error)
{
  g_autofree char *text = NULL;
  g_autoptr(JsonObject) file = is_shard_file(path) && g_file_get_contents(path, &text, NULL, NULL)
                                   ? json_text_parse(path, text, NULL)
                                   : NULL;
  const char *shard = member_string(file, "shard");

  if (shard == NULL || g_strcmp0(member_string(file, "tuning"), tuning->id) != 0 ||
      g_str_equal(shard, tuning->shard))
    return TRUE;
  return error_input(
      error,
      "%s holds shard %s of this tuning, not %s; give the same I/N as before, or remove the file",
      path, shard, tuning->shard);
}

static gboolean
read_heading(Tuning *tuning, JsonObject *file)
{
  const char *library = member_string(file, "library"), *base = member_string(file, "base");
  gboolean sound = TRUE;
  const Entry entry = {file, &sound};

  tuning->id = g_strdup(member_string(file, "tuning"));
  if (member_object(file, "given") != NULL)
    tuning->given = json_object_ref(member_object(file, "given"));
  tuning->library = library != NULL ? library_named(library) : NULL;
  tuning->platform = g_strdup(member_string(file, "platform"));
  tuning->margin = number(entry, "margin", 1);
  tuning->commutative = number(entry, "commutative", 1) > 0;
  tuning->tasks = (guint) number(entry, "tasks", G_MAXINT);
  tuning->base = base != NULL ? key_tree_parse(base, "base", NULL) : NULL;
  return sound && tuning->library != NULL && tuning->platform != NULL &&
         (base == NULL || tuning->base != NULL);
}

static gboolean
refuse_stranger(const Tuning *tuning, JsonObject *file, const char *path, const char *first,
                GError **error)
{
  JsonObject *given = member_object(file, "given");
  g_autofree char *differences =
      tuning->given != NULL && given != NULL ? lists_differences(given, tuning->given) : NULL;

  if (differences != NULL && *differences != '\0')
    return error_input(error, "%s is not a shard of the same tuning as %s: they differ in %s", path,
                       first, differences);
  return error_input(error,
                     "%s is not a shard of the same tuning as %s: all must have the same "
                     "options, settings, input files and version",
                     path, first);
}

static gboolean
add_shard(Tuning *tuning, const char *path, const char *first, GError **error)
{
  g_autofree char *text = text_file_read(path, RESULTS_FILE_LIMIT, error);
  g_autoptr(JsonObject) file = text != NULL ? json_text_parse(path, text, error) : NULL;
  const char *id = member_string(file, "tuning");

  if (file == NULL)
    return FALSE;
  if (id == NULL || (tuning->id != NULL && !g_str_equal(id, tuning->id)))
    return refuse_stranger(tuning, file, path, first, error);
  return ((tuning->id != NULL || read_heading(tuning, file)) &&
          race_results_from_json(tuning, member_array(file, "races"))) ||
         error_input(error, "%s is damaged", path);
}

Tuning *
shard_files_merge(char *const *paths, GError **error)
{
  g_autoptr(Tuning) tuning = tuning_new();
  guint done = 0;

  for (char *const *path = paths; *path != NULL; path++)
    if (!add_shard(tuning, *path, paths[0], error))
      return NULL;
  RaceResult **results = (RaceResult **) tuning->results->pdata;
  for (guint i = 0; i < tuning->results->len; i++)
    done += i == 0 || results[i]->task != results[i - 1]->task;
  if (done == tuning->tasks)
    return g_steal_pointer(&tuning);
  error_input(error, "a shard is missing: these have %u of the tuning's %u parts", done,
              tuning->tasks);
  return NULL;
}
