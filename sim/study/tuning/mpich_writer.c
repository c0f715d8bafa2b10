#include "sim/study/tuning/mpich_writer.h"

#include "sim/nbc_schedules/selection/mpich.h"
#include "sim/nbc_schedules/selection/mpich_file.h"

#include <string.h>

#define INTRA "comm_type=intra"
#define INTER "comm_type=inter"
#define ANY_RANKS "comm_size=any"

/* The other calls have one algorithm for both kinds of communicator, or none for this. */
static const struct {
  const char *calls, *ladder;
} intercomm_defaults[] = {
    {"barrier", "bcast"},
    {"ibarrier", "sched_bcast"},
    {"bcast", "remote_send_local_bcast"},
    {"ibcast", "sched_flat"},
    {"gather", "local_gather_remote_send 2K:linear"},
    {"igather", "sched_short 2K:sched_long"},
    {"scatter", "remote_send_local_scatter 2K:linear"},
    {"iscatter", "sched_remote_send_local_scatter 2K:sched_linear"},
    {"allgather", "local_gather_remote_bcast"},
    {"iallgather", "sched_local_gather_remote_bcast"},
    {"allgatherv", "remote_gather_local_bcast"},
    {"iallgatherv", "sched_remote_gather_local_bcast"},
    {"alltoall alltoallv alltoallw", "pairwise_exchange"},
    {"ialltoall ialltoallv ialltoallw", "sched_pairwise_exchange"},
    {"reduce", "local_reduce_remote_send"},
    {"ireduce", "sched_local_reduce_remote_send"},
    {"allreduce", "reduce_exchange_bcast"},
    {"iallreduce", "sched_remote_reduce_local_bcast"},
    {"reduce_scatter reduce_scatter_block", "remote_reduce_local_scatter"},
    {"ireduce_scatter ireduce_scatter_block", "sched_remote_reduce_local_scatterv"},
};

/* The branch for sizes below `end`, or with 0 for all that are left. */
static KeyTree *
size_branch(KeyTree *tree, CollForm call, guint64 end)
{
  const char *name =
      mpich_library.file_size(call) == FACT_BYTES ? "avg_msg_size" : "total_msg_size";
  return end > 0 ? key_tree_branch(tree, "%s<%" G_GUINT64_FORMAT, name, end)
                 : key_tree_branch(tree, "%s=any", name);
}

KeyTree *
mpich_tree_branch(const KeyTree *tree, CollForm call)
{
  g_autofree char *key = g_strconcat("collective=", call_name(call), NULL);
  return key_tree_find(tree, key);
}

/* ---- The defaults ---- */

static void
add_default_ladder(KeyTree *tree, CollForm call, const char *ladder, gboolean is_inter)
{
  g_autoptr(GArray) steps = ladder_parse(ladder);

  for (guint i = 0; i < steps->len; i++) {
    const LadderStep *step = &g_array_index(steps, LadderStep, i);
    g_autofree char *key = mpich_algorithm_key(call, step->name, is_inter);
    key_tree_branch(steps->len > 1 ? size_branch(tree, call, step->to + 1) : tree, "%s", key);
  }
}

static void
add_defaults(KeyTree *tree, CollForm call)
{
  const char *inter = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(intercomm_defaults); i++)
    if (calls_include(intercomm_defaults[i].calls, call))
      inter = intercomm_defaults[i].ladder;
  for (const LibraryRule *rule = mpich_library.defaults; rule->calls != NULL; rule++) {
    if (!calls_include(rule->calls, call))
      continue;
    g_auto(GStrv) tests = g_strsplit(rule->tests, " ", 0);
    KeyTree *branch = inter != NULL ? key_tree_branch(tree, INTRA) : tree;
    for (char **test = tests; *test != NULL; test++)
      branch = key_tree_branch(branch, "%s", *test);
    /* Later versions refuse the name of 4.0.2's barrier. MPI_Ibarrier sends the same messages. */
    add_default_ladder(branch, call, calls_include("barrier", call) ? "nb" : rule->ladder, FALSE);
  }
  if (inter != NULL)
    add_default_ladder(key_tree_branch(tree, INTER), call, inter, TRUE);
}

