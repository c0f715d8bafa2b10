#include "sim/hosts/bandwidth.h"
#include "tests/support/suite.h"

/* A byte a picosecond. */
#define RATE 1e12
#define LONG 1000000

static void
work_takes_only_what_is_left_while_it_runs(void)
{
  Bandwidth *bandwidth = bandwidth_new(RATE, 4);

  /* Each wants two thirds of the rate. Work that is charged far ahead holds up nothing before it.
   */
  ASSERT_INT(bandwidth_take(bandwidth, 0, 10 * LONG, LONG, 1.5 * LONG), 1.5 * LONG);
  ASSERT_INT(bandwidth_take(bandwidth, 0, 0, LONG, 1.5 * LONG), 1.5 * LONG);
  ASSERT_INT(bandwidth_take(bandwidth, 0, 0, LONG, 1.5 * LONG), 1.5 * LONG + 0.75 * LONG);
  /* With nothing left, short work still has its quarter. */
  ASSERT_INT(bandwidth_take(bandwidth, 0, 0, 1000, 1500), 4000);
  bandwidth_free(bandwidth);
}

static void
random_work_never_passes_the_rate_nor_leaves_it_idle(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Bandwidth *bandwidth = bandwidth_new(RATE, 8);
  Time total = 0, last_end = 0;

  for (Time now = 0; now < 500; now++) {
    const Time bytes = g_rand_int_range(random, SHORT_BYTES + 1, LONG);
    const Time alone = bytes * g_rand_int_range(random, 1, 4);
    const Time taken = bandwidth_take(bandwidth, now, now, bytes, alone);

    CU_ASSERT(taken >= alone - 1);
    total += bytes;
    last_end = MAX(last_end, now + taken);
    CU_ASSERT(last_end >= total - now && last_end <= total + (Time) 3 * LONG);
  }
  bandwidth_free(bandwidth);
}

TEST_MAIN(TEST(work_takes_only_what_is_left_while_it_runs),
          TEST(random_work_never_passes_the_rate_nor_leaves_it_idle))
