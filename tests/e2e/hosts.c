/* What a host's ranks share, and the rendezvous protocols, against closed forms. Links take 1 us,
 * and 1 us per 1,000 bytes. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PURE " --progress polling --compute 0 --no-data "
#define ONE_HOST "--platform star:1 --set node.latency=0" PURE
#define TEN_RANKS ONE_HOST "--ranks-per-node 10 --algorithm linear --size 1000000 --scenario "
#define SLOW_COPY " --set host.copy=1GB/s --set node.bandwidth=inf "

static void
the_receiver_copies_a_long_message_within_a_host(void)
{
  /* The root copies its own block too. */
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "igather" SLOW_COPY), 10 * 1000, 1e-6);
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "ibcast" SLOW_COPY), 1000, 1e-6);
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "igather --set node.bandwidth=2GB/s"), 9 * 500, 1e-6);
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "iscatter --set node.bandwidth=2GB/s"), 9 * 500, 1e-6);
}

static void
copies_and_reductions_share_the_memory(void)
{
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "ibcast" SLOW_COPY "--set node.memory_bandwidth=3GB/s"),
              9 * 1000 / 3.0, 1e-3);
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "ibcast" SLOW_COPY "--set node.memory_bandwidth=9GB/s"),
              1000, 1e-3);
  ASSERT_NEAR(ideal_microseconds(ONE_HOST
                                 "--ranks-per-node 4 --scenario iallreduce --size 1000000 "
                                 "--algorithm recursive-doubling --set node.bandwidth=inf "
                                 "--set host.reduce=1GB/s --set node.memory_bandwidth=2GB/s"),
              2 * 4 * 1000 / 2.0, 1e-3);
}

static void
accelerator_links_limit_each_direction_and_need_no_cpu(void)
{
#define DMA " --set node.transfer=dma --set node.bandwidth=2GB/s --set node.memory_bandwidth=1MB/s"
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "igather" DMA), 9 * 500, 1e-6);
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "ibcast --set host.copy=1MB/s" DMA), 9 * 500, 1e-6);
  ASSERT_NEAR(ideal_microseconds(TEN_RANKS "ialltoall" DMA), 9 * 500, 1e-6);
}

static void
a_hosts_ranks_share_the_engine_of_their_nic(void)
{
#define OFFLOADED                                                                                  \
  "--platform star:1 --ranks-per-node 8 --progress offload --compute 0 --no-data --size 1000000 "  \
  "--scenario iallreduce --algorithm recursive-doubling --set node.latency=0 "                     \
  "--set node.transfer=dma --set node.bandwidth=inf --set nic.reduce=1GB/s "
  ASSERT_NEAR(ideal_microseconds(OFFLOADED), 8 * 3 * 1000, 1e-6);
  ASSERT_NEAR(ideal_microseconds(OFFLOADED "--set node.nics=8"), 3 * 1000, 1e-6);
}

static void
a_get_waits_for_the_targets_nic_to_fetch(void)
{
#define GET                                                                                        \
  "--platform star:2 --scenario rma-latency --rma rdma --size 1000 --progress polling "            \
  "--set workload.operation=get --set workload.iterations=1 "
  ASSERT_NEAR(ideal_microseconds(GET "--set nic.dma=3us") - ideal_microseconds(GET), 3, 1e-6);
}

static void
nics_multiply_a_hosts_bandwidth(void)
{
#define EXCHANGE                                                                                   \
  "--platform star:2 --ranks-per-node 4 --scenario ialltoall --algorithm linear --size "           \
  "1000000" PURE
#define LONG "--platform star:2 --scenario ibcast --algorithm linear --size 1000000" PURE
  CU_ASSERT(ideal_microseconds(EXCHANGE) > 3.5 * ideal_microseconds(EXCHANGE "--set node.nics=4"));
  ASSERT_NEAR(ideal_microseconds(LONG "--set node.nics=4 --set node.stripe=1000001"), 6 + 1000,
              1e-6);
  ASSERT_NEAR(ideal_microseconds(LONG "--set node.nics=4 --set node.stripe=1000000"), 6 + 250,
              1e-6);
  ASSERT_NEAR(ideal_microseconds(LONG "--set node.nics=4 --set node.stripe=1 --network flow"),
              6 + 250, 1e-3);
}

static double
received_after(const char *protocol, const char *arguments)
{
  g_autoptr(Command) command =
      command_run("simulate" IDEAL_COSTS "--platform star:2 --set p2p.rendezvous=%s --check calls "
                  "--scenario \"$SOURCE/tests/programs/machine/exchange.c\" -- %s",
                  protocol, arguments);
  const char *text = strstr(command->out, "received after ");

  ASSERT_INT(command->status, 0);
  return text != NULL ? g_ascii_strtod(text + strlen("received after "), NULL) : -1;
}

static void
each_rendezvous_needs_the_progress_of_fewer_ranks(void)
{
  /* A packet takes 2 us, the data 100 more, and a rank computes for 500. */
  ASSERT_NEAR(received_after("clear-to-send", "100000 500 0"), 500 + 102, 0.01);
  ASSERT_NEAR(received_after("get", "100000 500 0"), 2 + 2 + 102, 0.01);
  ASSERT_NEAR(received_after("get", "100000 0 500"), 500 + 2 + 102, 0.01);
  ASSERT_NEAR(received_after("offloaded", "100000 500 500 both"), 500, 0.01);
  ASSERT_NEAR(received_after("push", "100000 500 0"), 102, 0.01);
}

static void
every_way_of_moving_a_message_keeps_its_meaning(void)
{
  static const char *const programs[] = {"send_modes", "cancel_send"};

  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autoptr(Command) command = command_run(
        "simulate --platform star:2 -n 2 --ranks-per-node 1,2 --check calls --jobs 1 --seed 1 "
        "--set p2p.rendezvous=get,offloaded --set node.nics=2 --set node.stripe=100 "
        "--progress polling,offload --scenario \"$SOURCE/tests/programs/messages/%s.c\"",
        programs[i]);
    ASSERT_INT(command->status, 0);
  }
  g_autoptr(Command) fence =
      command_run("simulate --platform torus:4x4 --scenario fence --size 8 --rma message "
                  "--compute 0 --set p2p.eager=4 --set p2p.rendezvous=get,offloaded,push");
  ASSERT_INT(fence->status, 0);
}

TEST_MAIN(TEST(the_receiver_copies_a_long_message_within_a_host),
          TEST(copies_and_reductions_share_the_memory),
          TEST(accelerator_links_limit_each_direction_and_need_no_cpu),
          TEST(a_hosts_ranks_share_the_engine_of_their_nic),
          TEST(a_get_waits_for_the_targets_nic_to_fetch), TEST(nics_multiply_a_hosts_bandwidth),
          TEST(each_rendezvous_needs_the_progress_of_fewer_ranks),
          TEST(every_way_of_moving_a_message_keeps_its_meaning))
