/* The built-in one-sided scenarios. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define MICROSECOND 1e-6

static const char *const scenarios[] = {
    "fence", "pscw", "lock", "lock-contention", "accumulate-ordering", "hashtable", "rma-latency"};

static double
field(Command *run, guint index, const char *name)
{
  return json_object_get_double_member(command_result(run, index), name);
}

static Command *
run_ideally(int ranks, const char *scenario, const char *options)
{
  return command_run("simulate --platform star:%d --scenario %s --output -" IDEAL_COSTS "%s", ranks,
                     scenario, options);
}

static void
assert_all_verified(Command *run)
{
  ASSERT_INT(run->status, 0);
  for (guint i = 0; i < json_array_get_length(command_runs(run)); i++)
    CU_ASSERT(json_object_get_boolean_member(command_result(run, i), "verified"));
}

static void
each_checks_its_data_and_needs_none(void)
{
  const char *format = "simulate --platform star:6 --output - --set workload.iterations=4 --set "
                       "workload.exchanges=2";
  for (gsize i = 0; i < G_N_ELEMENTS(scenarios); i++) {
    g_autoptr(Command) with = command_run("%s --scenario %s", format, scenarios[i]);
    g_autoptr(Command) without = command_run("%s --scenario %s --no-data", format, scenarios[i]);
    assert_all_verified(with);
    for (guint run = 0; run < json_array_get_length(command_runs(with)); run++) {
      ASSERT_NEAR(field(without, run, "time"), field(with, run, "time"), 0);
      ASSERT_NEAR(field(without, run, "messages"), field(with, run, "messages"), 0);
    }
  }
}

static void
each_survives_the_other_protocols_and_a_seed(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(scenarios); i++) {
    g_autoptr(Command) run = command_run(
        "simulate --platform star:5 --scenario %s --output - --seed 1 --progress polling "
        "--set rma.lock=request,mcs --set rma.accumulate=lock --set rma.model=separate "
        "--set workload.iterations=4 --set workload.exchanges=3 --set workload.ordering=raw",
        scenarios[i]);
    assert_all_verified(run);
  }
}

/* On a 4 x 4 grid each rank has four neighbours, and a collective takes four rounds. */
static void
halos_send_what_their_protocols_say(void)
{
#define HALO "--size 8 --progress polling --compute 0 "
  g_autoptr(Command) fence =
      run_ideally(16, "fence", HALO "--rma message --set workload.assertions=on,off");
  g_autoptr(Command) pscw = run_ideally(16, "pscw", HALO "--rma rdma");
  g_autoptr(Command) lock = run_ideally(16, "lock", HALO "--rma message");
  ASSERT_NEAR(field(fence, 0, "messages"), 16 * (4 + 2 * 4), 0);
  ASSERT_NEAR(field(fence, 1, "messages"), 16 * (4 + 4 * 4), 0);
  ASSERT_NEAR(field(pscw, 0, "messages"), 16 * 4 * 4, 0);
  ASSERT_NEAR(field(lock, 0, "messages"), 16 * 4 * 3, 0);
}

static void
only_rdma_overlaps_a_halo_under_polling(void)
{
  g_autoptr(Command) run =
      run_ideally(4, "fence", "--size 1MiB --progress polling --rma message,rdma");
  JsonObject *message = json_object_get_object_member(command_result(run, 0), "overlap");
  JsonObject *rdma = json_object_get_object_member(command_result(run, 1), "overlap");
  ASSERT_NEAR(json_object_get_double_member(message, "osu"), 0, 1);
  ASSERT_NEAR(json_object_get_double_member(rdma, "osu"), 100, 1);
}

static void
latency_is_a_round_trip_unless_the_target_is_busy(void)
{
  g_autoptr(Command) each =
      run_ideally(2, "rma-latency",
                  "--size 8 --progress polling --set workload.sync=flush "
                  "--set workload.operation=put,get,accumulate,get_accumulate,atomic_read");
  assert_all_verified(each);
  for (guint i = 0; i < json_array_get_length(command_runs(each)); i++)
    ASSERT_NEAR(field(each, i, "latency"), 4 * MICROSECOND, 0.02 * MICROSECOND);

  g_autoptr(Command) busy = run_ideally(2, "rma-latency",
                                        "--size 8 --progress polling --rma message,rdma --set "
                                        "workload.busy=1ms --set workload.sync=shared_lock");
  ASSERT_NEAR(field(busy, 0, "latency"), 1000 * MICROSECOND, MICROSECOND);
  ASSERT_NEAR(field(busy, 1, "latency"), 8 * MICROSECOND, 0.05 * MICROSECOND);

  g_autoptr(Command) active = run_ideally(
      3, "rma-latency",
      "--size 3 --set workload.sync=fence,pscw --set workload.operation=get,accumulate");
  assert_all_verified(active);
}

