/* The cost rules, against closed forms. Links take 1 us, and 1 us per 1,000 bytes. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define EAGER " --set p2p.eager=1GiB "
#define BOTH_NETWORKS " --network fifo,flow "

/* Every run of the sweep takes so many microseconds. */
static void
expect(const char *options, const char *probe, int bytes, double microseconds)
{
  static gboolean built;

  if (!built) {
    g_autoptr(Command) build =
        command_run("simulate-cc \"$SOURCE/tests/programs/machine/probes.c\" -o probes");
    CU_ASSERT_FATAL(built = build->status == 0);
  }
  scratch_write(
      "ideal.ini",
      "[settings]\n"
      "host.collective=0\nnic.dma=0\n"
      "link.latency=1us\nlink.bandwidth=1GB/s\nhost.overhead=0\nhost.copy=inf\nhost.poll=0\n"
      "nic.gap=0\nnic.header=0\nnic.step=0\nthread.wakeup=0\nthread.lock=0\n");
  g_autoptr(Command) command =
      command_run("simulate --scenario ./probes --settings ideal.ini --output - %s -- %s %d",
                  options, probe, bytes);
  ASSERT_INT(command->status, 0);
  for (guint run = 0; run < json_array_get_length(command_runs(command)); run++) {
    const double time = json_object_get_double_member(command_result(command, run), "time") * 1e6;
    if (ABS(time - microseconds) > 1e-5)
      g_printerr("\n%s -- %s %d, run %u:", options, probe, bytes, run);
    ASSERT_NEAR(time, microseconds, 1e-5);
  }
}

static void
an_idle_route_takes_its_latencies_and_the_size_once(void)
{
  expect("--platform star:2" BOTH_NETWORKS, "to_last_rank", 1000, 2 + 1);
  expect("--platform star:2" BOTH_NETWORKS, "to_last_rank", 0, 2);
  expect("--platform fattree:2x2x2" BOTH_NETWORKS EAGER, "to_last_rank", 1000003, 6 + 1000.003);
  /* Host 10 is at (2, 2), half way round both rings. */
  expect("--platform torus:4x4 -n 11" BOTH_NETWORKS, "to_last_rank", 10000, 4 + 10);
}

static void
a_tapered_tree_shares_its_uplinks(void)
{
  expect("--platform fattree:4x2" BOTH_NETWORKS EAGER, "across_halves", 64000, 4 + 64);
  expect("--platform fattree:4x2 --set link.taper=4" BOTH_NETWORKS EAGER, "across_halves", 64000,
         4 + 4 * 64);
}

static void
an_eager_message_costs_overhead_and_a_copy_at_each_end(void)
{
  const char *costs = "--platform star:2 --set host.overhead=5us --set host.copy=100MB/s";
  expect(costs, "to_last_rank", 1000, (5 + 10) + 3 + (5 + 10));
}

static void
a_rendezvous_is_three_packets_and_no_copy(void)
{
  expect("--platform star:2 --set host.overhead=5us --set host.copy=100MB/s" BOTH_NETWORKS,
         "to_last_rank", 100000, 3 * (5 + 2 + 5) + 100);
}

static void
a_rendezvous_stalls_while_its_receiver_computes(void)
{
  expect("--platform star:2 --progress polling" BOTH_NETWORKS, "busy_receiver", 100000,
         1000 + 2 + 2 + 100);
  expect("--platform star:2 --progress thread,offload" BOTH_NETWORKS, "busy_receiver", 100000,
         1000);
  expect("--platform star:2" EAGER, "busy_receiver", 100000, 1000);
}

static void
a_progress_thread_has_its_price(void)
{
  expect("--platform star:2 --progress thread --set thread.wakeup=950us", "busy_receiver", 100000,
         2 + 950 + 2 + 2 + 100);
  /* It takes the ready and data packets, and sends the clear one. */
  expect("--platform star:2 --progress thread --set thread.core=shared --set host.overhead=5us",
         "busy_receiver", 100000, 1000 + 3 * 5);
  /* MPI_Irecv, MPI_Wait and MPI_Finalize each take the lock. */
  expect("--platform star:2 --progress thread --set thread.lock=7us", "busy_receiver", 8,
         7 + 1000 + 7 + 7);
}

static void
the_nic_limits_packets_and_bytes(void)
{
  expect("--platform star:5 --set nic.gap=10us" BOTH_NETWORKS, "from_rank_0_to_all", 1000,
         3 * 10 + 3);
  expect("--platform star:2 --set nic.header=500" BOTH_NETWORKS, "to_last_rank", 1000, 2 + 1.5);
  /* In a ring of three, each peer has a link of its own. */
  expect("--platform torus:3" BOTH_NETWORKS EAGER, "from_rank_0_to_all", 100000, 1 + 100);
  expect("--platform torus:3 --set nic.bandwidth=1GB/s" BOTH_NETWORKS EAGER, "from_rank_0_to_all",
         100000, 1 + 200);
}

static void
ranks_of_one_host_use_its_memory(void)
{
  expect(
      "--platform star:2 -n 2 --ranks-per-node 2 --set node.latency=3us --set node.bandwidth=2GB/s",
      "to_last_rank", 1000, 3 + 0.5);
}

static void
the_messages_of_a_pair_follow_each_other(void)
{
  expect("--platform star:2" BOTH_NETWORKS EAGER, "long_then_short", 100000, 2 + 100 + 0.001 + 50);
}

static void
noise_and_a_slow_rank_stretch_computation(void)
{
  expect("--platform star:2 --set noise.slow_rank=1 --set noise.slowdown=3", "compute_only", 0,
         3000);
  /* 1,000 us of work need 125 whole periods, unless they begin inside an interruption. */
  expect("--platform star:2 --set noise.period=10us --set noise.length=2us --set seed.jitter=0 "
         "--seed 1,2",
         "compute_only", 0, 1250);
}

TEST_MAIN(TEST(an_idle_route_takes_its_latencies_and_the_size_once),
          TEST(a_tapered_tree_shares_its_uplinks),
          TEST(an_eager_message_costs_overhead_and_a_copy_at_each_end),
          TEST(a_rendezvous_is_three_packets_and_no_copy),
          TEST(a_rendezvous_stalls_while_its_receiver_computes),
          TEST(a_progress_thread_has_its_price), TEST(the_nic_limits_packets_and_bytes),
          TEST(ranks_of_one_host_use_its_memory), TEST(the_messages_of_a_pair_follow_each_other),
          TEST(noise_and_a_slow_rank_stretch_computation))
