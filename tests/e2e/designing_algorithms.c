/* Parameters, phases, one-sided steps and reductions in switches, as users meet them. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PURE "simulate --output - --jobs 1 --progress polling --compute 0 "
#define IDEAL PURE IDEAL_COSTS "--set p2p.eager=1GiB "
#define TWO_LEVEL "\"$SOURCE/examples/two_level.c\""

static void
write_algorithm(const char *body, const char *row)
{
  g_autofree char *text = g_strdup_printf(
      "#include <fencepost/schedule.h>\n"
      "static void build(Sched *s, const CollArgs *a) {\n"
      "  const Buf in = sched_input(a), out = sched_output(a);\n"
      "  const int peer = 1 - a->rank;\n  (void) in, (void) out, (void) peer;\n%s\n}\n"
      "const CollAlgorithm fencepost_algorithms[] = {{.name = \"mine\", .build = build, %s}, "
      "{0}};\n",
      body, row);
  scratch_write("mine.c", text);
}

/* A round costs 2 us, and 1 us for each 1,000 bytes. */
static void
a_parameter_is_swept_and_recorded(void)
{
  g_autoptr(Command) command =
      command_run(IDEAL "--platform star:8 --scenario iallreduce --size 8000 "
                        "--set two-level.ring_from=1000,9000 --algorithm " TWO_LEVEL);
  ASSERT_NEAR(command_number(command, 0, "time"), 14 * (2 + 1) * 1e-6, 1e-11);
  ASSERT_NEAR(command_number(command, 1, "time"), 3 * (2 + 8) * 1e-6, 1e-11);
  ASSERT_CONTAINS(command->out, "\"two-level.ring_from\"");

  g_autoptr(Command) proof = command_run("simulate verify --scenario iallreduce --ranks 1,7 --set "
                                         "two-level.ring_from=50 --algorithm " TWO_LEVEL);
  ASSERT_INT(proof->status, 0);
}

/* The peers' slots and scratch lie elsewhere in a phase, and differently at each rank. */
static void
phases_may_be_one_sided_or_in_the_switches(void)
{
  write_algorithm(
      "RankSet host = sched_host_ranks(a), leaders = sched_leader_ranks(a);\n"
      "Buf sum = sched_slice(sched_scratch(s, a->bytes + 64 * a->rank), 0, a->bytes);\n"
      "StepId t = sched_run(s, (CollPhase){COLL_ALLREDUCE, \"put-ring\", host, in, sum}, -1);\n"
      "t = sched_run(s, (CollPhase){COLL_ALLREDUCE, \"in-network\", leaders, sum, out}, t);\n"
      "sched_run(s, (CollPhase){COLL_BCAST, \"get-linear\", host, BUF_EMPTY, out}, t);",
      ".collectives = \"iallreduce\", .needs = NEEDS_SWITCHES");
  g_autoptr(Command) command = command_run(
      PURE "--platform fattree:2x2 --ranks-per-node 3 --scenario iallreduce --algorithm mine.c "
           "--size 40000");
  ASSERT_INT(command->status, 0);
  CU_ASSERT(json_object_get_boolean_member(command_result(command, 0), "verified"));
}

#define READY "sched_signal(s, peer, -1); StepId ready = sched_wait(s, peer, -1);\n"
#define OWN "Buf own = sched_output_block(a, a->rank); sched_copy(s, in, own, -1);\n"
#define FINISH "sched_wait(s, peer, -1);"

