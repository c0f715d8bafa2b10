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
      {"ialltoall", "linear", 2 + 7 * 8},
      /* With a host for each rank, only the leaders' phase is left. */
      {"igather", "hierarchical", 3 * 2 + 8 + 16 + 32},
      {"ireduce_scatter_block", "hierarchical", 3 * 2 + 32 + 16 + 8},
      {"iexscan", "hierarchical", 3 * (2 + 8)},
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

#define STRAY_SEND "s/^  sched_copy/  sched_send(sched, BUF_EMPTY, 0, STEP_NONE);&/"

/* Without data, and with eager sends, each of these runs to its end. */
static void
a_flawed_schedule_fails_its_run(void)
{
  static const struct {
    const char *edit, *scenario, *message;
  } cases[] = {
      {STRAY_SEND, "iallgather --no-data", "has no matching receive at rank 0"},
      {"s/next, arrived/next, STEP_NONE/", "iallgather --no-data", "does not wait for it"},
      {STRAY_SEND, "program.c", "64 sends of 224 bytes in all, but 56 receives"},
  };
  scratch_write("program.c",
                "#include <mpi.h>\n"
                "int main(void) { int all[8] = {0}; MPI_Init(0, 0);\n"
                "MPI_Allgather(MPI_IN_PLACE, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);\n"
                "return MPI_Finalize(); }\n");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(
        "sed '%s' " EXAMPLE " > mine.c && "
        "simulate --platform star:8 --progress polling --algorithm mine.c --scenario %s",
        cases[i].edit, cases[i].scenario);
    ASSERT_INT(command->status, 1);
    ASSERT_CONTAINS(command->err, cases[i].message);
  }
}

static void
flaws_that_few_calls_have_are_found(void)
{
  static const char *const conditions[] = {
      "args->in_turn",
      "args->topology->group_of_host == NULL",
      "args->bytes > 4096 \\&\\& args->bytes < 65536",
      "args->bytes == 4 \\&\\& args->topology->hosts < args->size",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++) {
    g_autoptr(Command) command =
        command_run("sed 's/^  sched_copy/  if (!(%s)) &/' " EXAMPLE " > mine.c && "
                    "simulate verify --scenario iallgather --ranks 6 --algorithm mine.c",
                    conditions[i]);
    ASSERT_INT(command->status, 1);
    ASSERT_CONTAINS(command->err, "written by no step");
  }
}

/* Right for predefined ops, and it refuses those that do not commute. */
static void
a_flaw_under_a_users_commutative_op_is_found(void)
{
  scratch_write("mine.c",
                "#include <fencepost/schedule.h>\n"
                "static void build(Sched *sched, const CollArgs *args) {\n"
                "  Buf mine = sched_input(args), theirs = sched_scratch(sched, args->bytes);\n"
                "  int peer = 1 - args->rank;\n"
                "  StepId both = sched_exchange(sched, mine, peer, theirs, peer, STEP_NONE);\n"
                "  if (args->predefined)\n"
                "    sched_reduce(sched, args->rank ? theirs : mine, args->rank ? mine : theirs,\n"
                "                 sched_output(args), both);\n"
                "}\n"
                "const CollAlgorithm fencepost_algorithms[] = {{.name = \"pair\", .build = build,\n"
                "  .collectives = \"iallreduce\", .needs = NEEDS_COMMUTATIVE}, {0}};\n");
  g_autoptr(Command) flawed = command_run("simulate verify --ranks 2 --algorithm mine.c");
  ASSERT_INT(flawed->status, 1);
  ASSERT_CONTAINS(flawed->err, "written by no step");
  ASSERT_CONTAINS(flawed->err, "a user's op that commutes");

  g_autoptr(Command) mended = command_run("sed '/predefined/d' mine.c > mended.c && "
                                          "simulate verify --ranks 2 --algorithm mended.c");
  ASSERT_INT(mended->status, 0);
}

