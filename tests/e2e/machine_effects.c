/* Noise, faults and the effects that are off by default, against closed forms. Links take 1 us, and
 * 1 us per 1,000 bytes. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PURE " --progress polling --compute 0 --no-data "
#define ONE_MESSAGE "--platform star:2 --scenario ibcast --algorithm linear" PURE

static void
set_up_costs_are_paid_once_per_collective_and_at_each_end_of_a_rendezvous(void)
{
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 1000 --set host.collective=5us"), 5 + 2 + 1,
              1e-6);
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 1000 --set host.rendezvous=5us"), 2 + 1, 1e-6);
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 20000 --set host.rendezvous=5us"),
              2 * 5 + 3 * 2 + 20, 1e-6);
}

static void
only_a_payload_above_the_inline_limit_waits_for_dma(void)
{
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 64 --set nic.dma=3us"), 2.064, 1e-6);
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 65 --set nic.dma=3us"), 3 + 2.065, 1e-6);
}

static void
bytes_beyond_the_cache_take_longer(void)
{
  ASSERT_NEAR(ideal_microseconds(
                  "--platform star:2 --scenario ireduce --algorithm binomial --size 8000" PURE
                  "--set host.reduce=2GB/s --set host.cache=3000 --set host.reduce_miss=1GB/s"),
              2 + 8 + 4 + 5, 1e-6);
}

#define GATHER "--platform star:4 --scenario igather --algorithm linear --size 4000" PURE

static void
the_senders_share_the_receivers_ejection_cap(void)
{
  ASSERT_NEAR(ideal_microseconds(GATHER "--set nic.ejection=100MB/s"), 2 + 3 * 40, 1e-6);
  ASSERT_NEAR(ideal_microseconds(GATHER "--set nic.ejection=100MB/s --network flow"), 2 + 3 * 40,
              1e-3);
}

static void
a_degraded_link_and_a_slow_rank_slow_only_their_share(void)
{
  ASSERT_NEAR(
      ideal_microseconds(ONE_MESSAGE "--size 4000 --set 'link.degraded=*' --set link.slowdown=3"),
      2 + 3 * 4, 1e-6);
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 1000 --set host.overhead=1us"
                                             " --set noise.slow_rank=1 --set noise.slowdown=4"),
              1 + 2 + 1 + 4, 1e-6);
}

#define ACROSS_THE_RING "--platform torus:4 --scenario across.goal --set link.chunk=1MiB "

/* On a ring of four, split ties give each of the four messages two links of its own. */
static void
split_ties_share_no_link_across_a_ring_of_four(void)
{
  g_autoptr(GString) goal = g_string_new("num_ranks 4\n");
  for (int rank = 0; rank < 4; rank++)
    g_string_append_printf(goal, "rank %d {\nsend 8000b to %d\nrecv 8000b from %d\n}\n", rank,
                           rank ^ 2, rank ^ 2);
  scratch_write("across.goal", goal->str);

  ASSERT_NEAR(ideal_microseconds(ACROSS_THE_RING "--set link.ties=split"), 2 + 8, 1e-6);
  ASSERT_NEAR(ideal_microseconds(ACROSS_THE_RING), 1 + 2 * 8, 1e-6);
}

static void
split_ties_are_refused_where_they_cannot_hold(void)
{
  g_autoptr(Command) flow = command_run(
      "simulate --platform torus.xml --scenario ibarrier --set link.ties=split --network flow");
  scratch_write("limited.xml", "<platform version='4.1'><cluster id='c' prefix='n' suffix='' "
                               "radical='0-3' speed='1Gf' bw='1GBps' lat='1us' topology='TORUS' "
                               "topo_parameters='4' limiter_link='1GBps'/></platform>");
  g_autoptr(Command) limited =
      command_run("simulate --platform limited.xml --scenario ibarrier --set link.ties=split");

  ASSERT_INT(flow->status, 2);
  ASSERT_CONTAINS(flow->err, "needs link.ties=upwards");
  ASSERT_INT(limited->status, 2);
  ASSERT_CONTAINS(limited->err, "link.ties=split needs");
  ASSERT_NEAR(ideal_microseconds(ONE_MESSAGE "--size 1000 --set link.ties=split"), 2 + 1, 1e-6);
}

#define NOISY_CALC                                                                                 \
  "--platform star:2 --scenario calc.goal --set noise.period=100us --set noise.length=20us "

