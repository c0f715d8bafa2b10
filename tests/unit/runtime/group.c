#include "sim/runtime/group.h"
#include "tests/support/suite.h"

#include <mpi.h>

enum {
  WORLD = 24
};

#define GROUP(...)                                                                                 \
  group_new((int[]){__VA_ARGS__}, (int) (sizeof((int[]){__VA_ARGS__}) / sizeof(int)))

/* Equal groups are one object. Takes over both references. */
static void
assert_same(Group *actual, Group *expected)
{
  CU_ASSERT_PTR_EQUAL(actual, expected);
  group_unref(actual);
  group_unref(expected);
}

static void
a_huge_strided_group_translates_both_ways(void)
{
  g_autoptr(Group) world = group_new_strided(0, 1, 1 << 30);
  g_autoptr(Group) odd_downwards = group_include_strided(world, (1 << 30) - 1, -2, 1 << 29);

  ASSERT_INT(group_world_rank(odd_downwards, (1 << 29) - 1), 1);
  ASSERT_INT(group_rank_of(odd_downwards, (1 << 30) - 5), 2);
  ASSERT_INT(group_rank_of(odd_downwards, 2), GROUP_ABSENT);
  CU_ASSERT_TRUE(group_is_subset(odd_downwards, world));
  CU_ASSERT_FALSE(group_is_subset(world, odd_downwards));
}

static void
equal_groups_are_shared_however_they_are_made(void)
{
  g_autoptr(Group) world = group_new_strided(0, 1, 8);

  assert_same(GROUP(7, 4, 1), group_new_strided(7, -3, 3));
  assert_same(GROUP(5), group_new_strided(5, 9, 1));
  assert_same(group_new(NULL, 0), group_new_strided(3, 2, 0));
  assert_same(GROUP(0, 1, 3, 4, 6, 7), group_exclude(world, (int[]){5, 2}, 2));
}

static void
set_operations_keep_the_first_groups_order(void)
{
  g_autoptr(Group) a = GROUP(4, 0, 9, 2);
  g_autoptr(Group) b = GROUP(2, 7, 4, 1);

  assert_same(group_union(a, b), GROUP(4, 0, 9, 2, 7, 1));
  assert_same(group_intersection(a, b), GROUP(4, 2));
  assert_same(group_intersection(b, a), GROUP(2, 4));
  assert_same(group_difference(a, b), GROUP(0, 9));
}

static void
comparison_tells_order_from_membership(void)
{
  g_autoptr(Group) a = GROUP(0, 1, 2);
  g_autoptr(Group) shuffled = GROUP(1, 0, 2);
  g_autoptr(Group) other = GROUP(0, 1, 3);

  ASSERT_INT(group_compare(a, a), MPI_IDENT);
  ASSERT_INT(group_compare(a, shuffled), MPI_SIMILAR);
  ASSERT_INT(group_compare(a, other), MPI_UNEQUAL);
}

/* Half are strided. `mask` gets a bit for each member. */
static Group *
random_group(GRand *random, guint32 *mask)
{
  const int stride = g_rand_boolean(random) ? g_rand_int_range(random, -4, 5) : 0;
  int members[WORLD];
  int size = 0;

  *mask = 0;
  for (int next = g_rand_int_range(random, 0, WORLD), left = g_rand_int_range(random, 0, WORLD);
       left > 0 && next >= 0 && next < WORLD; left--) {
    if ((*mask & 1U << next) == 0)
      members[size++] = next;
    *mask |= 1U << next;
    next = stride != 0 ? next + stride : g_rand_int_range(random, 0, WORLD);
  }
  return group_new(members, size);
}

static guint32
mask_of(Group *taken)
{
  g_autoptr(Group) group = taken;
  guint32 mask = 0;

  for (int world_rank = 0; world_rank < WORLD; world_rank++) {
    const int rank = group_rank_of(group, world_rank);
    if (rank != GROUP_ABSENT) {
      ASSERT_INT(group_world_rank(group, rank), world_rank);
      mask |= 1U << world_rank;
    }
  }
  return mask;
}

static void
random_groups_behave_as_sets_of_bits(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int round = 0; round < 3000; round++) {
    guint32 in_a, in_b;
    g_autoptr(Group) a = random_group(random, &in_a);
    g_autoptr(Group) b = random_group(random, &in_b);

    ASSERT_INT(mask_of(group_union(a, b)), in_a | in_b);
    ASSERT_INT(mask_of(group_intersection(a, b)), in_a & in_b);
    ASSERT_INT(mask_of(group_difference(a, b)), in_a & ~in_b);
    ASSERT_INT(group_is_subset(a, b), (in_a & ~in_b) == 0);
  }
}

TEST_MAIN(TEST(a_huge_strided_group_translates_both_ways),
          TEST(equal_groups_are_shared_however_they_are_made),
          TEST(set_operations_keep_the_first_groups_order),
          TEST(comparison_tells_order_from_membership), TEST(random_groups_behave_as_sets_of_bits))
