/* The built-in collective scenarios: right data, exact times, and clear refusals. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define STAR "simulate --platform star:8 --output -" IDEAL_COSTS

static const char *const collectives[] = {
    "ibarrier",
    "ibcast",
    "igather",
    "igatherv",
    "iscatter",
    "iscatterv",
    "iallgather",
    "iallgatherv",
    "ialltoall",
    "ialltoallv",
    "ialltoallw",
    "ireduce",
    "iallreduce",
    "ireduce_scatter_block",
    "ireduce_scatter",
    "iscan",
    "iexscan",
    "ineighbor_allgather",
    "ineighbor_allgatherv",
    "ineighbor_alltoall",
    "ineighbor_alltoallv",
    "ineighbor_alltoallw",
};

static double
number(JsonObject *run, const char *field)
{
  return json_object_get_double_member(run, field);
}

static void
assert_all_verified(Command *command, const char *collective)
{
  const guint runs = json_array_get_length(command_runs(command));

  ASSERT_INT(command->status, 0);
  CU_ASSERT(runs > 0);
  for (guint i = 0; i < runs; i++) {
    JsonObject *run = command_result(command, i);
    if (g_str_equal(collective, "ibarrier"))
      CU_ASSERT(json_object_get_null_member(run, "verified"))
    else
      CU_ASSERT(json_object_get_boolean_member(run, "verified"))
  }
}

static const char *
root_option(const char *collective)
{
  return g_regex_match_simple("^i(bcast|gatherv?|scatterv?|reduce)$", collective, 0, 0) ? "--root 5"
                                                                                        : "";
}

/* The larger size takes rendezvous and several segments, the last of them short. */
#define AWKWARD                                                                                    \
  "simulate --output - --progress polling --compute 0 --size 4,1004 --set p2p.eager=300"           \
  " --set coll.segment=400 --set coll.radix=3 --set coll.window=2 "

static void
every_algorithm_delivers_the_right_data(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(collectives); i++) {
    g_autoptr(Command) few =
        command_run(AWKWARD "--platform star:2 -n 1,2 --scenario %s", collectives[i]);
    g_autoptr(Command) more =
        command_run(AWKWARD "--platform torus:4x4 -n 7,12,16 --scenario %s %s", collectives[i],
                    root_option(collectives[i]));
    assert_all_verified(few, collectives[i]);
    assert_all_verified(more, collectives[i]);
  }
}

static void
every_algorithm_works_in_place_and_on_shared_hosts(void)
{
  for (gsize i = 0; !g_str_has_prefix(collectives[i], "ineighbor"); i++) {
    g_autoptr(Command) command =
        command_run(AWKWARD "--platform star:3 --ranks-per-node 3 --placement cyclic -n 7,8"
                            " --set coll.in_place=yes --scenario %s %s",
                    collectives[i], root_option(collectives[i]));
    assert_all_verified(command, collectives[i]);
  }
}

static void
no_data_gives_the_same_times(void)
{
  static const char line[] =
      "simulate --output - --platform torus:2x3 --size 20KiB --progress offload --scenario";

  for (gsize i = 0; i < G_N_ELEMENTS(collectives); i++) {
    g_autoptr(Command) with = command_run("%s %s", line, collectives[i]);
    g_autoptr(Command) without = command_run("%s %s --no-data", line, collectives[i]);

    assert_all_verified(with, collectives[i]);
    for (guint j = 0; j < json_array_get_length(command_runs(with)); j++) {
      JsonObject *full = command_result(with, j), *empty = command_result(without, j);
      CU_ASSERT(json_object_get_null_member(empty, "verified"));
      ASSERT_NEAR(number(empty, "time"), number(full, "time"), 0);
      ASSERT_NEAR(number(empty, "wire_bytes"), number(full, "wire_bytes"), 0);
      CU_ASSERT(json_node_equal(json_object_get_member(empty, "overlap"),
                                json_object_get_member(full, "overlap")));
    }
  }
}

static void
times_have_their_closed_forms(void)
{
  static const struct {
    const char *options;
    double microseconds;
    int messages;
  } cases[] = {
      {"ialltoall --size 1000 --algorithm pairwise", 21, 56},
      {"ialltoall --size 1000 --algorithm linear", 9, 56},
      {"ialltoall --size 1000 --algorithm bruck", 18, 24},
      {"iallreduce --size 8000 --algorithm recursive-doubling", 30, 24},
      {"iallreduce --size 8000 --algorithm ring", 42, 112},
      {"iallreduce --size 8000 --algorithm rabenseifner", 26, 48},
      {"iallgather --size 8000 --algorithm ring", 70, 56},
      {"iallgather --size 8000 --algorithm recursive-doubling", 62, 24},
      {"ibarrier --algorithm dissemination", 6, 24},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run(STAR "--network fifo,flow --set p2p.eager=1MiB --compute 0 --scenario %s",
                    cases[i].options);

    ASSERT_INT(json_array_get_length(command_runs(command)), 6);
    for (guint j = 0; j < 6; j++) {
      ASSERT_NEAR(number(command_result(command, j), "time") * 1e6, cases[i].microseconds, 1e-5);
      ASSERT_NEAR(number(command_result(command, j), "messages"), cases[i].messages, 0);
    }
  }
}

