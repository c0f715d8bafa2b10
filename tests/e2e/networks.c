/* Routing, other jobs and pictures of links, as a user meets them. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define QUIET " --compute 0 --progress polling --no-data --jobs 1 --output - "
#define ALLTOALL "simulate --scenario ialltoall --algorithm linear" QUIET

static void
dragonflies_are_adaptive_unless_told_otherwise(void)
{
  g_autoptr(Command) command =
      command_run("simulate --scenario ialltoall --algorithm pairwise --size 64KiB" QUIET
                  "--platform dragonfly:2x4x8 --set link.routing=auto,adaptive,static");

  ASSERT_NEAR(command_number(command, 0, "time"), command_number(command, 1, "time"), 0);
  CU_ASSERT(command_number(command, 2, "time") > 2 * command_number(command, 1, "time"));
}

static void
spray_makes_up_for_a_scattered_placement(void)
{
  g_autoptr(Command) command =
      command_run("simulate --scenario iallreduce --algorithm ring --size 16MiB" QUIET
                  "--platform fattree:8x8 --placement block,random --set link.routing=spray");
  CU_ASSERT(command_number(command, 1, "time") < 1.3 * command_number(command, 0, "time"));
}

static void
simgrids_detours_are_a_warning(void)
{
  scratch_write("xc.xml", "<platform version='4.1'><cluster id='xc' prefix='n' suffix='' "
                          "radical='0-7' speed='1f' bw='1GBps' lat='1us' topology='DRAGONFLY' "
                          "topo_parameters='2,1;2,1;2,1;1'/></platform>");
  g_autoptr(Command) own = command_run(ALLTOALL "--platform xc.xml --set link.routing=static");
  g_autoptr(Command) adaptive = command_run(ALLTOALL "--platform xc.xml");

  ASSERT_CONTAINS(own->out, "are not minimal");
  CU_ASSERT_PTR_NULL(strstr(adaptive->out, "are not minimal"));
  ASSERT_INT(adaptive->status, 0);
}

/* ---- Another job ---- */

/* Ours is on hosts 0 and 2 of two leaves, which one link joins, and the other on 1 and 3. */
#define BESIDE                                                                                     \
  ALLTOALL IDEAL_COSTS "--platform fattree:2x2 --set link.taper=2 --placement ours.hosts "

static void
write_jobs(void)
{
  scratch_write("ours.hosts", "0\n2\n");
  scratch_write("other.goal", "num_ranks 2\nrank 0 {\nl1: send 1000000b to 1 tag 0\n"
                              "l2: recv 1000000b from 1 tag 0\n}\n"
                              "rank 1 {\nl1: send 1000000b to 0 tag 0\n"
                              "l2: recv 1000000b from 0 tag 0\n}\n");
}

static void
a_job_that_shares_our_only_link_halves_it(void)
{
  write_jobs();
  g_autoptr(Command) command =
      command_run(BESIDE "--size 20000000 --network fifo,packet,flow --set link.max_chunks=256 "
                         "--set background.pattern=alltoall,permutation,other.goal");

  for (guint run = 0; run < 9; run++) {
    JsonObject *bytes = json_object_get_object_member(command_result(command, run), "link_bytes");
    ASSERT_NEAR(command_number(command, run, "slowdown"), 2, 0.06);
    ASSERT_NEAR(command_number(command, run, "time") / command_number(command, run, "slowdown"),
                0.02, 2e-5);
    ASSERT_INT(json_object_get_int_member(bytes, "global"), 4 * 20000000);
  }
}

static void
a_job_on_other_links_changes_nothing(void)
{
  g_autoptr(Command) command =
      command_run(ALLTOALL "--platform star:8 -n 4 --size 8,100KiB --network fifo,packet "
                           "--set background.pattern=incast");

  for (guint run = 0; run < 4; run++)
    ASSERT_NEAR(command_number(command, run, "slowdown"), 1, 1e-9);
}