/* Below our tests, MPICH would no longer settle a comm_size<N early, and would read it as <=. */
static void
copy_branches(KeyTree *to, const KeyTree *from, gboolean was_early)
{
  static const char strict[] = "comm_size<";

  for (guint i = 0; i < from->children->len; i++) {
    const KeyTree *child = key_tree_child(from, i);
    guint64 bound = 0;
    was_early &= mpich_settles_early(child->key);
    const gboolean is_strict =
        was_early && g_str_has_prefix(child->key, strict) &&
        g_ascii_string_to_unsigned(child->key + strlen(strict), 10, 1, G_MAXINT, &bound, NULL);
    copy_branches(is_strict ? key_tree_branch(to, "comm_size<=%d", (int) bound - 1)
                            : key_tree_branch(to, "%s", child->key),
                  child, was_early);
  }
}

/* ---- The results ---- */

typedef struct {
  const GPtrArray *results;
  CollForm call;
  const KeyTree *by_default;
} Writer;

static void
add_pick(const Writer *writer, KeyTree *tree, const Pick *pick)
{
  if (pick->algorithm == NULL) {
    copy_branches(tree, writer->by_default, TRUE);
    return;
  }
  const unsigned takes = pick->algorithm->takes;
  g_autofree char *key = mpich_algorithm_key(writer->call, pick->algorithm->name, FALSE);
  KeyTree *leaf = key_tree_branch(tree, "%s", key);

  /* MPICH leaves a parameter that the file does not give uninitialised. */
  if (takes & TAKES_TREE)
    key_tree_branch(leaf, "tree_type=%d", pick->tree);
  if (takes & TAKES_RADIX)
    key_tree_branch(leaf, "k=%d", pick->radix);
  if (takes & TAKES_SEGMENT)
    key_tree_branch(leaf, "chunk_size=%zu", pick->segment);
  if ((takes & TAKES_SEGMENT) && collective_info(writer->call.collective)->reduces)
    key_tree_branch(leaf, "buffer_per_child=1");
}

/* MPICH's thresholds are ints. */
static void
add_ladder(const Writer *writer, KeyTree *tree, const GArray *ladder)
{
  guint count = 0;
  while (count < ladder->len && g_array_index(ladder, Rung, count).from <= G_MAXINT)
    count++;
  for (guint i = 0; i < count; i++) {
    const Rung *rung = &g_array_index(ladder, Rung, i);
    const guint64 end = i + 1 < count ? rung[1].from : 0;
    add_pick(writer, count > 1 ? size_branch(tree, writer->call, end) : tree, &rung->pick);
  }
}

static void
add_result(const Writer *writer, KeyTree *tree, const RaceResult *result)
{
  static const Pick by_default = {0};

  if (result == NULL) {
    add_pick(writer, tree, &by_default);
    return;
  }
  if (collective_info(writer->call.collective)->input == SIDE_PER_RANK &&
      !collective_info(writer->call.collective)->reduces) {
    add_pick(writer, key_tree_branch(tree, "is_sendbuf_inplace=yes"), &by_default);
    tree = key_tree_branch(tree, "is_sendbuf_inplace=no");
  }
  if (result->ladders[OPS_ORDERED]->len > 0) {
    add_ladder(writer, key_tree_branch(tree, "is_commutative=no"), result->ladders[OPS_ORDERED]);
    tree = key_tree_branch(tree, "is_commutative=yes");
  }
  if (result->ladders[OPS_COMMUTATIVE]->len > 0) {
    add_ladder(writer, key_tree_branch(tree, "is_op_built_in=no"),
               result->ladders[OPS_COMMUTATIVE]);
    add_ladder(writer, key_tree_branch(tree, "count<pow2"), result->ladders[OPS_COMMUTATIVE]);
    tree = key_tree_branch(tree, "count=any");
  }
  add_ladder(writer, tree, result->ladders[OPS_USUAL]);
}

