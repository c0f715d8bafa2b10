/* Users' lock and fence protocols, and `simulate verify --protocol`. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define CONTENTION                                                                                 \
  "simulate --platform star:2 --ranks-per-node 3 --scenario lock-contention --progress polling "   \
  "--rma message "                                                                                 \
  "--set workload.iterations=4 "
#define HALO                                                                                       \
  "simulate --platform star:4 --scenario fence --size 8 --progress polling --set "                 \
  "workload.exchanges=2 "

#define EXAMPLE "../../examples/same_host_lock.c"
#define MCS "locks/gate.h locks/gate.c locks/mcs.c"

/* Makes mine.c of files in sim/rma_protocols, edited by a sed script. */
static void
copy_protocol(const char *files, const char *edit)
{
  g_autoptr(Command) copy = command_run(
      "(cd \"$SOURCE\"/sim/rma_protocols && cat %s) | sed -E -e '/include \"sim|pragma once/d' "
      "-e 's/^const Protocol (lock|fence)_[a-z]+/const Protocol fencepost_\\1/' -e '%s' > mine.c",
      files, edit);
  ASSERT_INT(copy->status, 0);
}

static void
assert_fails(Command *command, int status, const char *message)
{
  ASSERT_INT(command->status, status);
  ASSERT_CONTAINS(command->err, message);
  command_free(command);
}

/* "mine.c:N", for the line with this text. */
static char *
place_of(const char *text)
{
  g_autoptr(Command) grep =
      command_run("grep -Hn -m1 -F '%s' mine.c | cut -d: -f1,2 | tr -d '\\n'", text);
  ASSERT_CONTAINS(grep->out, "mine.c:");
  return g_strdup(grep->out);
}

/* ---- Running ---- */

static void
ours_need_only_the_public_header(void)
{
  static const char *const shipped[][2] = {
      {"locks/queue.h locks/queue.c locks/piggyback.c", CONTENTION "--set rma.lock=piggyback"},
      {"locks/queue.h locks/queue.c locks/request.c", CONTENTION "--set rma.lock=request"},
      {"locks/atomic.c", CONTENTION "--set rma.lock=atomic"},
      {MCS, CONTENTION "--set rma.lock=mcs"},
      {"fences/counts.c", HALO "--set rma.fence=counts"},
      {"fences/barrier.c", HALO "--set rma.fence=barrier"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(shipped); i++) {
    copy_protocol(shipped[i][0], "");
    g_autoptr(Command) run = command_run("%s,mine.c --output -", shipped[i][1]);
    ASSERT_INT(run->status, 0);
    ASSERT_NEAR(command_time(run, 1), command_time(run, 0), 0);
  }
}

static void
parameters_are_swept_and_recorded(void)
{
  copy_protocol(EXAMPLE, "");
  g_autoptr(Command) run = command_run(
      CONTENTION "--set mine.batch=1,3 --set rma.lock=mine.c --set workload.writers=1 --output -");
  JsonObject *settings = json_object_get_object_member(command_result(run, 1), "settings");
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(settings, "rma.lock"), "mine.c");
  ASSERT_NEAR(json_object_get_double_member(settings, "mine.batch"), 3, 0);
  CU_ASSERT(command_time(run, 1) < command_time(run, 0));
  CU_ASSERT(json_object_has_member(
      json_object_get_object_member(json_node_get_object(run->json), "inputs"), "mine.c"));

  g_autoptr(Command) again = command_run(
      "%s --output -", json_object_get_string_member(command_result(run, 1), "command"));
  ASSERT_NEAR(command_time(again, 0), command_time(run, 1), 0);
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c --set mine.batch=2.5"), 2,
               "mine.batch");
}

static void
a_users_lock_serves_programs(void)
{
  copy_protocol(EXAMPLE, "");
  g_autoptr(Command) run = command_run("simulate --platform star:2 --ranks-per-node 2 --scenario "
                                       "\"$SOURCE\"/tests/programs/rma/random_program.c --check "
                                       "calls --set rma.lock=mine.c --rma message,rdma -- 1 2");
  ASSERT_INT(run->status, 0);
}

/* ---- Files that are wrong ---- */

static void
bad_files_are_refused(void)
{
  copy_protocol(EXAMPLE, "s/proto_released/proto_gone/");
  g_autofree char *place = place_of("proto_gone");
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c"), 2, place);
  copy_protocol(EXAMPLE, "/\\.unlock =/d");
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c"), 2, "needs both .lock and .unlock");
  copy_protocol("fences/barrier.c", "");
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c"), 2, "has only a fence protocol");
  assert_fails(command_run(CONTENTION "--set rma.lock=absent.c"), 2, "cannot read absent.c");
}

static void
assert_both_name_the_line(const char *edit, const char *line, int run_status)
{
  copy_protocol(EXAMPLE, edit);
  g_autofree char *place = place_of(line);
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c"), run_status, place);
  assert_fails(command_run("simulate verify --protocol mine.c --jobs 1"), 1, place);
}

static void
a_crash_names_its_line(void)
{
  assert_both_name_the_line("s/peer->next = NULL;/*(volatile int *) 0 = 1;/", "volatile", 1);
  assert_both_name_the_line("s/peer->next = NULL;/proto_poll(proto);/", "proto_poll", 1);
}

