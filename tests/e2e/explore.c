/* --explore all and --replay. The counts of executions are those of the orders that MPI allows. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

static Command *
simulate(int ranks, const char *program, const char *options)
{
  return command_run("simulate --platform star:%d --jobs 2 --output - --scenario "
                     "\"$SOURCE/tests/programs/explore/%s.c\" %s",
                     ranks, program, options);
}

static JsonObject *
exploration_of(Command *command)
{
  command_runs(command);
  return json_object_get_object_member(json_node_get_object(command->json), "exploration");
}

static void
expect_complete(int ranks, const char *program, const char *arguments, int executions)
{
  g_autofree char *options = g_strconcat("--explore all -- ", arguments, NULL);
  g_autoptr(Command) command = simulate(ranks, program, options);

  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->err, "\ncomplete: ");
  CU_ASSERT(json_object_get_boolean_member(exploration_of(command), "complete"));
  if (executions > 0)
    ASSERT_INT(json_object_get_int_member(exploration_of(command), "executions"), executions);
}

static void
expect_failure(int ranks, const char *program, const char *arguments, int status,
               const char *choice)
{
  g_autofree char *options = g_strconcat("--explore all -- ", arguments, NULL);
  g_autoptr(Command) command = simulate(ranks, program, options);

  ASSERT_INT(command->status, status);
  ASSERT_CONTAINS(command->err, choice);
  CU_ASSERT_FALSE(json_object_get_boolean_member(exploration_of(command), "complete"));
}

static void
each_order_of_a_lock_runs_once(void)
{
  expect_complete(4, "lock_orders", "", 4 * 3 * 2);
}

static void
independent_operations_add_no_executions(void)
{
  expect_complete(4, "patterns", "independent", 1);
}

static void
a_window_may_be_freed_right_after_a_move(void)
{
  g_autoptr(Command) command = simulate(1, "patterns", "--explore all -- freed-window");

  ASSERT_INT(command->status, 0);
  ASSERT_INT(json_object_get_int_member(exploration_of(command), "executions"), 1);
}

static void
loops_that_poll_or_retry_end(void)
{
  expect_complete(4, "patterns", "test-loops", 1);
  /* The write comes before the first, second or third read. */
  expect_complete(2, "patterns", "lock-loop", 3);
  expect_complete(2, "patterns", "flushed", 3);
}

static void
the_one_failing_order_is_found_and_replayed(void)
{
  g_autoptr(Command) found = simulate(4, "lock_orders", "--explore all -- 3142");
  g_autoptr(Command) again =
      simulate(4, "lock_orders", "--replay lock_orders.replay --timeline found.html -- 3142");
  g_autofree char *page = scratch_read("found.html");
  JsonArray *choices = json_object_get_array_member(command_result(again, 0), "choices");
  const int order[] = {2, 0, 3, 1};

  ASSERT_INT(found->status, 1);
  ASSERT_CONTAINS(found->err, "--replay lock_orders.replay --timeline counterexample.html -- 3142");
  ASSERT_CONTAINS(found->err, "lock_orders.c:16: rank 2: MPI_Win_lock gets the exclusive lock");
  ASSERT_INT(again->status, 1);
  ASSERT_INT(json_array_get_length(choices), 4);
  for (guint i = 0; i < MIN(json_array_get_length(choices), 4); i++)
    ASSERT_INT(json_object_get_int_member(json_array_get_object_element(choices, i), "rank"),
               order[i]);
  ASSERT_CONTAINS(page, "gets the exclusive lock");

  g_autoptr(Command) ranks = simulate(3, "lock_orders", "--replay lock_orders.replay");
  ASSERT_INT(ranks->status, 2);
  ASSERT_CONTAINS(ranks->err, "is of 4 ranks");
  g_autoptr(Command) other = simulate(4, "patterns", "--replay lock_orders.replay -- test-loops");
  ASSERT_INT(other->status, 2);
  ASSERT_CONTAINS(other->err, "did not come to the choices");
}

static void
what_only_some_libraries_do_is_tried(void)
{
  expect_failure(2, "patterns", "barrier-in-lock", 3, "MPI_Win_lock waits for the lock");
  expect_failure(2, "patterns", "late-lock", 1, "MPI_Win_lock returns early");
  expect_failure(2, "patterns", "early-root", 3, "MPI_Bcast waits for all ranks");
  expect_failure(2, "patterns", "unflushed", 1, "MPI_Accumulate takes effect at rank 0");
}

static void
seeds_try_locks_that_block_and_collectives_that_synchronise(void)
{
  g_autoptr(Command) lock = simulate(2, "patterns", "--explore 20 -- barrier-in-lock");
  g_autoptr(Command) collective = simulate(2, "patterns", "--explore 3 -- early-root");

  ASSERT_CONTAINS(lock->err, "[deadlock]");
  ASSERT_CONTAINS(collective->err, "[deadlock]");
}