static void
add_ranks(const Writer *writer, KeyTree *tree, Hierarchy hierarchy, int per_host)
{
  g_autoptr(GArray) ranges =
      rank_ranges(writer->results, (RaceKey){writer->call, hierarchy, .per_host = per_host});

  for (guint i = 0; i < ranges->len; i++) {
    const RankRange *range = &g_array_index(ranges, RankRange, i);
    KeyTree *branch = i + 1 < ranges->len
                          ? key_tree_branch(tree, "comm_size<=%d", range[1].from - 1)
                      : i > 0 ? key_tree_branch(tree, ANY_RANKS)
                              : tree;
    add_result(writer, branch, range->result);
  }
}

/* The least number of ranks per host above `previous` that the call was raced with, or 0. */
static int
next_per_host(const Writer *writer, int previous)
{
  int next = 0;

  for (guint i = 0; i < writer->results->len; i++) {
    const RaceKey *key = &((const RaceResult *) writer->results->pdata[i])->key;
    if (call_equal(key->call, writer->call) && key->per_host > previous &&
        (next == 0 || key->per_host < next))
      next = key->per_host;
  }
  return next;
}

/* The hosts' leaders are ranks with a host each, so without races of their own they take those. */
static void
add_hierarchies(const Writer *writer, KeyTree *tree)
{
  const gboolean has_parents = next_per_host(writer, 0) > 0;

  add_ranks(writer, key_tree_branch(tree, "comm_hierarchy=flat"), HIERARCHY_FLAT, 0);
  for (const LibraryRule *rule = mpich_library.above_file; rule->calls != NULL; rule++)
    if (calls_include(rule->calls, writer->call) && tree->children->len == 1)
      add_ranks(writer, key_tree_branch(tree, "comm_hierarchy=node_roots"),
                has_parents ? HIERARCHY_NODE_ROOTS : HIERARCHY_FLAT, 0);
  if (has_parents) {
    KeyTree *parent = key_tree_branch(tree, "comm_hierarchy=parent");
    for (int per_host = 0; (per_host = next_per_host(writer, per_host)) > 0;)
      add_ranks(writer, key_tree_branch(parent, "comm_avg_ppn<=%d", per_host), HIERARCHY_PARENT,
                per_host);
    add_result(writer, key_tree_branch(parent, ANY_RANKS), NULL);
  }
  add_result(writer, key_tree_branch(tree, "comm_hierarchy=any"), NULL);
}

static gboolean
is_changed(const GPtrArray *results, CollForm call)
{
  for (guint i = 0; i < results->len; i++) {
    const RaceResult *result = results->pdata[i];
    if (call_equal(result->key.call, call) && race_result_changes_anything(result))
      return TRUE;
  }
  return FALSE;
}

static void
replace_branch(KeyTree *branch, const GPtrArray *results, CollForm call)
{
  g_autoptr(KeyTree) old = key_tree_new(NULL);
  GPtrArray *none = old->children;

  old->children = branch->children;
  branch->children = none;
  const KeyTree *intra = key_tree_find(old, INTRA), *inter = key_tree_find(old, INTER);
  add_hierarchies(&(Writer){results, call, intra != NULL ? intra : old},
                  key_tree_branch(branch, INTRA));
  copy_branches(key_tree_branch(branch, INTER), inter != NULL ? inter : old, TRUE);
}

KeyTree *
mpich_tree_new(const Tuning *tuning, const GPtrArray *results)
{
  KeyTree *tree = key_tree_new(NULL);

  if (tuning->base != NULL)
    copy_branches(tree, tuning->base, FALSE);
  for (int i = 0; i < 2 * COLL_COUNT; i++) {
    const CollForm call = {i / 2, i % 2 == 0};
    if (tuning->base == NULL)
      add_defaults(key_tree_branch(tree, "collective=%s", call_name(call)), call);
    if (is_changed(results, call) && mpich_tree_branch(tree, call) != NULL)
      replace_branch(mpich_tree_branch(tree, call), results, call);
  }
  return tree;
}