static void
flaws_are_named(void)
{
  static const struct {
    const char *body, *message;
  } cases[] = {
      {OWN READY "sched_put_signal(s, in, own, peer, -1);" FINISH, "before it is ready"},
      {OWN READY "sched_put(s, in, own, peer, ready);", "after it has left"},
      {OWN READY "sched_put(s, in, own, peer, ready); sched_signal(s, peer, ready);" FINISH,
       "after it has left"},
      {OWN READY "sched_get(s, sched_output_block(a, peer), in, peer, ready);",
       "after it has left"},
      {OWN READY "Buf theirs = sched_output_block(a, peer);"
                 "sched_signal(s, peer, sched_get(s, theirs, theirs, peer, ready));" FINISH,
       "no signal orders the two"},
      {OWN READY "own.offset += out.length; sched_put_signal(s, in, own, peer, ready);" FINISH,
       "reaches beyond rank"},
      {"sched_parameter(s, \"k\");", "does not declare"},
      {"sched_run(s, (CollPhase){COLL_ALLGATHER, \"rign\", sched_all_ranks(a), in, out}, -1);",
       "'ring'"},
      {"sched_switch(s, in, in, -1);", "NEEDS_SWITCHES"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_algorithm(cases[i].body, ".collectives = \"iallgather\"");
    g_autoptr(Command) command =
        command_run("simulate verify --scenario iallgather --ranks 2 --algorithm mine.c 2>&1");
    ASSERT_INT(command->status, 1);
    ASSERT_CONTAINS(command->out, cases[i].message);
  }
}

/* The handshake takes 2 us. A put then takes 2 and its bytes; a get, 4 and its bytes, and its
 * signal 2 more. */
static void
one_sided_times_have_closed_forms(void)
{
  static const struct {
    const char *collective, *algorithm;
    int microseconds;
  } cases[] = {
      {"ibcast", "put-linear", 2 + 2 + 3 * 4},     {"ialltoall", "put-pairwise", 2 + 3 * (2 + 4)},
      {"iallgather", "put-ring", 2 + 3 * (2 + 4)}, {"iallreduce", "put-ring", 2 + 6 * (2 + 1)},
      {"ibcast", "get-linear", 2 + 4 + 3 * 4 + 2}, {"ibarrier", "put-dissemination", 2 * 2},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run(IDEAL "--platform star:4 --size 4000 --scenario %s --algorithm %s",
                    cases[i].collective, cases[i].algorithm);
    ASSERT_NEAR(command_number(command, 0, "time"), cases[i].microseconds * 1e-6, 1e-11);
  }
}

/* Four links, a step in the leaf and one in the spine, and the bytes once. */
static void
the_switches_stream_a_reduction(void)
{
  static const struct {
    const char *arguments;
    int microseconds;
  } cases[] = {
      {"ibarrier", 4 + 2 * 3},
      {"iallreduce", 4 + 2 * 3 + 64},
      {"ireduce --root 5", 4 + 2 * 3 + 64},
      {"ibcast --root 5", 4 + 2 * 3 + 64},
      {"iallreduce --ranks 4", 2 + 3 + 64},
      {"iallreduce --set switch.reduce=500MB/s", 4 + 2 * 3 + 128},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run(IDEAL "--platform fattree:4x4 --size 64000 --set switch.step=3us "
                          "--algorithm in-network --scenario %s",
                    cases[i].arguments);
    ASSERT_NEAR(command_number(command, 0, "time"), cases[i].microseconds * 1e-6, 1e-11);
  }
}

static void
a_short_allreduce_takes_under_half_and_a_long_one_crosses_once(void)
{
  g_autoptr(Command) race = command_run(PURE "--platform fattree:16x16 --scenario iallreduce "
                                             "--size 8 --algorithm in-network,recursive-doubling");
  CU_ASSERT(2 * command_number(race, 0, "time") < command_number(race, 1, "time"));

  g_autoptr(Command) command =
      command_run(IDEAL "--platform fattree:4x2 --ranks-per-node 3 --scenario iallreduce "
                        "--size 100000 --algorithm in-network");
  JsonObject *links = json_object_get_object_member(command_result(command, 0), "link_bytes");
  ASSERT_INT(json_object_get_int_member(links, "host"), (gint64) 8 * 2 * 100000);
}

static void
other_networks_refuse_it(void)
{
  static const char *const networks[] = {"torus:4", "star:4 --network flow",
                                         "star:4 --network loggops"};
  for (gsize i = 0; i < G_N_ELEMENTS(networks); i++) {
    g_autoptr(Command) command =
        command_run(PURE "--scenario ibarrier --algorithm in-network --platform %s", networks[i]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, "switches that reduce");
  }
}

TEST_MAIN(TEST(a_parameter_is_swept_and_recorded), TEST(phases_may_be_one_sided_or_in_the_switches),
          TEST(flaws_are_named), TEST(one_sided_times_have_closed_forms),
          TEST(the_switches_stream_a_reduction),
          TEST(a_short_allreduce_takes_under_half_and_a_long_one_crosses_once),
          TEST(other_networks_refuse_it))
