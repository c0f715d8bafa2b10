/* How messages share links and NICs, against closed forms. Links take 1 us, and 1 us per 1,000
 * bytes. Under fifo, 1,600,000 bytes are 16 chunks of 100 us. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define LONG_AND_SHORT "0 1 1600000  0 2 16000"
#define CAPPED_RING "torus:3 --set nic.bandwidth=1GB/s"

static void
expect_under(const char *network, const char *platform, const char *transfers, double microseconds)
{
  g_autoptr(Command) command = command_run(
      "{ test -e transfers || simulate-cc \"$SOURCE/tests/programs/machine/transfers.c\" -o "
      "transfers; } && simulate --scenario ./transfers" IDEAL_COSTS
      "--set p2p.eager=1GiB --network %s --platform %s -- %s",
      network, platform, transfers);

  ASSERT_INT(command->status, 0);
  ASSERT_NEAR(g_ascii_strtod(command->out, NULL), microseconds, 1e-5);
}

static void
expect(const char *platform, const char *transfers, double under_fifo, double under_flow)
{
  expect_under("fifo", platform, transfers, under_fifo);
  expect_under("flow", platform, transfers, under_flow);
}

static void
an_incast_takes_the_sum_of_its_sizes(void)
{
  expect("star:4", "1 0 16000  2 0 16000  3 0 16000", 2 + 48, 2 + 48);
}

static void
the_ranks_of_a_host_share_its_link(void)
{
  expect("star:2 --ranks-per-node 2", "0 2 16000  1 3 16000", 2 + 32, 2 + 32);
}

static void
a_short_message_shares_the_link_with_a_long_one(void)
{
  /* Under fifo the long one has the link for as long between each two of its 4 packets. */
  expect("star:3", LONG_AND_SHORT, 2 + 16 + 3 * 4, 2 + 2 * 16);
  expect(CAPPED_RING, LONG_AND_SHORT, 1 + 16 + 3 * 4, 1 + 2 * 16);
}

static void
the_long_one_loses_only_the_short_ones_bytes(void)
{
  expect("star:3", "0 2 16000  0 1 1600000", 2 + 1616, 2 + 1616);
  expect(CAPPED_RING, "0 2 16000  0 1 1600000", 1 + 1616, 1 + 1616);
}

static void
a_cap_above_the_links_rate_changes_nothing(void)
{
  expect("star:3 --set nic.bandwidth=4GB/s", LONG_AND_SHORT, 2 + 16 + 3 * 4, 2 + 2 * 16);
}

static void
a_fatpipe_limits_each_pair_but_not_their_sum(void)
{
  scratch_write("pipe.xml", "<platform version='4.1'><cluster id='c' prefix='n' suffix='' "
                            "radical='0-3' speed='1f' bw='10GBps' lat='1us' bb_bw='1GBps' "
                            "bb_lat='1us' bb_sharing_policy='FATPIPE'/></platform>");
  expect("pipe.xml", "0 2 100000  1 3 100000", 3 + 100, 3 + 100);
  expect("pipe.xml", "0 1 4000  0 1 4000  0 1 4000", 3 + 12, 3 + 12);
  expect("pipe.xml", "0 1 100000  0 1 100000", 3 + 200, 3 + 200);
}

TEST_MAIN(TEST(an_incast_takes_the_sum_of_its_sizes), TEST(the_ranks_of_a_host_share_its_link),
          TEST(a_short_message_shares_the_link_with_a_long_one),
          TEST(the_long_one_loses_only_the_short_ones_bytes),
          TEST(a_cap_above_the_links_rate_changes_nothing),
          TEST(a_fatpipe_limits_each_pair_but_not_their_sum))