static void
latency_grows_across_the_eager_limit(void)
{
  g_autoptr(Command) run =
      command_run("simulate --platform star:2 --scenario rma-latency --output - --rma message "
                  "--progress polling --size 16384,16392");
  CU_ASSERT(field(run, 1, "latency") > field(run, 0, "latency"));
}

/* Under rdma each of the 16 additions waits for the read before it. */
static void
the_cost_of_order_is_reported(void)
{
  g_autoptr(Command) run = run_ideally(2, "accumulate-ordering",
                                       "--size 8 --progress polling --rma rdma,message "
                                       "--set workload.busy=0,30us");
  assert_all_verified(run);
  ASSERT_NEAR(field(run, 0, "time"), 16 * 4 * MICROSECOND, MICROSECOND);
  ASSERT_NEAR(field(run, 0, "time_unordered"), 4 * MICROSECOND, 0.2 * MICROSECOND);
  ASSERT_NEAR(field(run, 3, "time_unordered"), (30 + 2) * MICROSECOND, 0.2 * MICROSECOND);
}

/* Pairs do not disturb each other, so each takes as long as one alone. */
static void
origins_are_dealt_to_their_targets(void)
{
  g_autoptr(Command) run = run_ideally(9, "accumulate-ordering",
                                       "--size 8 --progress polling --rma rdma "
                                       "--set workload.origins=1,2,3,100");
  const int origins[] = {4, 6, 6, 8};
  assert_all_verified(run);
  ASSERT_NEAR(field(run, 0, "time"), 16 * 4 * MICROSECOND, MICROSECOND);
  /* An accumulate, a read and their two replies. */
  for (guint i = 0; i < G_N_ELEMENTS(origins); i++)
    ASSERT_NEAR(field(run, i, "messages"), origins[i] * 16 * 4, 0);
}

/* A writer has the lock from the grant until its unlock is back: a round trip and the hold. */
static void
contention_follows_the_queue(void)
{
#define CONTENTION                                                                                 \
  "--progress polling --rma message --set workload.hold=6us --set workload.think=0 "
  g_autoptr(Command) writers =
      run_ideally(9, "lock-contention", CONTENTION "--set workload.writers=1");
  ASSERT_NEAR(field(writers, 0, "throughput"), 1 / (10 * MICROSECOND), 1000);
  ASSERT_NEAR(field(writers, 0, "wait_median"), (8 * 10 - 6 - 4) * MICROSECOND, 0.5 * MICROSECOND);
  ASSERT_NEAR(field(writers, 0, "fairness"), 1, 0.01);

  g_autoptr(Command) readers =
      run_ideally(9, "lock-contention", CONTENTION "--set workload.writers=0");
  ASSERT_NEAR(field(readers, 0, "wait_p99"), 4 * MICROSECOND, 0.1 * MICROSECOND);
}

static void
bad_workloads_are_refused(void)
{
  static const char *const cases[][3] = {
      {"accumulate-ordering", "--set workload.ordering=raw+wow", "workload.ordering"},
      {"accumulate-ordering", "--size 12", "multiple of 8"},
      {"lock-contention", "-n 1", "at least 2 ranks"},
      {"fence", "--size 4GiB --no-data", "largest count"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) run = run_ideally(2, cases[i][0], cases[i][1]);
    ASSERT_INT(run->status, 2);
    ASSERT_CONTAINS(run->err, cases[i][2]);
  }
}

TEST_MAIN(TEST(each_checks_its_data_and_needs_none),
          TEST(each_survives_the_other_protocols_and_a_seed),
          TEST(halos_send_what_their_protocols_say), TEST(only_rdma_overlaps_a_halo_under_polling),
          TEST(latency_is_a_round_trip_unless_the_target_is_busy),
          TEST(latency_grows_across_the_eager_limit), TEST(the_cost_of_order_is_reported),
          TEST(origins_are_dealt_to_their_targets), TEST(contention_follows_the_queue),
          TEST(bad_workloads_are_refused))
