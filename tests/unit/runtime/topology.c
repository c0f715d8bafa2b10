#include "sim/runtime/topology.h"
#include "tests/support/suite.h"

#include <mpi.h>

static void
assert_ints(const int *actual, const int *expected, int count)
{
  for (int i = 0; i < count; i++)
    ASSERT_INT(actual[i], expected[i]);
}

static void
neighbours_go_down_then_up_in_each_dimension(void)
{
  g_autoptr(Topology) corner = topology_new_cartesian(3, 2, (int[]){3, 4}, (int[]){0, 1});

  ASSERT_INT(corner->in.count, 4);
  assert_ints(corner->in.ranks, (int[]){MPI_PROC_NULL, 7, 2, 0}, 4);
  assert_ints(corner->out.ranks, corner->in.ranks, 4);
}

static void
coordinates_are_row_major_and_wrap_where_periodic(void)
{
  const Grid grid = {3, (int[]){2, 3, 4}, (int[]){0, 1, 1}};
  int coordinates[3];

  grid_coordinates(&grid, 21, coordinates);
  assert_ints(coordinates, (int[]){1, 2, 1}, 3);
  ASSERT_INT(grid_rank(&grid, (int[]){1, -1, 9}), 21);
  ASSERT_INT(grid_rank(&grid, (int[]){2, 0, 0}), MPI_PROC_NULL);
  ASSERT_INT(grid_shift(&grid, 21, 2, G_MAXINT), 20);
}

static void
a_graph_gives_each_node_its_slice(void)
{
  g_autoptr(Topology) last =
      topology_new_graph(3, 4, (int[]){2, 3, 4, 6}, (int[]){1, 3, 0, 3, 0, 2});

  ASSERT_INT(last->in.count, 2);
  assert_ints(last->in.ranks, (int[]){0, 2}, 2);
  ASSERT_INT(graph_neighbours(&last->graph, 0).count, 2);
}

static void
balanced_sides_beat_the_greedy_choice(void)
{
  static const struct {
    int nodes, dimensions, sides[5];
  } cases[] = {
      {6, 2, {3, 2}},
      {98784, 5, {14, 14, 9, 8, 7}},
      {5040, 3, {21, 16, 15}},
      {10800, 3, {27, 20, 20}},
      {7, 2, {7, 1}},
      {72, 2, {9, 8}},
      {1, 3, {1, 1, 1}},
      {432, 3, {9, 8, 6}},
      {1 << 20, 3, {128, 128, 64}},
      {176, 4, {11, 4, 2, 2}},
      {G_MAXINT, 2, {G_MAXINT, 1}},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    int sides[5];
    grid_balance(cases[i].nodes, cases[i].dimensions, sides);
    assert_ints(sides, cases[i].sides, cases[i].dimensions);
  }
}

static void
three_balanced_sides_have_the_least_gap(void)
{
  for (int nodes = 1; nodes <= 1000; nodes++) {
    int least = nodes;
    for (int c = 1; c * c * c <= nodes; c++)
      for (int b = c; c * b * b <= nodes; b++)
        if (nodes % (b * c) == 0)
          least = MIN(least, nodes / (b * c) - c);

    int sides[3];
    grid_balance(nodes, 3, sides);
    ASSERT_INT(sides[0] * sides[1] * sides[2], nodes);
    ASSERT_INT(sides[0] - sides[2], least);
  }
}

static void
many_dimensions_are_prime_factors_and_ones(void)
{
  int sides[40];

  grid_balance(2095133040, 40, sides); /* the int with the most divisors: 2^4 3^4 5 7 11 13 17 19 */
  assert_ints(sides, (int[]){19, 17, 13, 11, 7, 5, 3, 3, 3, 3, 2, 2, 2, 2, 1}, 15);
  ASSERT_INT(sides[39], 1);
}

TEST_MAIN(TEST(neighbours_go_down_then_up_in_each_dimension),
          TEST(coordinates_are_row_major_and_wrap_where_periodic),
          TEST(a_graph_gives_each_node_its_slice), TEST(balanced_sides_beat_the_greedy_choice),
          TEST(three_balanced_sides_have_the_least_gap),
          TEST(many_dimensions_are_prime_factors_and_ones))
