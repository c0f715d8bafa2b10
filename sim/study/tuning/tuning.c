#include "sim/study/tuning/tuning.h"

#include "sim/nbc_schedules/patterns/line.h"
#include "sim/nbc_schedules/selection/mpich.h"

RaceResult *
race_result_new(RaceKey key)
{
  RaceResult *result = g_new0(RaceResult, 1);

  result->key = key;
  for (OpClass ops = 0; ops < OPS_COUNT; ops++)
    result->ladders[ops] = g_array_new(FALSE, FALSE, sizeof(Rung));
  result->points = g_array_new(FALSE, FALSE, sizeof(TunedPoint));
  return result;
}

void
race_result_free(RaceResult *result)
{
  for (OpClass ops = 0; ops < OPS_COUNT; ops++)
    g_array_unref(result->ladders[ops]);
  g_array_unref(result->points);
  g_free(result);
}

gboolean
race_result_changes_anything(const RaceResult *result)
{
  for (OpClass ops = 0; ops < OPS_COUNT; ops++)
    for (guint i = 0; i < result->ladders[ops]->len; i++)
      if (g_array_index(result->ladders[ops], Rung, i).pick.algorithm != NULL)
        return TRUE;
  return FALSE;
}

Tuning *
tuning_new(void)
{
  Tuning *tuning = g_new0(Tuning, 1);
  tuning->results = g_ptr_array_new_with_free_func((GDestroyNotify) race_result_free);
  return tuning;
}

void
tuning_free(Tuning *tuning)
{
  g_clear_pointer(&tuning->base, key_tree_free);
  g_free(tuning->platform);
  g_free(tuning->id);
  g_clear_pointer(&tuning->given, json_object_unref);
  g_free(tuning->shard);
  g_ptr_array_unref(tuning->results);
  g_free(tuning);
}

gboolean
tuning_is_for_mpich(const Tuning *tuning)
{
  return tuning->library == &mpich_library;
}

gboolean
tuning_tells_apart(const Tuning *tuning, CollForm call, OpClass ops)
{
  const Fact size = tuning_size(tuning, call);

  if (ops == OPS_USUAL)
    return TRUE;
  if (!tuning_is_for_mpich(tuning) || !collective_info(call.collective)->reduces)
    return FALSE;
  return ops == OPS_COMMUTATIVE ? size == FACT_BYTES : size != FACT_NONE;
}

Fact
tuning_size(const Tuning *tuning, CollForm call)
{
  const Fact size = tuning->library->file_size(call);
  /* The ranks of these would not agree on the size, and so on the algorithm. */
  const gboolean is_per_rank =
      call.collective == COLL_ALLTOALLV || call.collective == COLL_ALLTOALLW;
  return size == FACT_ELEMENT_TIMES_RANKS || is_per_rank ? FACT_NONE : size;
}

gboolean
pick_equal(const Pick *one, const Pick *other)
{
  return one->algorithm == other->algorithm && one->radix == other->radix &&
         one->tree == other->tree && one->segment == other->segment;
}

char *
pick_describe(const Pick *pick)
{
  static const char *const trees[] = {"kary", "knomial_1", "knomial_2"};

  if (pick->algorithm == NULL)
    return g_strdup("default");
  GString *text = g_string_new(pick->algorithm->name);
  g_autofree char *segment = units_format_bytes(pick->segment);
  if (pick->algorithm->takes & TAKES_TREE)
    g_string_append_printf(text, ", %s", trees[pick->tree]);
  if (pick->algorithm->takes & TAKES_RADIX)
    g_string_append_printf(text, ", k=%d", pick->radix);
  if (pick->segment > 0)
    g_string_append_printf(text, ", %s", segment);
  return g_string_free(text, FALSE);
}

/* ---- Ranks ---- */

static const RaceResult *
result_for(const GPtrArray *family, int ranks)
{
  const RaceResult *below = NULL;
  gboolean has_above = FALSE;

  for (guint i = 0; i < family->len; i++) {
    const RaceResult *result = family->pdata[i];
    if (is_power_of_two(result->key.ranks) != is_power_of_two(ranks))
      continue;
    has_above |= result->key.ranks > ranks;
    if (result->key.ranks <= ranks && (below == NULL || result->key.ranks > below->key.ranks))
      below = result;
  }
  if (below == NULL || (!has_above && ranks >= 2 * below->key.ranks))
    return NULL;
  return race_result_changes_anything(below) ? below : NULL;
}

/* The next number of ranks at which the result may change, or G_MAXINT. */
static int
next_edge(const GPtrArray *family, int ranks)
{
  int edge = G_MAXINT;

  for (guint i = 0; i < family->len; i++) {
    const int raced = ((const RaceResult *) family->pdata[i])->key.ranks;
    if (2 * raced > ranks)
      edge = MIN(edge, raced > ranks ? raced : 2 * raced);
  }
  if (edge == G_MAXINT)
    return edge;
  return MIN(edge, is_power_of_two(ranks) ? ranks + 1 : 2 * largest_power(2, ranks));
}

GArray *
rank_ranges(const GPtrArray *results, RaceKey key)
{
  g_autoptr(GPtrArray) family = g_ptr_array_new();
  GArray *ranges = g_array_new(FALSE, FALSE, sizeof(RankRange));

  for (guint i = 0; i < results->len; i++) {
    const RaceKey *other = &((const RaceResult *) results->pdata[i])->key;
    if (call_equal(other->call, key.call) && other->hierarchy == key.hierarchy &&
        other->per_host == key.per_host)
      g_ptr_array_add(family, results->pdata[i]);
  }
  for (int ranks = 1; ranks < G_MAXINT; ranks = next_edge(family, ranks)) {
    const RankRange range = {ranks, result_for(family, ranks)};
    if (ranks == 1 || range.result != g_array_index(ranges, RankRange, ranges->len - 1).result)
      g_array_append_val(ranges, range);
  }
  return ranges;
}
