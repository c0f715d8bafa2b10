/* --explain: the critical path against closed forms, and the busiest links. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define EXPLAIN " --explain --output - "
#define EVERY_PROGRESS " --progress polling,thread,offload "
#define BUSY_RANK                                                                                  \
  "simulate --platform star:2 --scenario \"$SOURCE/tests/programs/timelines/busy_rank.c\""         \
  " --network fifo,flow" EXPLAIN

/* In microseconds. */
typedef struct {
  double latency, transfer, queueing, overhead, progress, compute;
} Parts;

static Parts
parts_of(JsonObject *run)
{
  JsonObject *path = json_object_get_object_member(run, "critical_path");

  CU_ASSERT_PTR_NOT_NULL_FATAL(path);
  return (Parts){1e6 * json_object_get_double_member(path, "latency"),
                 1e6 * json_object_get_double_member(path, "transfer"),
                 1e6 * json_object_get_double_member(path, "queueing"),
                 1e6 * json_object_get_double_member(path, "overhead"),
                 1e6 * json_object_get_double_member(path, "progress"),
                 1e6 * json_object_get_double_member(path, "compute")};
}

/* On an idle network nothing queues, though the NIC must fetch the payload. */
static void
a_fetch_by_the_nic_is_latency(void)
{
  g_autoptr(Command) command =
      command_run("simulate --platform star:2 --scenario ibcast --algorithm binomial --size 1000 "
                  "--progress polling --explain --output -" IDEAL_COSTS "--set nic.dma=3us");
  JsonObject *path = json_object_get_object_member(command_result(command, 0), "critical_path");

  ASSERT_NEAR(json_object_get_double_member(path, "latency"), 3e-6 + 2e-6, 1e-12);
  ASSERT_NEAR(json_object_get_double_member(path, "queueing"), 0, 1e-12);
}

static void
assert_every_run_adds_up(Command *command)
{
  CU_ASSERT(json_array_get_length(command_runs(command)) > 0);
  for (guint i = 0; i < json_array_get_length(command_runs(command)); i++) {
    JsonObject *run = command_result(command, i);
    const Parts p = parts_of(run);
    ASSERT_NEAR(p.latency + p.transfer + p.queueing + p.overhead + p.progress + p.compute,
                1e6 * json_object_get_double_member(run, "time"), 1e-7);
  }
}

static void
assert_every_run_has(Command *command, Parts expected)
{
  assert_every_run_adds_up(command);
  for (guint i = 0; i < json_array_get_length(command_runs(command)); i++) {
    const Parts parts = parts_of(command_result(command, i));
    ASSERT_NEAR(parts.latency, expected.latency, 1e-6);
    ASSERT_NEAR(parts.transfer, expected.transfer, 1e-6);
    ASSERT_NEAR(parts.queueing, expected.queueing, 1e-6);
    ASSERT_NEAR(parts.overhead, expected.overhead, 1e-6);
    ASSERT_NEAR(parts.progress, expected.progress, 1e-6);
    ASSERT_NEAR(parts.compute, expected.compute, 1e-6);
  }
}

/* A block takes 2 us of latency and 1 us of transfer. Linear's last block queues behind six others,
 * and Bruck sends four blocks in each of three rounds. */
static void
alltoall_on_a_star(void)
{
  static const struct {
    const char *algorithm;
    Parts parts;
  } cases[] = {{"pairwise", {.latency = 14, .transfer = 7}},
               {"linear", {.latency = 2, .transfer = 1, .queueing = 6}},
               {"bruck", {.latency = 6, .transfer = 12}}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run("simulate --platform star:8 --scenario ialltoall --size 1000 --algorithm %s"
                    " --network fifo,flow" IDEAL_COSTS EXPLAIN,
                    cases[i].algorithm);
    assert_every_run_has(command, cases[i].parts);
  }
}

/* Each of the three rounds of a dissemination barrier takes o + L + o. */
static void
barrier_under_loggops(void)
{
  g_autoptr(Command) command = command_run(
      "simulate --network loggops -n 8 --scenario ibarrier --algorithm dissemination --progress"
      " polling --set loggops.L=5us --set loggops.o=1us --set loggops.g=1us" EXPLAIN);
  assert_every_run_has(command, (Parts){.latency = 15, .overhead = 6});
}

/* A message of s bytes takes 2o + L + (s - 1)G, of which the CPU's (s - 1)O is overhead. */
static void
bytes_under_loggops_are_transfer(void)
{
  const char *run =
      "simulate --network loggops -n 2 --scenario ibcast --algorithm linear --size 1001"
      " --progress polling,offload --set loggops.L=5us --set loggops.o=1us"
      " --set loggops.G=6ns" EXPLAIN;
  g_autoptr(Command) plain = command_run("%s", run);
  g_autoptr(Command) costly = command_run("%s --set loggops.O=2ns", run);

  assert_every_run_has(plain, (Parts){.latency = 5, .transfer = 6, .overhead = 2});
  assert_every_run_has(costly, (Parts){.latency = 5, .transfer = 4, .overhead = 4});
}

/* The NIC takes the 100 kB in from 2 us to 2 ms, so the receive at 1 ms cannot end before that. */
static void
a_late_receive_waits_for_the_nic_to_take_its_message(void)
{
  g_autoptr(Command) command = command_run(
      "simulate --network loggops -n 2 --scenario \"$SOURCE/tests/programs/timelines/busy_rank.c\""
      " --progress offload --set loggops.L=1us --set loggops.o=1us --set loggops.G=20ns"
      " --set loggops.S=1MiB" EXPLAIN "-- late");

  assert_every_run_has(command, (Parts){.latency = 1, .transfer = 99999 * 0.02, .overhead = 2});
}

/* Four ranks hold the lock for 1 ms in turn, also where the others only learn of that by retrying.
 */
