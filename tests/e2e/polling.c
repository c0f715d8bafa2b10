/* Loops that poll take the time of their turns, and are a deadlock only if they wait in vain. */
#include "tests/e2e/must_succeed.h"

#define SOURCE "\"$SOURCE\"/tests/programs/running/polls.c"
#define SIMULATE "simulate --platform star:4 --output - --set spin.limit=1000 --scenario "
#define POLLS SIMULATE SOURCE " "
#define POLL 50e-9

static void
polls_with_nothing_pending_take_their_time_whatever_the_limit(void)
{
  g_autoptr(Command) run = command_run(POLLS "-- look 20000");
  ASSERT_INT(run->status, 0);
  ASSERT_NEAR(command_time(run, 0), 20000 * (200e-9 + 2 * POLL), 1e-12);
}

/* A loop that counts its turns has none skipped. */
static void
skipping_idle_turns_changes_no_time(void)
{
  static const char *const options[] = {"--progress polling", "--progress thread",
                                        "--network flow"};

  for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
    g_autoptr(Command) idle = command_run(POLLS "%s -- idle 1.23456e-3", options[i]);
    g_autoptr(Command) counting = command_run(POLLS "%s -- count 1.23456e-3", options[i]);
    ASSERT_NEAR(command_time(idle, 0), command_time(counting, 0), 0);
  }
}

/* An explanation must see every call, so none is skipped or answered from memory. */
static void
observing_the_polls_changes_no_time(void)
{
  const char *run =
      "simulate --platform star:4 -n 6 --ranks-per-node 2 --set compute=declared,counted "
      "--progress polling,thread,offload --scenario "
      "\"$SOURCE\"/tests/programs/running/uneven_polls.c --jobs 1";
  g_autoptr(Command) quick = command_run("%s", run);
  g_autoptr(Command) observed = command_run("%s --explain", run);

  ASSERT_INT(quick->status, 0);
  ASSERT_CONTAINS(quick->out, ".");
  CU_ASSERT_STRING_EQUAL(quick->out, observed->out);
}

static void
every_turn_of_a_counting_loop_is_made(void)
{
  g_autoptr(Command) run =
      command_run(POLLS "-n 2" IDEAL_COSTS "--set host.poll=100ns -- count 0.99995e-3");
  /* The message is 2 us on its way. */
  ASSERT_CONTAINS(run->err, "10020 turns\n");
}

static void
an_idle_loop_may_wait_for_hours(void)
{
  g_autoptr(Command) run = command_run(POLLS "-- idle 10000");
  ASSERT_INT(run->status, 0);
  ASSERT_NEAR(command_time(run, 0), 10000, 3e-6);
}

static void
a_verdict_names_the_limit_that_it_rests_on(void)
{
  g_autoptr(Command) idle = command_run(POLLS "-- idle -1");
  g_autoptr(Command) counting = command_run(POLLS "-- count -1");
  g_autoptr(Command) impatient = command_run(POLLS "--set spin.patience=1ms -- clock -1");
  g_autoptr(Command) patient = command_run(POLLS "-n 2 -- clock -1");

  ASSERT_INT(idle->status, 3);
  CU_ASSERT_PTR_NULL(strstr(idle->err, "rests on a limit"));
  ASSERT_INT(counting->status, 3);
  ASSERT_CONTAINS(counting->err, "raise spin.limit");
  CU_ASSERT(command_time(counting, 0) >= 1000 * POLL);
  ASSERT_CONTAINS(impatient->err, "raise spin.patience");
  ASSERT_INT(patient->status, 0);
}

static void
a_flag_loop_ends_however_it_is_built(void)
{
  static const char *const runs[] = {SOURCE " --set compute=declared",
                                     SOURCE " --set compute=counted",
                                     "./counted --set compute=counted"};

  MUST_SUCCEED("simulate-cc --count-work " SOURCE " -o counted && simulate-cc " SOURCE " -o plain");
  for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(Command) run =
        command_run(SIMULATE "%s -n 2 --rma rdma --check calls -- flag 1e-4", runs[i]);
    ASSERT_INT(run->status, 0);
    ASSERT_NEAR(command_time(run, 0), 1.1e-4, 1e-5);
  }
  MUST_SUCCEED(SIMULATE "./plain -n 2 --rma rdma --set compute=measured -- flag 1e-4");
}

/* The flag is put at 0.1 ms, and arrives a microsecond later. */
static void
a_flag_loop_with_no_instrumentation_ends_and_repeats(void)
{
  const char *line = SIMULATE "./plain -n 2 --rma rdma --set compute=declared "
                              "--set host.collective=0 --set nic.dma=0 -- flag 1e-4";

  MUST_SUCCEED("simulate-cc " SOURCE " -o plain");
  g_autoptr(Command) first = command_run("%s", line);
  g_autoptr(Command) second = command_run("%s", line);
  g_autoptr(Command) starved =
      command_run(SIMULATE "./plain -n 2 --rma message --set compute=declared -- flag 1e-4");

  ASSERT_INT(first->status, 0);
  ASSERT_NEAR(command_time(first, 0), 1.05e-4, 5e-6);
  ASSERT_NEAR(command_time(second, 0), command_time(first, 0), 0);
  ASSERT_INT(starved->status, 3);
  ASSERT_CONTAINS(starved->err, "window memory with no MPI call");
}

TEST_MAIN(TEST(polls_with_nothing_pending_take_their_time_whatever_the_limit),
          TEST(skipping_idle_turns_changes_no_time), TEST(observing_the_polls_changes_no_time),
          TEST(every_turn_of_a_counting_loop_is_made), TEST(an_idle_loop_may_wait_for_hours),
          TEST(a_verdict_names_the_limit_that_it_rests_on),
          TEST(a_flag_loop_ends_however_it_is_built),
          TEST(a_flag_loop_with_no_instrumentation_ends_and_repeats))