static double
overlap_of(const char *options)
{
  g_autoptr(Command) command = command_run(STAR "%s", options);
  return number(json_object_get_object_member(command_result(command, 0), "overlap"), "osu");
}

#define PAIRWISE "--scenario ialltoall --size 1000 --algorithm pairwise "

static void
overlap_follows_the_progress_model(void)
{
  ASSERT_NEAR(overlap_of(PAIRWISE "--progress polling"), 100.0 / 7, 0.01);
  CU_ASSERT(overlap_of(PAIRWISE "--progress polling --polls 70") > 80);
  ASSERT_NEAR(overlap_of(PAIRWISE "--progress offload"), 100, 0.01);
}

/* The root of a gather of 1,000 bytes waits for 2 us of latency and 7 us of data. The others are
 * done when their eager message is handed over, so they have no time to compute for. */
static void
each_rank_computes_for_its_own_pure_time(void)
{
  g_autoptr(Command) command =
      command_run(STAR "--scenario igather --algorithm linear --size 1000 --progress offload");
  JsonObject *overlap = json_object_get_object_member(command_result(command, 0), "overlap");

  ASSERT_NEAR(number(overlap, "compute"), 9e-6 / 8, 1e-12);
  ASSERT_NEAR(number(overlap, "overall"), 9e-6 / 8, 1e-12);
  ASSERT_NEAR(number(overlap, "osu"), 100, 0.01);
  ASSERT_NEAR(number(overlap, "imb"), 100, 0.01);
}

/* Each of three rounds takes 10 us on the wire and 8 us of arithmetic. */
static void
arithmetic_progresses_with_the_rest(void)
{
  static const char line[] = STAR "--scenario iallreduce --size 8000 --algorithm recursive-doubling"
                                  " --set host.reduce=1GB/s --set nic.reduce=1GB/s";
  static const double overlaps[] = {100.0 * 10 / 54, 100, 100};
  g_autoptr(Command) command = command_run("%s --progress polling,thread,offload", line);

  for (guint i = 0; i < G_N_ELEMENTS(overlaps); i++) {
    JsonObject *run = command_result(command, i);
    ASSERT_NEAR(number(run, "time"), 54e-6, 1e-11);
    ASSERT_NEAR(number(json_object_get_object_member(run, "overlap"), "osu"), overlaps[i], 0.01);
  }
}

/* Seven rendezvous in turn, each of three latencies and 8 s of data. */
static void
sizes_may_pass_32_bits_without_data(void)
{
  g_autoptr(Command) command = command_run(
      STAR "--scenario ialltoall --algorithm pairwise --size 8GB --no-data --progress polling");
  ASSERT_NEAR(number(command_result(command, 0), "time"), 7 * (8 + 6e-6), 1e-9);
}

static void
auto_names_the_algorithm_that_ran(void)
{
  g_autoptr(Command) command =
      command_run(STAR "--scenario ialltoall --algorithm auto --size 8,1MiB --progress polling");

  ASSERT_CONTAINS(json_object_get_string_member(command_result(command, 0), "algorithm"),
                  "scattered");
  ASSERT_CONTAINS(json_object_get_string_member(command_result(command, 1), "algorithm"),
                  "pairwise");
}

static void
runs_that_make_no_sense_are_refused(void)
{
  static const char *const cases[][2] = {
      {"iallreduce --size 6", "multiple of 4"},
      {"ibcast --root 8", "root"},
      {"iallgather -n 6 --algorithm recursive-doubling", "power-of-two"},
      {"ialltoall --size 4096GiB", "--no-data"},
      {"ineighbor_alltoall --set coll.in_place=yes", "coll.in_place"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run("simulate --platform star:8 --scenario %s", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
  }
}

TEST_MAIN(TEST(every_algorithm_delivers_the_right_data),
          TEST(every_algorithm_works_in_place_and_on_shared_hosts),
          TEST(no_data_gives_the_same_times), TEST(times_have_their_closed_forms),
          TEST(overlap_follows_the_progress_model), TEST(each_rank_computes_for_its_own_pure_time),
          TEST(arithmetic_progresses_with_the_rest), TEST(sizes_may_pass_32_bits_without_data),
          TEST(auto_names_the_algorithm_that_ran), TEST(runs_that_make_no_sense_are_refused))
