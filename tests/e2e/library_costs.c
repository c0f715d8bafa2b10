/* The effects that real machines showed, each against a closed form. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RUN "simulate --progress polling --compute 0 --output -" IDEAL_COSTS

static double
number_of(const char *member, const char *options)
{
  g_autoptr(Command) command = command_run(RUN "%s", options);

  ASSERT_INT(command->status, 0);
  return json_object_get_double_member(command_result(command, 0), member);
}

static double
added_microseconds(const char *options, const char *effect)
{
  g_autofree char *with = g_strconcat(options, " ", effect, NULL);
  return 1e6 * (number_of("time", with) - number_of("time", options));
}

/* Each rank receives its peer's 64 kB into scratch memory. */
#define PAIR "--platform star:2 --scenario iallreduce --algorithm recursive-doubling --size 64000"

static void
only_scratch_beyond_the_heap_is_faulted_in(void)
{
  ASSERT_NEAR(added_microseconds(PAIR, "--set host.first_touch=2GB/s --set host.heap=63999"), 32,
              1e-6);
  ASSERT_NEAR(added_microseconds(PAIR, "--set host.first_touch=2GB/s --set host.heap=64000"), 0,
              1e-6);
}

#define FAULTS "--set host.first_touch=1GB/s --set host.heap=0"

static void
scratch_is_counted_as_a_library_has_it(void)
{
  ASSERT_NEAR(added_microseconds("--platform star:4 --scenario ibcast --size 64000 "
                                 "--algorithm scatter-ring-allgather",
                                 FAULTS),
              0, 1e-6);
  ASSERT_NEAR(added_microseconds("--platform star:4 --scenario ireduce_scatter_block --size 1000 "
                                 "--algorithm ring",
                                 FAULTS " --set host.working_copies=2"),
              2 * 4, 1e-6);
}

static void
only_scattered_copies_pay_for_their_blocks(void)
{
  const char *bruck = "--platform star:8 --scenario ialltoall --algorithm bruck --size 8";
  const double added = added_microseconds(bruck, "--set host.block=1us");

  /* Three rounds pack and unpack four blocks each, and at most two rotations move eight. */
  CU_ASSERT(added > 23.9 && added < 40.1);
  ASSERT_NEAR(added_microseconds(PAIR, "--set host.block=1us"), 0, 1e-6);
}

static void
host_links_have_a_latency_of_their_own(void)
{
  /* Of the four links between two leaves, two are a host's. */
  ASSERT_NEAR(added_microseconds("--platform fattree:1x2 --scenario ibcast --algorithm linear "
                                 "--size 8",
                                 "--set link.host_latency=4us"),
              2 * 3, 1e-6);
}

/* The root's second send follows the end of its first, and that takes a round trip of 4 us. */
static void
a_send_beyond_nic_inject_awaits_its_acknowledgement(void)
{
  const char *scatter =
      "--platform star:3 --scenario iscatter --algorithm linear-in-turn --size 1000";

  ASSERT_NEAR(added_microseconds(scatter, "--set nic.inject=1000"), 0, 1e-6);
  ASSERT_NEAR(number_of("time", "--platform star:3 --scenario iscatter --algorithm linear-in-turn "
                                "--size 1000 --set nic.inject=999"),
              2 * (4 + 1) * 1e-6, 1e-12);
}

#define PUTS "--platform star:2 --scenario rma-latency --rma message --set workload.sync=flush "

static void
each_one_sided_call_has_its_cost(void)
{
  ASSERT_NEAR(added_microseconds(PUTS "--size 8 --set workload.iterations=5", "--set rma.call=3us"),
              5 * 3, 1e-6);
}

/* A bundle's operations have 48 bytes each to describe them; the flush rides on the last. */
static void
short_operations_share_a_packet(void)
{
  scratch_write("bw.csv", "shape,collective,algorithm,bytes,seconds\n"
                          "star:2,osu_put_bw,flush,2,1e-6\n");
  g_autoptr(Command) command =
      command_run("simulate compare --measurements bw.csv --output -" IDEAL_COSTS
                  "--set host.overhead=1us --set rma.bundle=8KiB");
  g_autoptr(JsonNode) report = json_from_string(command->out, NULL);
  JsonArray *rows = json_object_get_array_member(json_node_get_object(report), "comparisons");

  /* A round trip of 4 us, four overheads, and 64 times 50 bytes. */
  ASSERT_NEAR(json_object_get_double_member(json_array_get_object_element(rows, 0), "simulated"),
              (4 + 4 + 3.2) / 64 * 1e-6, 1e-11);
}

static void
bundles_deliver_the_right_data(void)
{
  static const char *const scenarios[] = {"fence",
                                          "pscw",
                                          "lock",
                                          "notify",
                                          "hashtable",
                                          "rma-latency",
                                          "lock-contention",
                                          "accumulate-ordering"};

  for (gsize n = 0; n < G_N_ELEMENTS(scenarios); n++) {
    g_autoptr(Command) command =
        command_run("simulate --platform star:4 --progress polling --rma message --output - "
                    "--set rma.bundle=1KiB --size 8,400,2KiB --scenario %s",
                    scenarios[n]);
    ASSERT_INT(command->status, 0);
    for (guint i = 0; i < json_array_get_length(command_runs(command)); i++)
      CU_ASSERT(json_object_get_boolean_member(command_result(command, i), "verified"));
  }
}

static void
a_fitted_machine_is_its_shape_and_its_settings(void)
{
  const char *run = "simulate --ranks 32 --scenario iallreduce --algorithm ring --size 1KiB "
                    "--progress polling --compute 0 --output -";
  g_autoptr(Command) named = command_run("%s --platform leonardo", run);
  g_autoptr(Command) spelled =
      command_run("%s --platform dragonfly+:10x18x20 --settings leonardo", run);
  g_autoptr(Command) plain = command_run("%s --platform dragonfly+:10x18x20", run);
  const double time = json_object_get_double_member(command_result(named, 0), "time");

  ASSERT_NEAR(json_object_get_double_member(command_result(spelled, 0), "time"), time, 0);
  CU_ASSERT(json_object_get_double_member(command_result(plain, 0), "time") != time);
}

TEST_MAIN(TEST(only_scratch_beyond_the_heap_is_faulted_in),
          TEST(scratch_is_counted_as_a_library_has_it),
          TEST(only_scattered_copies_pay_for_their_blocks),
          TEST(host_links_have_a_latency_of_their_own), TEST(each_one_sided_call_has_its_cost),
          TEST(a_send_beyond_nic_inject_awaits_its_acknowledgement),
          TEST(short_operations_share_a_packet), TEST(bundles_deliver_the_right_data),
          TEST(a_fitted_machine_is_its_shape_and_its_settings))