static void
the_path_goes_through_every_holder_of_a_lock(void)
{
  g_autoptr(Command) command = command_run(
      "simulate --platform star:4 --scenario \"$SOURCE/tests/programs/timelines/busy_rank.c\""
      " --progress offload --set rma.lock=piggyback,request,atomic,mcs" EXPLAIN "-- hold");

  assert_every_run_adds_up(command);
  for (guint i = 0; i < json_array_get_length(command_runs(command)); i++)
    ASSERT_NEAR(parts_of(command_result(command, i)).compute, 4000, 1e-6);
}

/* The offer arrives at 2 us and lies until 1 ms; the answer and the 100 kB follow. */
static void
rendezvous_waits_for_progress_only_under_polling(void)
{
  g_autoptr(Command) polling = command_run(BUSY_RANK IDEAL_COSTS "-- rendezvous");
  g_autoptr(Command) others =
      command_run(BUSY_RANK IDEAL_COSTS "--progress thread,offload -- rendezvous");

  assert_every_run_has(polling, (Parts){.latency = 6, .transfer = 100, .progress = 998});
  assert_every_run_has(others, (Parts){.compute = 1000});
}

static void
computation_is_to_blame_where_progress_would_not_help(void)
{
  g_autoptr(Command) eager = command_run(BUSY_RANK IDEAL_COSTS EVERY_PROGRESS "-- eager");
  g_autoptr(Command) late = command_run(BUSY_RANK IDEAL_COSTS EVERY_PROGRESS "-- late");

  assert_every_run_has(eager, (Parts){.compute = 1000});
  assert_every_run_has(late, (Parts){.latency = 4, .transfer = 100, .compute = 1000});
}

/* What an offloading NIC saves is what the path gives as waiting for progress. */
static void
passive_target_makes_the_origin_wait(void)
{
  g_autoptr(Command) command =
      command_run(BUSY_RANK IDEAL_COSTS "--progress polling,offload -- passive");
  JsonObject *polling = command_result(command, 0), *offload = command_result(command, 1);
  const double saved = json_object_get_double_member(polling, "time") -
                       json_object_get_double_member(offload, "time");

  assert_every_run_adds_up(command);
  ASSERT_NEAR(parts_of(polling).progress, 1e6 * saved, 1e-6);
  ASSERT_NEAR(parts_of(polling).progress, 1000, 10);
  ASSERT_NEAR(parts_of(polling).compute, 2000, 1e-6);
  ASSERT_NEAR(parts_of(offload).progress, 0, 0);
}

static void
a_loop_of_polls_leads_to_the_sender(void)
{
  g_autoptr(Command) command = command_run(BUSY_RANK EVERY_PROGRESS "-- poll");

  assert_every_run_adds_up(command);
  for (guint i = 0; i < json_array_get_length(command_runs(command)); i++)
    ASSERT_NEAR(parts_of(command_result(command, i)).compute, 1000, 1e-6);
}

static void
parts_add_up_in_every_model(void)
{
  static const char *const scenarios[] = {
      "iallreduce --size 8,256KiB --algorithm ring,rabenseifner",
      "fence --size 1KiB",
      "pscw --size 1KiB --seed 3",
      "lock-contention --set workload.iterations=3 --set workload.busy=2us",
      "hashtable --set workload.iterations=3 --set noise.period=5us --set noise.length=1us",
      "\"$SOURCE/tests/cases/valid/win_sync_polling.c\" -n 2 --rma message,rdma",
      "\"$SOURCE/tests/cases/erroneous/wait_before_complete.c\" -n 2",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(scenarios); i++) {
    g_autoptr(Command) command = command_run(
        "simulate --platform torus:2x3 --network fifo,flow,loggops --scenario %s" EVERY_PROGRESS
            EXPLAIN,
        scenarios[i]);
    assert_every_run_adds_up(command);
  }
}

/* Seven blocks of 1 us each cross the root's link in a run of 9 us. */
static void
names_the_busiest_link(void)
{
  g_autoptr(Command) command =
      command_run("simulate --platform star:8 --scenario igather --root 5 --size 1000 --algorithm"
                  " linear --progress polling --explain" IDEAL_COSTS);
  ASSERT_CONTAINS(
      command->out,
      "Busiest links, of 8 in use\n   77.8% busy  6.836 KiB  host    star_link_5_DOWN\n");
}

/* Only the first of seven exchanges is hidden: the second lies waiting from 3 us to 50 us. */
static void
explains_the_overlap_run_when_compute_is_given(void)
{
  g_autoptr(Command) command =
      command_run("simulate --platform star:8 --scenario ialltoall --size 1000 --algorithm pairwise"
                  " --progress polling --compute 50us" IDEAL_COSTS EXPLAIN);

  assert_every_run_has(command, (Parts){.latency = 14, .transfer = 7});
  ASSERT_CONTAINS(command->err, "Critical path of the overlap run: 68 us");
  ASSERT_CONTAINS(command->err, "waiting for progress     47 us");
}

TEST_MAIN(TEST(a_fetch_by_the_nic_is_latency), TEST(alltoall_on_a_star),
          TEST(barrier_under_loggops), TEST(a_late_receive_waits_for_the_nic_to_take_its_message),
          TEST(bytes_under_loggops_are_transfer),
          TEST(the_path_goes_through_every_holder_of_a_lock),
          TEST(rendezvous_waits_for_progress_only_under_polling),
          TEST(computation_is_to_blame_where_progress_would_not_help),
          TEST(passive_target_makes_the_origin_wait), TEST(a_loop_of_polls_leads_to_the_sender),
          TEST(parts_add_up_in_every_model), TEST(names_the_busiest_link),
          TEST(explains_the_overlap_run_when_compute_is_given))
