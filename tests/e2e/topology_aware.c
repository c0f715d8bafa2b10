/* The algorithms that follow a torus, a host's NICs or Bine's peers use them as their papers say.
 */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RACE "simulate --progress polling --compute 0 --output - "

static double
figure(Command *command, guint run, const char *name)
{
  CU_ASSERT(json_object_get_int_member(command_result(command, run), "status") == 0);
  return json_object_get_double_member(command_result(command, run), name);
}

/* Each of 2(p - 1) rounds takes one link's latency and a part of a ring's share, if no two rings
 * meet. */
static void
hamiltonian_rings_share_no_link(void)
{
  static const struct {
    const char *shape;
    int hosts, rings;
  } cases[] = {{"4x4", 16, 4}, {"4x8", 32, 4}, {"8x4", 32, 4}, {"3x5", 15, 2}, {"4x4x4", 64, 4}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run(RACE "--platform torus:%s --scenario iallreduce --algorithm hamiltonian-rings "
                         "--size %d" IDEAL_COSTS,
                    cases[i].shape, 1000 * cases[i].hosts * cases[i].rings);
    ASSERT_NEAR(figure(command, 0, "time"), 2 * (cases[i].hosts - 1) * 2e-6, 1e-12);
  }
}

static void
bines_scatter_and_allgather_send_each_byte_to_each_rank_once(void)
{
  g_autoptr(Command) command =
      command_run(RACE "--platform star:16 --root 5 --scenario ibcast --algorithm "
                       "bine-scatter-allgather --size 1600" IDEAL_COSTS);

  ASSERT_NEAR(figure(command, 0, "wire_bytes"), 15 * 1600, 0);
}

static void
a_leader_for_each_nic_uses_them_all(void)
{
  g_autoptr(Command) command = command_run(
      RACE "--platform star:2 --ranks-per-node 4 --scenario iallreduce --size 4MiB --no-data "
           "--algorithm hierarchical,multi-leader,rail-aligned" IDEAL_COSTS
           "--set node.nics=4 --set node.bandwidth=inf --set node.memory_bandwidth=inf");

  ASSERT_NEAR(figure(command, 0, "time") / figure(command, 1, "time"), 4, 0.1);
  ASSERT_NEAR(figure(command, 0, "time") / figure(command, 2, "time"), 4, 0.1);
}

TEST_MAIN(TEST(hamiltonian_rings_share_no_link),
          TEST(bines_scatter_and_allgather_send_each_byte_to_each_rank_once),
          TEST(a_leader_for_each_nic_uses_them_all))
