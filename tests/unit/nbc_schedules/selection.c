/* The catalogue, `auto`, and the topologies that they go by. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/topology.h"
#include "tests/support/suite.h"

static const char *
picked(const char *rules, Collective collective, int ranks, gsize bytes)
{
  Settings settings;
  settings_init(&settings);
  settings_set(&settings, "coll.select", rules, NULL);
  CollArgs args = coll_args_init(collective, 0, ranks, &settings);
  args.bytes = bytes;
  args.element = collective_info(collective)->reduces ? 4 : 1;
  return algorithm_auto(&args, &settings)->name;
}

static void
auto_switches_where_the_libraries_do(void)
{
  static const struct {
    const char *rules;
    Collective collective;
    int ranks;
    gsize last; /* the longest that `below` serves */
    const char *below, *above;
  } switches[] = {
      {"mpich", COLL_BCAST, 8, 12287, "binomial", "scatter-doubling-allgather"},
      {"mpich", COLL_BCAST, 8, 524287, "scatter-doubling-allgather", "scatter-ring-allgather"},
      {"mpich", COLL_BCAST, 9, 12287, "binomial", "scatter-ring-allgather"},
      {"mpich", COLL_REDUCE, 8, 2048, "binomial", "rabenseifner"},
      {"mpich", COLL_ALLREDUCE, 8, 2048, "recursive-doubling", "rabenseifner"},
      {"mpich", COLL_ALLREDUCE, 1024, 4095, "recursive-doubling", "rabenseifner"},
      {"mpich", COLL_REDUCE_SCATTER_BLOCK, 8, 262143, "recursive-halving", "pairwise"},
      {"mpich", COLL_ALLGATHER, 8, 65535, "recursive-doubling", "ring"},
      {"mpich", COLL_ALLGATHER, 10, 8191, "bruck", "ring"},
      {"mpich", COLL_ALLTOALL, 9, 2048, "bruck", "scattered"},
      {"mpich", COLL_ALLTOALL, 4, 32768, "scattered", "pairwise"},
      {"openmpi", COLL_ALLREDUCE, 8, 65535, "binomial-mixed", "rabenseifner"},
      {"openmpi", COLL_REDUCE, 8, 31, "binomial", "rabenseifner"},
      {"openmpi", COLL_REDUCE, 2, 65535, "binomial", "chain"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
    for (gsize more = 0; more <= 1; more++)
      CU_ASSERT_STRING_EQUAL(picked(switches[i].rules, switches[i].collective, switches[i].ranks,
                                    switches[i].last + more),
                             more ? switches[i].above : switches[i].below);
}

static void
a_choice_names_one_collective_or_all_that_have_the_name(void)
{
  g_autoptr(Catalogue) catalogue = catalogue_new();
  g_autoptr(GError) error = NULL;
  AlgorithmChoice choice = {0};

  CU_ASSERT(algorithm_choice_parse(&choice, catalogue, "Ring", NULL));
  CU_ASSERT(algorithm_choice_parse(&choice, catalogue, "allreduce=swing", NULL));
  CU_ASSERT(algorithm_choice_parse(&choice, catalogue, "ialltoall=auto", NULL));
  CU_ASSERT_PTR_EQUAL(choice.named[COLL_ALLGATHERV], &allgather_ring);
  CU_ASSERT_PTR_EQUAL(choice.named[COLL_ALLREDUCE], &allreduce_swing);
  CU_ASSERT_PTR_NULL(choice.named[COLL_ALLTOALL]);
  CU_ASSERT_FALSE_FATAL(algorithm_choice_parse(&choice, catalogue, "ibcast=binomal", &error));
  ASSERT_CONTAINS(error->message, "binomial");
}

static void
a_named_algorithm_never_falls_back(void)
{
  Settings settings;
  settings_init(&settings);
  g_autoptr(GError) error = NULL;
  const AlgorithmChoice choice = {.named[COLL_ALLREDUCE] = &allreduce_ring};
  CollArgs args = coll_args_init(COLL_ALLREDUCE, 0, 4, &settings);
  args.commutative = false;
  CU_ASSERT_PTR_NULL_FATAL(algorithm_choose(&choice, &args, &settings, &error));
  ASSERT_CONTAINS(error->message, "needs a commutative op");
}

static void
bad_rows_are_refused(void)
{
  g_autoptr(Catalogue) catalogue = catalogue_new();
  const struct {
    CollAlgorithm row;
    const char *message;
  } cases[] = {
      {{"ring", "iallgather", .build = allgather_ring.build}, "already has"},
      {{"a,b", "iallgather", .build = allgather_ring.build}, "letters, digits"},
      {{"all", "iallgather", .build = allgather_ring.build}, "cannot be named"},
      {{"mine", "iallgater", .build = allgather_ring.build}, "iallgather"},
      {{"mine", .build = allgather_ring.build}, "names no .collectives"},
      {{"mine", .collectives = "iallgather"}, "has no .build"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    CU_ASSERT_FALSE_FATAL(catalogue_add(catalogue, &cases[i].row, &error));
    ASSERT_CONTAINS(error->message, cases[i].message);
  }
}

static void
only_a_box_of_hosts_is_a_torus(void)
{
  const int hosts[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const Layout torus = {12, hosts, .dimensions = 2, .sides = {4, 3}};
  const CollTopology *rows = topology_acquire(&torus, 8, NULL);
  const CollTopology *again = topology_acquire(&torus, 8, NULL);
  const CollTopology *column = topology_acquire(&torus, 3, (int[]){9, 1, 5});
  const CollTopology *ragged = topology_acquire(&torus, 6, NULL);

  CU_ASSERT_PTR_EQUAL(rows, again);
  CU_ASSERT(rows->dimensions == 2 && rows->sides[0] == 4 && rows->sides[1] == 2);
  CU_ASSERT(column->dimensions == 1 && column->sides[0] == 3);
  ASSERT_INT(column->position_of_rank[0], 2);
  ASSERT_INT(ragged->dimensions, 0);
  topology_release(rows);
  topology_release(again);
  topology_release(column);
  topology_release(ragged);
}

TEST_MAIN(TEST(auto_switches_where_the_libraries_do),
          TEST(a_choice_names_one_collective_or_all_that_have_the_name),
          TEST(a_named_algorithm_never_falls_back), TEST(bad_rows_are_refused),
          TEST(only_a_box_of_hosts_is_a_torus))
