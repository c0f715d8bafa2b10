/* A sum of sparse counts against plain addition. */
#include "sim/nbc_schedules/library_collectives.h"
#include "sim/runtime/comm.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"

#define MOST_RANKS 19

/* In falling order, and to about one rank in `rarity`. */
static SparseCounts *
random_counts(GRand *random, int ranks, int rarity, guint32 *sums)
{
  IndexedCount *counts = g_new(IndexedCount, ranks);
  guint length = 0;

  for (int target = ranks - 1; target >= 0; target--)
    if (g_rand_int_range(random, 0, rarity) == 0) {
      counts[length] = (IndexedCount){target, g_rand_int(random)};
      sums[target] += counts[length++].count;
    }
  return sparse_counts_new(counts, length);
}

static void
check_sums(GRand *random, const Settings *settings, int ranks, int rarity)
{
  static const Launch launch = {0};
  g_autoptr(Loopback) loopback = loopback_new(ranks, settings);
  Process *processes[MOST_RANKS];
  SparseCounts *counts[MOST_RANKS];
  guint32 sums[MOST_RANKS] = {0};

  for (int rank = 0; rank < ranks; rank++)
    processes[rank] = process_new(loopback_endpoint(loopback, rank), &launch);
  for (int rank = 0; rank < ranks; rank++) {
    counts[rank] = random_counts(random, ranks, rarity, sums);
    request_release(library_sum_counts(comm_world(processes[rank]), counts[rank], NULL));
    /* So that some messages come before their receives. */
    if (g_rand_boolean(random))
      loopback_run(loopback);
  }
  loopback_run(loopback);
  for (int rank = 0; rank < ranks; rank++) {
    ASSERT_INT(sparse_counts_output(counts[rank], 0), sums[rank]);
    sparse_counts_free(counts[rank]);
    process_free(processes[rank]);
  }
}

static void
check_sums_with(const char *name, const char *value)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Settings settings;

  settings_init(&settings);
  CU_ASSERT_FATAL(settings_set(&settings, name, value, NULL));
  for (int ranks = 1; ranks <= MOST_RANKS; ranks++)
    for (int rarity = 1; rarity <= 64; rarity *= 4)
      check_sums(random, &settings, ranks, rarity);
}

static void
each_rank_gets_its_sum_by_either_librarys_algorithm(void)
{
  check_sums_with("coll.select", "mpich");
  check_sums_with("coll.select", "openmpi");
}

static void
each_rank_gets_its_sum_by_rendezvous(void)
{
  check_sums_with("p2p.eager", "4");
}

TEST_MAIN(TEST(each_rank_gets_its_sum_by_either_librarys_algorithm),
          TEST(each_rank_gets_its_sum_by_rendezvous))