static void
an_incast_harms_unless_endpoints_control_it(void)
{
  g_autoptr(Command) command = command_run(
      "seq 0 8 127 >victim.hosts; seq 1 8 127 >aggressor.hosts; " ALLTOALL
      "--platform dragonfly+:4x8x4 --placement victim.hosts --size 256KiB --network packet "
      "--set background.hosts=aggressor.hosts --set background.pattern=alltoall,incast "
      "--set link.congestion_control=none,endpoint");
  int harmed = 0;

  for (guint run = 0; run < 4; run++) {
    JsonObject *settings = json_object_get_object_member(command_result(command, run), "settings");
    const gboolean harms =
        g_str_equal(json_object_get_string_member(settings, "background.pattern"), "incast") &&
        g_str_equal(json_object_get_string_member(settings, "link.congestion_control"), "none");
    CU_ASSERT(harms ? command_number(command, run, "slowdown") > 1.5
                    : command_number(command, run, "slowdown") < 1.2);
    harmed += harms;
  }
  ASSERT_INT(harmed, 1);
}

static void
a_deadlock_is_found_though_the_other_job_never_ends(void)
{
  scratch_write("stuck.goal",
                "num_ranks 2\nrank 0 {\nl1: send 8b to 1 tag 0\n"
                "l2: recv 8b from 1 tag 0\n}\nrank 1 {\nl1: recv 8b from 0 tag 0\n}\n");
  g_autoptr(Command) command = command_run(
      "simulate --scenario stuck.goal --platform star:4 --set background.pattern=alltoall");
  ASSERT_INT(command->status, 3);
}

static void
what_cannot_run_is_refused(void)
{
  static const char *const mistakes[][2] = {
      {"--set background.pattern=incats", "did you mean 'incast'"},
      {"--set background.pattern=incast --set background.hosts=3",
       "2 of the platform's 4 are free"},
      {"--set background.pattern=incast --set background.hosts=ours.hosts",
       "our job runs on node-0"},
      {"--set background.pattern=stuck.goal", "never gets its message"},
      {"--set background.pattern=incast --network loggops", "no links for jobs to share"},
      {"--set link.routing=spray --network flow", "needs --network fifo or packet"},
      {"--set link.buffer=1KiB --network packet", "must hold a packet"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autoptr(Command) command = command_run(BESIDE "%s", mistakes[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, mistakes[i][1]);
  }
}

/* ---- The rest ---- */

/* Each leaf has two cables to each of two spines. */
static void
parallel_cables_all_carry_their_share(void)
{
  scratch_write("tree.xml", "<platform version='4.1'><cluster id='c' prefix='n' suffix='' "
                            "radical='0-15' speed='1f' bw='1GBps' lat='0us' topology='FAT_TREE' "
                            "topo_parameters='2;4,4;1,2;1,2'/></platform>");
  g_autoptr(Command) sprayed =
      command_run(ALLTOALL "--platform tree.xml --size 100000 --set link.routing=spray");
  g_autoptr(Command) two_nics = command_run(
      ALLTOALL "--platform tree.xml --size 100000 --ranks-per-node 2 --set node.nics=2");

  /* A host's link limits the first, with 15 blocks, and a leaf's four cables the second. */
  ASSERT_NEAR(command_number(sprayed, 0, "time") / (15 * 100e-6), 1, 0.05);
  ASSERT_NEAR(command_number(two_nics, 0, "time") / (8 * 24 * 100e-6 / 4), 1, 0.05);
}

/* Four global cables carry 64 blocks each, so the 96 on each of a leaf's two links are the most. */
static void
a_spine_uses_all_its_global_cables(void)
{
  g_autoptr(Command) command =
      command_run(ALLTOALL "--platform dragonfly+:8x2x2 --size 100000 --set link.bandwidth=1GB/s "
                           "--set link.global_cables=4 --set link.routing=static,spray");

  ASSERT_NEAR(command_number(command, 0, "time") / (96 * 100e-6), 1, 0.02);
  ASSERT_NEAR(command_number(command, 1, "time") / (96 * 100e-6), 1, 0.07);
}

static void
a_flat_cluster_has_no_routing_policies(void)
{
  scratch_write("flat.xml", "<platform version='4.1'><cluster id='c' prefix='n' suffix='' "
                            "radical='0-3' speed='1f' bw='1GBps' lat='1us'/></platform>");
  for (int nics = 1; nics <= 2; nics++) {
    g_autoptr(Command) command = command_run(
        ALLTOALL "--platform flat.xml --set link.routing=adaptive --set node.nics=%d", nics);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, "has one static route for each pair of hosts");
  }
}

static void
a_run_of_hours_says_so_at_its_start(void)
{
  static const char *const runs[] = {
      "simulate --scenario ialltoall --algorithm linear --size 1024GiB --no-data",
      "simulate --scenario fence --size 1GiB --set workload.exchanges=2000 --no-data",
      "simulate --scenario rma-latency --size 1GiB --set workload.iterations=500000 --no-data",
      "simulate --scenario long.goal",
  };

  scratch_write("long.goal",
                "num_ranks 2\n"
                "rank 0 {\nsend 70000000000000b to 1\nrecv 70000000000000b from 1\n}\n"
                "rank 1 {\nsend 70000000000000b to 0\nrecv 70000000000000b from 0\n}\n");
  for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(Command) command =
        command_run(": >errors; { %s --platform star:64 --network packet --jobs 1 2>errors & }; "
                    "until grep -q 'note: .*packet' errors || ! kill -0 $!; do sleep 0.05; done; "
                    "kill $!; cat errors",
                    runs[i]);
    ASSERT_CONTAINS(command->out,
                    "s to simulate under --network packet; --network fifo would take");
  }
}

