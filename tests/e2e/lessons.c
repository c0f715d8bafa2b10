/* `simulate lesson`, and the point of each lesson and of the changes that docs/lessons.md suggests.
 * With IDEAL_COSTS a packet crosses a star in 2 us and 1 ns a byte. */

#include "tests/support/command.h"
#include "tests/support/suite.h"

#define UNCHANGED ""
#define ROUND_TRIP 4.0
/* On two ranks: a broadcast and a barrier to create a window, and a barrier to free it. */
#define WINDOW_PACKETS 5

/* Runs a fresh copy of the lesson, edited by a sed script. What it prints is in `err`. */
static Command *
run_lesson(const char *name, const char *edit, int ranks, const char *options)
{
  return command_run("rm -f %s.c && simulate lesson %s >/dev/null && sed -i '%s' %s.c && "
                     "simulate --platform star:%d --scenario %s.c --output -" IDEAL_COSTS "%s",
                     name, name, edit, name, ranks, name, options);
}

static gint64
messages_of(Command *command)
{
  return json_object_get_int_member(command_result(command, 0), "messages");
}

static double
number_after(const Command *command, const char *label)
{
  const char *place = strstr(command->err, label);

  ASSERT_CONTAINS(command->err, label);
  return place != NULL ? g_ascii_strtod(place + strlen(label), NULL) : -1;
}

static void
expect_finding(const Command *command, const char *rule)
{
  ASSERT_INT(command->status, 3);
  ASSERT_CONTAINS(command->err, rule);
}

/* ---- The command ---- */

static void
the_list_is_the_manuals_course_with_its_commands(void)
{
  g_autoptr(Command) listed =
      command_run("for name in $(simulate lesson | awk 'NR > 1 { print $1 }'); do "
                  "echo simulate lesson $name; simulate lesson $name | sed -n 's/^  //p'; done");
  g_autoptr(Command) manual =
      command_run("sed -n '/^simulate lesson /{N;s/ # exits.*//;p}' \"$SOURCE/docs/lessons.md\"");
  g_autoptr(Command) list = command_run("simulate lesson");

  ASSERT_CONTAINS(listed->out, manual->out);
  ASSERT_CONTAINS(manual->out, listed->out);
  ASSERT_CONTAINS(list->out, "what a lock really sends\n");
}

static void
a_changed_copy_is_kept(void)
{
  g_autoptr(Command) twice =
      command_run("rm -f lock.c && simulate lesson lock && simulate lesson lock && "
                  "cmp lock.c \"$SOURCE/scenarios/lessons/lock.c\"");
  ASSERT_INT(twice->status, 0);

  g_autoptr(Command) changed = command_run("echo '/* mine */' >>lock.c && simulate lesson lock");
  g_autofree char *kept = scratch_read("lock.c");
  ASSERT_INT(changed->status, 2);
  ASSERT_CONTAINS(changed->err, "lock.c is here already");
  ASSERT_CONTAINS(kept, "/* mine */");
}

