/* The shapes of the trees that MPICH has, against its own drawings and rules. */
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/collective.h"
#include "sim/nbc_schedules/patterns/tree.h"
#include "sim/nbc_schedules/topology.h"
#include "tests/support/suite.h"

#define RANKS 60

static CollArgs
call_on(const Layout *layout, int ranks, int radix)
{
  Settings settings;
  settings_init(&settings);
  CollArgs args = coll_args_init(COLL_BCAST, 0, ranks, &settings);
  args.radix = radix;
  args.topology = topology_acquire(layout, ranks, NULL);
  return args;
}

/* Each rank's parent, with "-" for the root's. */
static void
assert_parents(CollArgs args, TreeShape shape, int root, const char *expected)
{
  g_autoptr(GString) parents = g_string_new(NULL);
  for (args.rank = 0; args.rank < args.size; args.rank++) {
    g_auto(Tree) tree = tree_new(&args, shape, root);
    if (tree.parent == TREE_NO_PARENT)
      g_string_append(parents, " -");
    else
      g_string_append_printf(parents, " %d", tree.parent);
  }
  CU_ASSERT_STRING_EQUAL(parents->str + 1, expected);
  topology_release(args.topology);
}

static void
a_preorder_tree_numbers_its_largest_subtree_first(void)
{
  assert_parents(call_on(NULL, 8, 2), TREE_KNOMIAL_PREORDER, 0, "- 0 1 2 1 0 5 0");
  assert_parents(call_on(NULL, 9, 3), TREE_KNOMIAL_PREORDER, 0, "- 0 1 1 0 4 4 0 0");
  assert_parents(call_on(NULL, 5, 2), TREE_KNOMIAL_PREORDER, 1, "2 - 1 2 3");
}

/* Three groups of two hosts. The fuller host leads each group, and the root leads its own. */
static void
the_root_and_then_the_fullest_hosts_lead(void)
{
  const int host_of_rank[] = {0, 0, 1, 2, 3, 3, 4, 5}, group_of_host[] = {0, 0, 1, 1, 2, 2};
  const Layout layout = {6, host_of_rank, .group_of_host = group_of_host};
  assert_parents(call_on(&layout, 8, 2), TREE_TOPOLOGY_AWARE, 1, "1 - 1 4 1 4 1 6");
  assert_parents(call_on(&layout, 8, 2), TREE_TOPOLOGY_AWARE, 7, "7 0 0 4 7 4 7 -");
  /* The groups are a chain: the last, then the two of three ranks. */
  assert_parents(call_on(&layout, 8, 3), TREE_TOPOLOGY_AWARE_K, 7, "4 0 0 4 7 4 7 -");
}

/* A message takes 2 us on a host and one can leave every 0.2, so the root's first child can first
 * deliver at 4 us, as can the root's eleventh message. */
static void
a_wave_hands_over_when_a_child_is_sooner(void)
{
  const int host_of_rank[14] = {0};
  const Layout layout = {1, .host_of_rank = host_of_rank};
  assert_parents(call_on(&layout, 14, 2), TREE_TOPOLOGY_WAVE, 0, "- 0 0 0 0 0 0 0 0 0 0 0 1 0");
}

typedef struct {
  int between_hosts, between_groups, most_children;
} Edges;

static Edges
count_edges(CollArgs args, const Layout *layout, TreeShape shape, int root)
{
  Edges edges = {0};
  for (args.rank = 0; args.rank < args.size; args.rank++) {
    g_auto(Tree) tree = tree_new(&args, shape, root);
    const int host = layout->host_of_rank[args.rank];
    for (int i = 0; i < tree_child_count(&tree); i++) {
      const int other = layout->host_of_rank[tree_child(&tree, i).rank];
      edges.between_hosts += other != host;
      edges.between_groups += layout->group_of_host[other] != layout->group_of_host[host];
    }
    edges.most_children = MAX(edges.most_children, tree_child_count(&tree));
  }
  return edges;
}

/* Ranks are dealt round 15 hosts, and those round 5 groups. All roots share one topology. */
static void
one_edge_enters_each_host_and_group(void)
{
  int host_of_rank[RANKS], group_of_host[RANKS];
  for (int i = 0; i < RANKS; i++) {
    host_of_rank[i] = i % 15;
    group_of_host[i] = i % 5;
  }
  const Layout layout = {15, host_of_rank, .group_of_host = group_of_host};
  const CollArgs args = call_on(&layout, RANKS, 3);

  for (int root = 0; root < RANKS; root += 7) {
    ASSERT_INT(count_edges(args, &layout, TREE_TOPOLOGY_AWARE, root).most_children, 3 + 2 + 3);
    ASSERT_INT(count_edges(args, &layout, TREE_TOPOLOGY_AWARE_K, root).most_children, 3);
    for (TreeShape shape = TREE_TOPOLOGY_AWARE; shape <= TREE_TOPOLOGY_AWARE_K; shape++) {
      const Edges edges = count_edges(args, &layout, shape, root);
      ASSERT_INT(edges.between_hosts, 14);
      ASSERT_INT(edges.between_groups, 4);
    }
  }
  topology_release(args.topology);
}

TEST_MAIN(TEST(a_preorder_tree_numbers_its_largest_subtree_first),
          TEST(the_root_and_then_the_fullest_hosts_lead),
          TEST(a_wave_hands_over_when_a_child_is_sooner), TEST(one_edge_enters_each_host_and_group))