static void
ranks_must_agree_on_what_a_call_lacks(void)
{
  static const struct {
    const char *refuses;
    int status;
    const char *message;
  } cases[] = {
      {"args->rank == 2", 1, "admits the call at rank 0 and refuses it at rank 2"},
      {"args->rank == 0", 1, "admits the call at rank 1 and refuses it at rank 0"},
      {"args->size == 3", 0, "proved on 4 ranks"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(
        "sed -e '/^#include/a const char *lacks(const CollArgs *args) { return %s ? \"x\" : 0; }' "
        "-e 's/.build =/.lacks = lacks, &/' " EXAMPLE " > mine.c && "
        "simulate verify --scenario iallgather --ranks 3,4 --algorithm mine.c",
        cases[i].refuses);
    ASSERT_INT(command->status, cases[i].status);
    ASSERT_CONTAINS(cases[i].status == 0 ? command->out : command->err, cases[i].message);
  }
}

/* With no latency, and handshakes that queue nowhere, a round is one segment's 1 us. 20 segments
 * take 20 + ceil(log2 p) - 1. */
static void
a_circulant_bcast_takes_the_fewest_rounds(void)
{
  g_autoptr(Command) command =
      command_run(PURE IDEAL_COSTS "--platform star:33 -n 5,16,17,33 --scenario ibcast --root 3 "
                                   "--algorithm circulant --size 20000 --set coll.segment=1000 "
                                   "--network flow --set link.latency=0 --set p2p.eager=0");
  static const int rounds[] = {22, 23, 24, 25};
  for (guint run = 0; run < G_N_ELEMENTS(rounds); run++)
    ASSERT_NEAR(time_of(command, run), rounds[run] * 1e-6, 1e-11);
}

static void
open_mpis_chain_has_segments_of_8_kib(void)
{
  g_autoptr(Command) command =
      command_run(IDEAL "--platform star:2 --scenario ireduce --size 64KiB "
                        "--algorithm auto --set coll.select=openmpi");
  ASSERT_INT(json_object_get_int_member(command_result(command, 0), "messages"), 8);
}

/* Karp's optimal broadcast under LogP. With o = 1 and L + 2o = 4, the ranks that can have the data
 * at time t are N(t) = N(t - 1) + N(t - 4): 19 at 11 and 26 at 12. */
static void
a_wave_that_knows_the_costs_is_the_optimal_bcast(void)
{
  g_autoptr(Command) command = command_run(
      PURE "--network loggops --scenario ibcast --algorithm topology-wave -n 19,20,26,27 --root 5 "
           "--size 1 --set loggops.L=2us --set loggops.o=1us --set loggops.g=0 "
           "--set coll.wave_group=2us --set coll.wave_overhead=1us");
  static const int microseconds[] = {11, 12, 12, 13};
  for (guint run = 0; run < G_N_ELEMENTS(microseconds); run++)
    ASSERT_NEAR(time_of(command, run), microseconds[run] * 1e-6, 1e-11);
}

/* Every rank's block for the last rank leaves last, and that rank's link must then take all 7. */
static void
open_mpis_all_to_all_crowds_one_rank_at_a_time(void)
{
  g_autoptr(Command) command =
      command_run(IDEAL "--platform star:8 --scenario ialltoall --size 1000 "
                        "--algorithm auto --set coll.select=openmpi");
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(command_result(command, 0), "algorithm"),
                         "linear-by-rank");
  ASSERT_NEAR(time_of(command, 0), (2 + 6 + 7) * 1e-6, 1e-11);
}

/* The route from a to c is slower than the way through b. */
#define DETOUR                                                                                     \
  "<platform version='4.1'><zone id='z' routing='Full'><host id='a' speed='1Gf'/>"                 \
  "<host id='b' speed='1Gf'/><host id='c' speed='1Gf'/>"                                           \
  "<link id='near' bandwidth='1GBps' latency='1us'/>"                                              \
  "<link id='far' bandwidth='1GBps' latency='99us'/>"                                              \
  "<route src='a' dst='b'><link_ctn id='near'/></route>"                                           \
  "<route src='b' dst='c'><link_ctn id='near'/></route>"                                           \
  "<route src='a' dst='c'><link_ctn id='far'/></route></zone></platform>"

static void
no_algorithm_beats_the_lower_bound(void)
{
  static const struct {
    const char *options;
    double bound;
  } cases[] = {
      {"--platform detour.xml --scenario ibcast --size 8", 2e-6},
      /* The cap is on what leaves: 8 blocks enter the root over 4 links. */
      {"--platform torus:3x3 --scenario igather --size 100kB --set nic.bandwidth=1GB/s", 200e-6},
      {"--platform torus:3x3 --scenario iscatter --size 100kB --set nic.bandwidth=1GB/s", 800e-6},
      {"--platform star:4 --scenario iallgather --size 100kB --set link.degraded=star_link_3 "
       "--set link.slowdown=4",
       1200e-6},
      {"--platform star:2 --ranks-per-node 2 --network loggops --scenario ibcast --size 8 "
       "--set node.latency=1ms",
       2.5e-6},
  };
  scratch_write("detour.xml", DETOUR);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(IDEAL "--explain %s", cases[i].options);
    for (guint run = 0; run < json_array_get_length(command_runs(command)); run++) {
      JsonObject *bound =
          json_object_get_object_member(command_result(command, run), "lower_bound");
      ASSERT_NEAR(json_object_get_double_member(bound, "time"), cases[i].bound, 1e-11);
      CU_ASSERT(time_of(command, run) >= cases[i].bound);
    }
  }
}

TEST_MAIN(TEST(a_wave_that_knows_the_costs_is_the_optimal_bcast),
          TEST(open_mpis_all_to_all_crowds_one_rank_at_a_time),
          TEST(a_flawed_schedule_fails_its_run), TEST(flaws_that_few_calls_have_are_found),
          TEST(a_flaw_under_a_users_commutative_op_is_found),
          TEST(ranks_must_agree_on_what_a_call_lacks),
          TEST(a_circulant_bcast_takes_the_fewest_rounds),
          TEST(open_mpis_chain_has_segments_of_8_kib), TEST(no_algorithm_beats_the_lower_bound),
          TEST(times_on_a_star_are_the_textbooks),
          TEST(the_bucket_algorithm_fills_every_link_of_a_torus),
          TEST(swing_leads_at_middle_sizes_and_the_bucket_at_the_largest),
          TEST(a_restriction_is_said_and_never_worked_around), TEST(too_many_segments_are_refused),
          TEST(a_binomial_bcast_in_turn_takes_one_message_time_a_round),
          TEST(every_shipped_algorithm_is_proved),
          TEST(the_example_is_proved_and_halves_the_rounds), TEST(a_users_mistakes_are_named))