/* The six million ports of this torus take 120 MB under fifo, and 900 MB under packet. */
static void
the_memory_of_a_models_ports_is_foreseen(void)
{
#ifndef __SANITIZE_ADDRESS__
  static const char *const runs[] = {"torus:128x128x64 --network packet",
                                     "torus:64x64x32 --network flow",
                                     "fattree:32x32x128 --set node.nics=32"};

  for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(Command) command =
        command_run("ulimit -v 400000; simulate --scenario ibarrier -n 2 --platform %s", runs[i]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, "most of that is the platform");
  }
#endif
}

static void
every_kind_of_platform_is_drawn_with_its_busiest_link(void)
{
  static const char *const platforms[] = {"star:200",      "fattree:2x2x2",    "torus:5",
                                          "torus:3x2x2x2", "dragonfly:2x2x60", "dragonfly+:2x2x2",
                                          "fattree.xml",   "odd.xml"};

  scratch_write("odd.xml",
                "<platform version='4.1'><cluster id='a&lt;b' prefix='n' suffix='' "
                "radical='0-3' speed='1f' bw='1GBps' lat='1us' bb_bw='1GBps'/></platform>");
  for (gsize i = 0; i < G_N_ELEMENTS(platforms); i++) {
    g_autoptr(Command) command =
        command_run(ALLTOALL "-n 4 --platform %s --size 8 --links l.svg", platforms[i]);
    g_autofree char *svg = scratch_read("l.svg");
    ASSERT_INT(command->status, 0);
    ASSERT_CONTAINS(svg, g_str_equal(platforms[i], "odd.xml") ? "a&lt;b_backbone" : "The busiest:");
  }
  g_autoptr(Command) others =
      command_run(ALLTOALL "--platform star:4 --size 8 --links l.png >/dev/null && " ALLTOALL
                           "--platform star:4 --size 8 --links l.pdf >/dev/null && head -c 4 l.png "
                           "| tail -c 3; head -c 4 l.pdf");
  CU_ASSERT_STRING_EQUAL(others->out, "PNG%PDF");
}

TEST_MAIN(TEST(dragonflies_are_adaptive_unless_told_otherwise),
          TEST(spray_makes_up_for_a_scattered_placement), TEST(simgrids_detours_are_a_warning),
          TEST(a_job_that_shares_our_only_link_halves_it),
          TEST(a_job_on_other_links_changes_nothing),
          TEST(an_incast_harms_unless_endpoints_control_it),
          TEST(a_deadlock_is_found_though_the_other_job_never_ends),
          TEST(what_cannot_run_is_refused), TEST(a_run_of_hours_says_so_at_its_start),
          TEST(the_memory_of_a_models_ports_is_foreseen),
          TEST(parallel_cables_all_carry_their_share), TEST(a_spine_uses_all_its_global_cables),
          TEST(a_flat_cluster_has_no_routing_policies),
          TEST(every_kind_of_platform_is_drawn_with_its_busiest_link))
