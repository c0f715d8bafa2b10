#include "sim/base/id_map.h"
#include "sim/check/order/clock.h"
#include "sim/check/order/intervals.h"
#include "tests/support/suite.h"

#define CLOCKS 6
#define RANKS 200
#define INTERVALS 400

static void
expect_ticks(const Clock *clock, const Tick *ticks)
{
  gboolean agrees = TRUE;

  for (int rank = 0; rank < RANKS; rank++)
    agrees &= (ticks[rank] == 0 || clock_knows(clock, (Stamp){rank, ticks[rank]})) &&
              !clock_knows(clock, (Stamp){rank, ticks[rank] + 1});
  CU_ASSERT(agrees);
}

static void
shared_clocks_behave_like_plain_arrays(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  static Tick plain[CLOCKS][RANKS];
  Clock *clocks[CLOCKS] = {NULL};

  for (Tick step = 1; step < 4000; step++) {
    const int a = g_rand_int_range(random, 0, CLOCKS), b = g_rand_int_range(random, 0, CLOCKS);
    const int rank = g_rand_int_range(random, 0, RANKS), action = g_rand_int_range(random, 0, 8);
    if (action == 0)
      clock_meet(&clocks[a], clocks[b]);
    else if (action < 5)
      clock_join(&clocks[a], clocks[b]);
    else
      clock_learn(&clocks[a], &(Moment){{rank, plain[a][rank] = step}, NULL});
    for (int i = 0; action < 5 && i < RANKS; i++)
      plain[a][i] = action == 0 ? MIN(plain[a][i], plain[b][i]) : MAX(plain[a][i], plain[b][i]);
    for (int i = 0; i < CLOCKS; i++)
      expect_ticks(clocks[i], plain[i]);
  }
  for (int i = 0; i < CLOCKS; i++)
    clock_unref(clocks[i]);
}

static void
intervals_find_what_a_search_finds(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  static Interval all[INTERVALS];
  IntervalSet set = {0};

  for (int step = 0; step < 5000; step++) {
    const int index = g_rand_int_range(random, 0, INTERVALS);
    const guintptr start = g_rand_int_range(random, 1, 3000),
                   end = start + g_rand_int_range(random, 1, 60);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    guint expected = 0;

    if (all[index].end != 0) {
      intervals_remove(&set, &all[index]);
      all[index].end = 0;
    } else {
      all[index] =
          (Interval){.start = 3000 - start, .end = 3000 - start + (end - start), .label = index};
      intervals_add(&set, &all[index], NULL);
    }
    for (int i = 0; i < INTERVALS; i++)
      expected += all[i].start < end && all[i].end > start;
    intervals_collect(&set, start, end, found);
    ASSERT_INT(found->len, expected);
  }
}

static void
a_gathering_knows_every_moment_given(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  static Tick plain[RANKS];
  Gathering gathering = {0};

  for (Tick step = 1; step < 1000; step++) {
    const int rank = g_rand_int_range(random, 0, 10) * 19;
    gathering_add(&gathering, &(Moment){{rank, plain[rank] = step}, NULL});
    if (g_rand_int_range(random, 0, 20) == 0)
      expect_ticks(gathering_clock(&gathering), plain);
  }
  gathering_clear(&gathering);
}

static void
an_id_map_behaves_like_a_plain_array(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(9);

  for (int ids = 3; ids < RANKS; ids *= 2) {
    gpointer plain[RANKS] = {NULL};
    IdMap map = {0};
    guint listed = 0, expected = 0;
    for (int step = 1; step < 3000; step++) {
      const int id = g_rand_int_range(random, 0, ids);
      CU_ASSERT(id_map_find(&map, id - 1) == plain[id]);
      if (g_rand_boolean(random))
        id_map_set(&map, id - 1, plain[id] = GINT_TO_POINTER(step));
      else
        CU_ASSERT(id_map_take(&map, id - 1) == g_steal_pointer(&plain[id]));
    }
    for (guint i = 0; id_map_next(&map, &i) != NULL;)
      listed++;
    for (int id = 0; id < ids; id++)
      expected += plain[id] != NULL;
    ASSERT_INT(listed, expected);
    id_map_clear(&map, NULL);
  }
}

TEST_MAIN(TEST(a_gathering_knows_every_moment_given), TEST(an_id_map_behaves_like_a_plain_array),
          TEST(shared_clocks_behave_like_plain_arrays), TEST(intervals_find_what_a_search_finds))
