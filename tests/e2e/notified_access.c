/* Notified access: its results, its order in the checker, and its cost. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <stdio.h>

static Command *
run_cases(const char *cases, const char *options)
{
  return command_run(
      "simulate --platform star:3 --scenario \"$SOURCE\"/tests/programs/rma/notified.c %s -- %s",
      options, cases);
}

static void
assert_passes(const char *cases, const char *options)
{
  g_autoptr(Command) run = run_cases(cases, options);
  if (run->status != 0)
    fprintf(stderr, "%.2000s\n", run->err);
  ASSERT_INT(run->status, 0);
}

static void
data_is_there_when_the_counter_rises(void)
{
  assert_passes("ping_pong every_form all_to_one",
                "--rma message,rdma --set rma.accumulate=software,nic,lock --set "
                "rma.model=unified,separate --progress polling,thread");
  assert_passes("ping_pong every_form all_to_one", "--rma message,rdma --seed 1..6");
}

static void
illegal_calls_have_their_classes(void)
{
  assert_passes("bad_calls", "--check off");
}

static void
only_counted_operations_are_ordered(void)
{
  g_autoptr(Command) before = run_cases("plain_put_before", "");
  g_autoptr(Command) low = run_cases("low_threshold", "--rma rdma");
  ASSERT_CONTAINS(before->err, "[rma-race]");
  ASSERT_CONTAINS(low->err, "[rma-race]");
}

static void
a_counter_that_never_rises_is_a_deadlock(void)
{
  g_autoptr(Command) run = run_cases("never_raised", "");
  ASSERT_INT(run->status, 3);
  ASSERT_CONTAINS(run->err, "notification counter 2 to 7");
}

static void
windows_take_the_keys_and_counts_of_mpi_4(void)
{
  assert_passes("aligned large_counts", "--ranks 3 --ranks-per-node 3 --check off");
}

/* Two ranks each send two faces over two links of 1 us. Under RDMA each put is followed by an
 * atomic, and both are acknowledged. */
static void
a_halo_takes_one_way(void)
{
  g_autoptr(Command) run =
      command_run("simulate --platform star:2 --scenario notify --size 8 --rma message,rdma "
                  "--progress polling --compute 0 --output -" IDEAL_COSTS);
  ASSERT_NEAR(command_time(run, 0) * 1e6, 2, 0.05);
  ASSERT_NEAR(command_time(run, 1) * 1e6, 2, 0.05);
  ASSERT_INT(json_object_get_int_member(command_result(run, 0), "messages"), 4);
}

static void
a_notified_halo_takes_under_half_of_a_fenced_one(void)
{
  const char *options = "--platform torus:16x16 --size 64 --rma rdma --progress polling --compute "
                        "0 --set workload.exchanges=3 --output -";
  g_autoptr(Command) notified = command_run("simulate --scenario notify %s", options);
  g_autoptr(Command) fenced = command_run("simulate --scenario fence %s", options);
  ASSERT_INT(notified->status, 0);
  CU_ASSERT(command_time(notified, 0) < command_time(fenced, 0) / 2);
}

static void
the_lesson_saves_a_round_trip(void)
{
  g_autoptr(Command) run =
      command_run("simulate lesson notify >/dev/null && simulate --platform star:2 --scenario "
                  "notify.c --set compute=declared" IDEAL_COSTS);
  g_autoptr(Command) hasty =
      command_run("sed -i /MPI_Wait/d notify.c && simulate --platform star:2 --scenario notify.c");
  /* Three crossings of 2 us, and then one. Rank 1 starts its clock one crossing before rank 0. */
  ASSERT_CONTAINS(run->out, "put, flush and message: 42 after 8.0 us");
  ASSERT_CONTAINS(run->out, "notified put: 42 after 4.0 us");
  ASSERT_CONTAINS(hasty->err, "[rma-race]");
}

TEST_MAIN(TEST(the_lesson_saves_a_round_trip), TEST(data_is_there_when_the_counter_rises),
          TEST(illegal_calls_have_their_classes), TEST(only_counted_operations_are_ordered),
          TEST(a_counter_that_never_rises_is_a_deadlock),
          TEST(windows_take_the_keys_and_counts_of_mpi_4), TEST(a_halo_takes_one_way),
          TEST(a_notified_halo_takes_under_half_of_a_fenced_one))