/* 800 us of work meet ten interruptions, of which the first may be partly over. */
static void
noise_takes_its_share_of_the_cpu(void)
{
  scratch_write("calc.goal", "num_ranks 1\nrank 0 {\ncalc 800000\n}\n");
  ASSERT_NEAR(ideal_microseconds(NOISY_CALC "--seed 1"), 990, 10 + 1e-6);
  ASSERT_NEAR(ideal_microseconds(NOISY_CALC "--seed 2"), 990, 10 + 1e-6);
}

#define SKEWED ONE_MESSAGE "--size 1000 --set noise.skew=50us --set seed.jitter=0 "

static void
skew_is_bounded_and_follows_the_seed(void)
{
  const double first = ideal_microseconds(SKEWED "--seed 1");

  CU_ASSERT(first > 3 && first < 53);
  ASSERT_NEAR(ideal_microseconds(SKEWED "--seed 1"), first, 0);
  CU_ASSERT(ideal_microseconds(SKEWED "--seed 2") != first);
}

/* Seed 2 makes every send of a program synchronous. A dissemination barrier of 4 ranks has 8
 * messages, and a GOAL file whose ranks both send first relies on their being eager. */
static void
a_seed_leaves_other_scenarios_their_protocol(void)
{
  g_autoptr(Command) barrier = command_run("simulate --platform star:4 --scenario ibarrier "
                                           "--algorithm dissemination --seed 2 --output -" PURE);

  ASSERT_INT(json_object_get_int_member(command_result(barrier, 0), "messages"), 4 * 2);
  scratch_write("swap.goal", "num_ranks 2\n"
                             "rank 0 {\na: send 1b to 1\nb: recv 1b from 1\nb requires a\n}\n"
                             "rank 1 {\na: send 1b to 0\nb: recv 1b from 0\nb requires a\n}\n");
  ASSERT_NEAR(ideal_microseconds("--platform star:2 --scenario swap.goal --seed 2"), 2.501, 0.5);
}

static void
settings_that_mislead_get_a_note_or_an_error_before_any_run(void)
{
  static const struct {
    const char *options;
    int status;
    const char *said; /* NULL for nothing */
  } cases[] = {
      {"--set noise.period=1ms", 0, "noise.period has no effect without noise.length"},
      {"--set noise.slowdown=3", 0, "noise.slowdown has no effect without noise.slow_rank"},
      {"--set link.slowdown=3", 0, "link.slowdown has no effect without link.degraded"},
      {"--set noise.slowdown=3 --set noise.slow_rank=-1,1", 0, NULL},
      {"--set noise.skew=1us --seed 1,2", 0, "effect of noise alone, add --set seed.jitter=0"},
      {"--placement random --seed 1,2", 0, "effect of placement alone"},
      {"--set noise.skew=1us --seed 1,2 --set seed.jitter=1us", 0, NULL},
      {"--set noise.period=1ms,1us --set noise.length=2us", 2, "must be shorter than noise.period"},
      {"--set noise.slow_rank=1,2", 2, "there are only 2 ranks"}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run("simulate " ONE_MESSAGE "%s", cases[i].options);
    ASSERT_INT(command->status, cases[i].status);
    CU_ASSERT((*command->out == '\0') == (cases[i].status != 0));
    if (cases[i].said != NULL)
      ASSERT_CONTAINS(command->err, cases[i].said);
    else
      CU_ASSERT_STRING_EQUAL(command->err, "");
  }
}

TEST_MAIN(TEST(a_seed_leaves_other_scenarios_their_protocol),
          TEST(settings_that_mislead_get_a_note_or_an_error_before_any_run),
          TEST(set_up_costs_are_paid_once_per_collective_and_at_each_end_of_a_rendezvous),
          TEST(only_a_payload_above_the_inline_limit_waits_for_dma),
          TEST(bytes_beyond_the_cache_take_longer),
          TEST(the_senders_share_the_receivers_ejection_cap),
          TEST(a_degraded_link_and_a_slow_rank_slow_only_their_share),
          TEST(split_ties_share_no_link_across_a_ring_of_four),
          TEST(split_ties_are_refused_where_they_cannot_hold),
          TEST(noise_takes_its_share_of_the_cpu), TEST(skew_is_bounded_and_follows_the_seed))