static void
an_endless_loop_names_its_line(void)
{
  copy_protocol(
      EXAMPLE,
      "s/proto_wait.*/while (!*(volatile bool *) \\&peer->knows_successor) {}; for (;;) {}/");
  g_autofree char *place = place_of("volatile");
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c"), 1, place);
}

static void
endless_polling_names_its_line(void)
{
  copy_protocol(EXAMPLE, "s/proto_wait.*/for (;;) proto_poll(proto);/");
  g_autofree char *place = place_of("proto_poll");
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c --set spin.limit=10000"), 1, place);
}

static void
a_deadlock_names_its_line(void)
{
  assert_both_name_the_line("s/peer->knows_successor = true;//", "proto_wait", 3);
}

static void
a_run_is_held_to_mutual_exclusion(void)
{
  copy_protocol("locks/atomic.c",
                "s/proto_fetch\\(proto, take\\) != 0/proto_fetch(proto, take) == 1/");
  g_autoptr(Command) run = command_run(CONTENTION "--set rma.lock=mine.c");
  CU_ASSERT(run->status != 0);
  ASSERT_CONTAINS(run->err, "no mutual exclusion");
}

static void
a_static_variable_is_noticed(void)
{
  copy_protocol(EXAMPLE, "s/peer->next = NULL;/& static volatile int asks; asks++;/");
  assert_fails(command_run(CONTENTION "--set rma.lock=mine.c"), 0, "changed a static variable");
  assert_fails(command_run("simulate verify --protocol mine.c --jobs 1"), 1,
               "changes a static variable");
}

/* ---- Verifying ---- */

static void
right_protocols_pass(void)
{
  g_autoptr(Command) run = command_run("simulate verify --protocol piggyback,counts --ranks 3,4");
  ASSERT_INT(run->status, 0);
  ASSERT_CONTAINS(run->out, "ok: every order");
  g_autoptr(Command) cut =
      command_run("simulate verify --protocol piggyback --ranks 3 --orders 100");
  ASSERT_CONTAINS(cut->out, "not every order");
}

static void
assert_caught(const char *files, const char *edit, const char *flaw)
{
  copy_protocol(files, edit);
  g_autoptr(Command) run = command_run("simulate verify --protocol mine.c --ranks 2 --jobs 1");
  ASSERT_INT(run->status, 1);
  ASSERT_CONTAINS(run->err, flaw);
  ASSERT_CONTAINS(run->err, "The steps:");
}

/* The holder does not wait for a successor that has swapped itself in, but has yet to say so. */
static void
a_lost_hand_over_is_caught(void)
{
  assert_caught(MCS, "s/if \\(was_last\\)/if (was_last || !place->has_successor)/", "deadlock");
}

static void
an_early_grant_is_caught(void)
{
  assert_caught(EXAMPLE, "s/lock->readers > 0/lock->readers > 1/", "no mutual exclusion");
}

static void
a_missing_flush_is_caught(void)
{
  assert_caught("locks/atomic.c", "/proto_flush/d", "while its origin does not hold the lock");
  assert_caught("fences/barrier.c", "s/if \\(closes\\)/if (0)/",
                "after that rank has left the fence");
}

static void
a_lock_that_goes_wrong_after_a_long_wait_is_caught(void)
{
  assert_caught("locks/atomic.c", "s/proto_fetch\\(proto, take\\) != 0/& \\&\\& failures < 50/",
                "no mutual exclusion");
}

static void
readers_that_exclude_each_other_are_caught(void)
{
  assert_caught(EXAMPLE, "s/lock->waiting->exclusive && lock->readers/lock->readers/",
                "cannot be held together");
}

static void
a_fence_that_trusts_an_assertion_too_far_is_caught(void)
{
  assert_caught("fences/barrier.c", "s/  proto_barrier/  if (closes) proto_barrier/",
                "before that rank has called the fence");
  assert_caught("fences/barrier.c", "s/if \\(closes\\)/if (!proto_asserts(proto, PROTO_NOSTORE))/",
                "NOSTORE");
}

static void
a_flaw_is_drawn(void)
{
  copy_protocol(EXAMPLE, "s/lock->readers > 0/lock->readers > 1/");
  g_autoptr(Command) run = command_run("simulate verify --protocol mine.c --timeline flaw.html");
  g_autofree char *page = scratch_read("flaw.html");
  ASSERT_INT(run->status, 1);
  CU_ASSERT_PTR_NOT_NULL_FATAL(page);
  ASSERT_CONTAINS(page, "no mutual exclusion");
}

TEST_MAIN(TEST(ours_need_only_the_public_header), TEST(parameters_are_swept_and_recorded),
          TEST(a_users_lock_serves_programs), TEST(bad_files_are_refused),
          TEST(a_crash_names_its_line), TEST(an_endless_loop_names_its_line),
          TEST(endless_polling_names_its_line), TEST(a_deadlock_names_its_line),
          TEST(a_run_is_held_to_mutual_exclusion), TEST(a_static_variable_is_noticed),
          TEST(right_protocols_pass), TEST(a_lost_hand_over_is_caught),
          TEST(an_early_grant_is_caught), TEST(a_missing_flush_is_caught),
          TEST(a_lock_that_goes_wrong_after_a_long_wait_is_caught),
          TEST(readers_that_exclude_each_other_are_caught),
          TEST(a_fence_that_trusts_an_assertion_too_far_is_caught), TEST(a_flaw_is_drawn))
