/* The collective algorithms as users meet them: their times, their restrictions, and users' own. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PURE "simulate --output - --progress polling --compute 0 "
#define IDEAL PURE IDEAL_COSTS "--set p2p.eager=1GiB "
#define EXAMPLE "\"$SOURCE/examples/two_way_ring.c\""

static double
time_of(Command *command, guint run)
{
  return json_object_get_double_member(command_result(command, run), "time");
}

/* A round costs two links' latency, 2 us, and 1 us for each 1,000 bytes. */
static void
times_on_a_star_are_the_textbooks(void)
{
  static const struct {
    const char *collective, *algorithm;
    int microseconds;
  } cases[] = {
      {"iallreduce", "recursive-doubling", 3 * (2 + 8)},
      {"iallreduce", "ring", 14 * (2 + 1)},
      {"iallreduce", "rabenseifner", 2 * (3 * 2 + 4 + 2 + 1)},
      {"iallgather", "ring", 7 * (2 + 8)},
      {"iallgather", "recursive-doubling", 3 * 2 + 8 + 16 + 32},
      {"ibarrier", "dissemination", 3 * 2},
      {"ireduce", "binomial", 3 * (2 + 8)},
      {"igather", "binomial", 3 * 2 + 8 + 16 + 32},
      {"ireduce_scatter_block", "recursive-halving", 3 * 2 + 32 + 16 + 8},
      {"iscan", "linear", 7 * (2 + 8)},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(
        IDEAL "--platform star:8 --size 8000 --network fifo,flow --scenario %s --algorithm %s",
        cases[i].collective, cases[i].algorithm);
    ASSERT_NEAR(time_of(command, 0), cases[i].microseconds * 1e-6, 1e-11);
    ASSERT_NEAR(time_of(command, 1), cases[i].microseconds * 1e-6, 1e-11);
  }
}

/* Four ports carry a quarter each, over single links: twice 3 rounds of 1/4 and 3 of 1/16 of it. */
static void
the_bucket_algorithm_fills_every_link_of_a_torus(void)
{
  g_autoptr(Command) command = command_run(
      IDEAL "--platform torus:4x4 --scenario iallreduce --algorithm torus-bucket --size 64000");
  ASSERT_NEAR(time_of(command, 0), 2 * (3 * (1 + 4) + 3 * (1 + 1)) * 1e-6, 1e-11);
}

static void
swing_leads_at_middle_sizes_and_the_bucket_at_the_largest(void)
{
  g_autoptr(Command) command =
      command_run(IDEAL "--platform torus:8x8 --scenario iallreduce --no-data --size 32KiB,512MiB "
                        "--algorithm swing,recursive-doubling,torus-bucket");
  CU_ASSERT(time_of(command, 0) < MIN(time_of(command, 1), time_of(command, 2)));
  CU_ASSERT(time_of(command, 5) < MIN(time_of(command, 3), time_of(command, 4)));
  /* Twice the vector over four links of 1 GB/s. */
  ASSERT_NEAR(time_of(command, 5), 2 * 536870912.0 / 4e9, 0.005);
}

static void
a_restriction_is_said_and_never_worked_around(void)
{
  g_autoptr(Command) named = command_run(PURE "--platform star:6 --scenario iallgather --size 8 "
                                              "--algorithm recursive-doubling");
  ASSERT_INT(named->status, 2);
  ASSERT_CONTAINS(named->err, "power-of-two");

  g_autoptr(Command) all = command_run(PURE "--platform star:6 --scenario iallgather --size 8");
  ASSERT_INT(all->status, 0);
  ASSERT_CONTAINS(all->err, "recursive-doubling");
  CU_ASSERT_PTR_NULL(g_strstr_len(all->out, -1, "\"recursive-doubling\""));
}

/* 8 MB take 8 ms, and each of the 3 rounds a few latencies more. */
static void
a_binomial_bcast_in_turn_takes_one_message_time_a_round(void)
{
  g_autoptr(Command) command =
      command_run(PURE IDEAL_COSTS "--platform star:8 --scenario ibcast --algorithm binomial "
                                   "--size 8MB --no-data --set coll.fanout=in-turn,together");
  ASSERT_NEAR(time_of(command, 0), 3 * 8e-3, 3e-5);
  CU_ASSERT(time_of(command, 1) > 4 * 8e-3);

  g_autoptr(Command) proof =
      command_run("simulate verify --scenario iallreduce --ranks 7 --set coll.fanout=in-turn");
  ASSERT_INT(proof->status, 0);
}

static void
too_many_segments_are_refused(void)
{
  g_autoptr(Command) command =
      command_run(PURE "--platform star:4 --scenario ibcast --no-data "
                       "--algorithm chain --size 1GiB --set coll.segment=1");
  ASSERT_INT(command->status, 2);
  ASSERT_CONTAINS(command->err, "coll.segment");
}

static void
every_shipped_algorithm_is_proved(void)
{
  g_autoptr(Command) command = command_run("simulate verify --ranks 13,16,18");
  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, "torus-bucket");
}

static void
the_example_is_proved_and_halves_the_rounds(void)
{
  g_autoptr(Command) proof = command_run("simulate verify --ranks 1..9 --algorithm " EXAMPLE);
  ASSERT_INT(proof->status, 0);

  g_autoptr(Command) race = command_run(
      IDEAL "--platform torus:9 --scenario iallgather --size 1000 --algorithm ring," EXAMPLE);
  ASSERT_NEAR(time_of(race, 0), 8 * 2e-6, 1e-11);
  ASSERT_NEAR(time_of(race, 1), 4 * 2e-6, 1e-11);
  CU_ASSERT(json_object_get_boolean_member(command_result(race, 1), "verified"));
}

static void
a_users_mistakes_are_named(void)
{
  static const struct {
    const char *edit;
    int status;
    const char *message;
  } cases[] = {
      {"s/block, next,/block, next + 8,/", 1, "rank 0, step 0 has peer 9"},
      {"/{0},/d", 2, "must end with an empty row"},
      {"s/fencepost_algorithms/others/", 2, "declares no algorithm"},
      {"s/two-way-ring/bruck/", 2, "already has an algorithm named 'bruck'"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run("sed '%s' " EXAMPLE " > mine.c && " PURE
                    "--platform star:8 --scenario iallgather --size 8 --algorithm mine.c",
                    cases[i].edit);
    ASSERT_INT(command->status, cases[i].status);
    ASSERT_CONTAINS(command->err, cases[i].message);
  }
}

TEST_MAIN(TEST(times_on_a_star_are_the_textbooks),
          TEST(the_bucket_algorithm_fills_every_link_of_a_torus),
          TEST(swing_leads_at_middle_sizes_and_the_bucket_at_the_largest),
          TEST(a_restriction_is_said_and_never_worked_around), TEST(too_many_segments_are_refused),
          TEST(a_binomial_bcast_in_turn_takes_one_message_time_a_round),
          TEST(every_shipped_algorithm_is_proved),
          TEST(the_example_is_proved_and_halves_the_rounds), TEST(a_users_mistakes_are_named))