static void
bad_input_is_named(void)
{
  static const char *const cases[][2] = {
      {"simulate lesson fense", "'fence'"},
      {"simulate lesson fence.c", "'fence'"},
      {"simulate lesson fence lock", "lock"},
      {"mkdir -p taken/flush.c && cd taken && simulate lesson flush", "flush.c"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run("%s", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
  }
}

/* ---- The lessons ---- */

static void
the_middle_fence_carries_the_answer(void)
{
  g_autoptr(Command) whole = run_lesson("fence", UNCHANGED, 2, "--set rma.fence=barrier");
  ASSERT_INT(whole->status, 0);
  ASSERT_CONTAINS(whole->err, "the answer is 42\n");
  /* Three barriers, and twice a put, a flush and its acknowledgement. */
  ASSERT_INT(messages_of(whole), WINDOW_PACKETS + 3 * 2 + 2 * 3);

  g_autoptr(Command) cut = run_lesson("fence", "/opens the second/d", 2, "--set rma.fence=barrier");
  ASSERT_CONTAINS(cut->err, "the answer is 1\n");
  expect_finding(cut, "[rma-race]");
}

static void
each_assertion_saves_a_collective(void)
{
  g_autoptr(Command) with = run_lesson("assertions", UNCHANGED, 8, "");
  g_autoptr(Command) without = run_lesson("assertions", "s/MPI_MODE_NO[A-Z]*,/0,/g", 8, "");
  ASSERT_INT(with->status, 0);
  ASSERT_INT(messages_of(without) - messages_of(with), 2 * 8 * 3); /* 2 p log p */
  CU_ASSERT(number_after(with, "with assertions:") < number_after(with, "without assertions:"));

  g_autoptr(Command) lie = run_lesson("assertions", "s/_NOSUCCEED,/_NOPRECEDE,/", 2, "");
  expect_finding(lie, "[rma-assert]");
}

static void
pscw_waits_for_the_target_alone(void)
{
  g_autoptr(Command) slow = run_lesson("pscw", "s/usleep(8)/usleep(800)/", 3, "");
  ASSERT_INT(slow->status, 0);
  /* Rank 1 computes, its post goes out, and the put comes back. */
  ASSERT_NEAR(number_after(slow, "rank 1 has 42 after"), 3 + ROUND_TRIP, 0.1);

  g_autoptr(Command) wrong = run_lesson("pscw", "s/group_of(0)/group_of(2)/", 3, "");
  expect_finding(wrong, "0 -> 1 -> 2 -> 0");
}

static void
a_lazy_lock_sends_nothing_itself(void)
{
  const int others = WINDOW_PACKETS + 1;

  g_autoptr(Command) lazy = run_lesson("lock", UNCHANGED, 2, "");
  ASSERT_INT(lazy->status, 0);
  ASSERT_INT(messages_of(lazy), others + 2 + 5);
  ASSERT_NEAR(number_after(lazy, "1, MPI_Win_lock: 0.00 us, the whole epoch:"), ROUND_TRIP, 0.1);
  ASSERT_NEAR(number_after(lazy, "3, MPI_Win_lock: 0.00 us, the whole epoch:"), 2 * ROUND_TRIP,
              0.1);

  g_autoptr(Command) request = run_lesson("lock", "/update(3/d", 2, "--set rma.lock=request");
  ASSERT_INT(messages_of(request), others + 5);

  g_autoptr(Command) atomic = run_lesson("lock", "/update(3/d", 2, "--rma rdma");
  ASSERT_INT(messages_of(atomic), others + 8);
  /* Of its two atomics, the one on the global word at rank 0 stays within the host. */
  ASSERT_NEAR(number_after(atomic, "MPI_Win_lock:"), ROUND_TRIP, 0.5);
}

static void
a_busy_target_delays_only_messages_under_polling(void)
{
  const char *longer = "s/usleep(8)/usleep(100)/";

  g_autoptr(Command) polling = run_lesson("busy-target", longer, 2, "");
  ASSERT_INT(polling->status, 0);
  ASSERT_NEAR(number_after(polling, "first get: 42 after"), 100, ROUND_TRIP);
  ASSERT_NEAR(number_after(polling, "second get: 42 after"), ROUND_TRIP, 0.1);

  g_autoptr(Command) thread = run_lesson("busy-target", longer, 2, "--progress thread");
  ASSERT_NEAR(number_after(thread, "first get: 42 after"), ROUND_TRIP, 0.1);

  g_autoptr(Command) rdma = run_lesson("busy-target", longer, 2, "--rma rdma");
  ASSERT_NEAR(number_after(rdma, "first get: 42 after"), 2 * ROUND_TRIP, 0.1);
}

static void
only_a_flush_waits_for_the_target(void)
{
  g_autoptr(Command) right = run_lesson("flush", "s/usleep(2)/usleep(20)/", 2, "");
  ASSERT_INT(right->status, 0);
  ASSERT_NEAR(number_after(right, "first block:"), 0, 0.1);
  ASSERT_NEAR(number_after(right, "second block:"), 8.192 + ROUND_TRIP, 0.1);
  ASSERT_CONTAINS(right->err, "reads a and b");

  g_autoptr(Command) local = run_lesson("flush", "s/_flush(/_flush_local(/", 2, "");
  expect_finding(local, "[rma-race]");

  g_autoptr(Command) none = run_lesson("flush", "/_flush_local(/d; /usleep(2)/d", 2, "--rma rdma");
  ASSERT_CONTAINS(none->err, "reads b and b");
  expect_finding(none, "[buffer-in-use]");
}

static void
ordering_costs_round_trips_and_keeps_the_last_value(void)
{
  g_autoptr(Command) plain = run_lesson("ordering", UNCHANGED, 2, "");
  ASSERT_INT(plain->status, 0);
  ASSERT_NEAR(number_after(plain, "ordered:"), 4 * (8.192 + ROUND_TRIP), 0.1);
  ASSERT_NEAR(number_after(plain, "unordered:"), 4 * 8.192 + ROUND_TRIP, 0.1);

  g_autoptr(Command) small = run_lesson("ordering", "s/COUNT 2048/COUNT 2/", 2, "");
  ASSERT_NEAR(number_after(small, "ordered:"), ROUND_TRIP, 0.1);

  g_autoptr(Command) seeds =
      command_run("rm ordering.c && simulate lesson ordering && "
                  "simulate --platform star:2 --scenario ordering.c --seed 1,2,3,4");
  ASSERT_INT(seeds->status, 0);
  CU_ASSERT(!g_regex_match_simple("\\bordered: rank 1 is left with [^4]", seeds->out, 0, 0));
  CU_ASSERT(g_regex_match_simple("unordered: rank 1 is left with [123]", seeds->out, 0, 0));
}

static void
a_separate_window_is_stale_until_synchronised(void)
{
  g_autoptr(Command) separate = run_lesson("models", UNCHANGED, 2, "--set rma.model=separate");
  ASSERT_CONTAINS(separate->err, "before MPI_Win_sync: 0\nafter MPI_Win_sync: 42\n");
  expect_finding(separate, "[rma-race]");

  g_autoptr(Command) unified = run_lesson("models", UNCHANGED, 2, "");
  ASSERT_CONTAINS(unified->err, "before MPI_Win_sync: 42\n");
  ASSERT_INT(unified->status, 0);

  g_autoptr(Command) mended = run_lesson("models", "/\"before/d", 2, "--set rma.model=separate");
  ASSERT_INT(mended->status, 0);
}

static void
a_broadcast_overlaps_only_with_progress(void)
{
  const char *longer = "s/WORK_US 40/WORK_US 800/";

  g_autoptr(Command) polling = run_lesson("overlap", longer, 2, "");
  ASSERT_INT(polling->status, 0);
  /* Clear to send goes out, and the data comes back. */
  ASSERT_NEAR(number_after(polling, "0, the last rank's MPI_Wait:"), ROUND_TRIP + 262.144, 0.1);
  ASSERT_NEAR(number_after(polling, "7, the last rank's MPI_Wait:"), 0, 0.1);

  g_autoptr(Command) thread = run_lesson("overlap", longer, 2, "--progress thread");
  ASSERT_NEAR(number_after(thread, "0, the last rank's MPI_Wait:"), 0, 0.1);
}

static void
collectives_match_by_order_within_a_communicator(void)
{
  g_autoptr(Command) wrong = run_lesson("wrong-order", UNCHANGED, 2, "");
  ASSERT_CONTAINS(wrong->err, "rank 1 has 1 and a sum of 43\n");
  expect_finding(wrong, "[collective-mismatch]");
  expect_finding(wrong, "[deadlock]");

  g_autoptr(Command) apart =
      run_lesson("wrong-order", "/MPI_Init/a MPI_Comm_dup(MPI_COMM_WORLD, &for_sum);", 2, "");
  ASSERT_INT(apart->status, 0);
  ASSERT_CONTAINS(apart->err, "rank 0 has 42 and a sum of 2\n");
  ASSERT_CONTAINS(apart->err, "rank 1 has 42 and a sum of 2\n");
}

TEST_MAIN(TEST(the_list_is_the_manuals_course_with_its_commands), TEST(a_changed_copy_is_kept),
          TEST(bad_input_is_named), TEST(the_middle_fence_carries_the_answer),
          TEST(each_assertion_saves_a_collective), TEST(pscw_waits_for_the_target_alone),
          TEST(a_lazy_lock_sends_nothing_itself),
          TEST(a_busy_target_delays_only_messages_under_polling),
          TEST(only_a_flush_waits_for_the_target),
          TEST(ordering_costs_round_trips_and_keeps_the_last_value),
          TEST(a_separate_window_is_stale_until_synchronised),
          TEST(a_broadcast_overlaps_only_with_progress),
          TEST(collectives_match_by_order_within_a_communicator))