/* $EXPLORE_MCS also proves the lock on three ranks, which takes a thousand executions. */
static void
an_mcs_lock_is_proved_and_its_bug_found(void)
{
  expect_complete(g_getenv("EXPLORE_MCS") != NULL ? 3 : 2, "mcs", "", 0);
  expect_failure(3, "mcs", "bug", 3, "[deadlock]");
}

static void
a_limit_never_says_complete(void)
{
  g_autoptr(Command) cut = simulate(3, "lock_orders", "--explore all --explore-limit 5");
  g_autoptr(Command) timed = simulate(3, "lock_orders", "--explore all --explore-limit 1ns");
  g_autoptr(Command) enough = simulate(3, "lock_orders", "--explore all --explore-limit 6,100s");

  ASSERT_CONTAINS(cut->err, "unfinished: 5 executions");
  CU_ASSERT_PTR_NULL(strstr(cut->err, "complete"));
  CU_ASSERT_FALSE(json_object_get_boolean_member(exploration_of(cut), "complete"));
  ASSERT_CONTAINS(timed->err, "unfinished: 1 execution,");
  ASSERT_CONTAINS(enough->err, "complete: 6 executions");
}

static void
bad_input_is_refused(void)
{
  static const char *const cases[][2] = {
      {"--explore all --ranks 2,3", "takes one run"},
      {"--explore all --explore-limit many", "--explore-limit takes"},
      {"--explore 3 --explore-limit 5", "is for --explore all"},
      {"--explore all --set compute=measured", "compute=measured"},
      {"--replay cut.replay --seed 1", "makes the choices"},
      {"--replay cut.replay", "cut short"},
      {"--replay damaged.replay", "damaged.replay:2"},
      {"--replay empty.replay", "not a file that --explore all wrote"},
  };

  scratch_write("cut.replay", "Fencepost replay, format 1, ranks 3\r\n");
  scratch_write("damaged.replay", "Fencepost replay, format 1, ranks 3\n1 2 x\nend\n");
  scratch_write("empty.replay", "");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = simulate(3, "lock_orders", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
  }
}

static void
the_lesson_passes_every_seed_and_is_wrong(void)
{
  g_autoptr(Command) seeds = command_run(
      "simulate lesson lucky && simulate --platform star:3 --scenario lucky.c --explore 6");
  g_autoptr(Command) all =
      command_run("simulate --platform star:3 --scenario lucky.c --explore all");
  g_autoptr(Command) mended =
      command_run("sed -i '/&whole/s/MPI_ANY_SOURCE/1/' lucky.c && "
                  "simulate --platform star:3 --scenario lucky.c --explore all");

  ASSERT_INT(seeds->status, 0);
  ASSERT_INT(all->status, 1);
  ASSERT_CONTAINS(all->out, "100 of 42");
  ASSERT_CONTAINS(mended->err, "complete: 1 execution,");
}

/* When the accumulate lands after MPI_Win_flush_local is open, and no execution varies it. */
static void
a_race_that_is_not_varied_is_never_called_complete(void)
{
  scratch_write(
      "local.c",
      "#include <mpi.h>\nint cell, one = 1;\nint main(void) { MPI_Win w; MPI_Init(0, 0);\n"
      "MPI_Win_create(&cell, 4, 4, MPI_INFO_NULL, MPI_COMM_WORLD, &w); MPI_Win_lock_all(0, w);\n"
      "MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, w); MPI_Win_flush_local(0, w);\n"
      "MPI_Win_unlock_all(w); MPI_Win_free(&w); return MPI_Finalize(); }\n");
  g_autoptr(Command) command =
      command_run("simulate --platform star:2 --scenario local.c --explore all --output -");

  ASSERT_CONTAINS(command->err, "unfinished: ");
  ASSERT_CONTAINS(command->out, "\"complete\": false");
}

TEST_MAIN(TEST(a_race_that_is_not_varied_is_never_called_complete),
          TEST(each_order_of_a_lock_runs_once), TEST(independent_operations_add_no_executions),
          TEST(loops_that_poll_or_retry_end), TEST(the_one_failing_order_is_found_and_replayed),
          TEST(what_only_some_libraries_do_is_tried),
          TEST(seeds_try_locks_that_block_and_collectives_that_synchronise),
          TEST(an_mcs_lock_is_proved_and_its_bug_found), TEST(a_limit_never_says_complete),
          TEST(bad_input_is_refused), TEST(a_window_may_be_freed_right_after_a_move),
          TEST(the_lesson_passes_every_seed_and_is_wrong))
