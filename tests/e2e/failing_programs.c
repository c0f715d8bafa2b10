/* How crashes, exits, deadlocks and Ctrl-C are reported. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs/running/"

/* "file:line" of the line that has the mark as its comment. */
static char *
marked_place(const char *file, const char *mark)
{
  g_autoptr(Command) search = command_run("grep -nF '/* %s */' " PROGRAMS "%s", mark, file);
  ASSERT_INT(search->status, 0);
  return g_strdup_printf("%s:%d", file, (int) g_ascii_strtoll(search->out, NULL, 10));
}

static void
assert_said_at(const Command *run, const char *file, const char *mark, const char *words)
{
  g_autofree char *place = marked_place(file, mark);
  g_autofree char *expected = g_strconcat(place, words, NULL);
  ASSERT_CONTAINS(run->err, expected);
}

static Command *
run_ending(const char *wrapper, const char *how, const char *options)
{
  return command_run("{ test -e endings || simulate-cc -w " PROGRAMS "endings.c -o endings; } && "
                     "%s simulate --platform star:4 --scenario ./endings --set compute=declared "
                     "%s -- %s",
                     wrapper, options, how);
}

static void
failures_name_the_rank_the_time_and_the_line(void)
{
  static const struct {
    const char *how, *cause;
  } failures[] = {
      {"null", "null pointer"},        {"libc", "segmentation fault"},
      {"call", "null pointer"},        {"recursion", "stack overflow"},
      {"frame", "stack overflow"},     {"assert", "Assertion"},
      {"abort", "MPI_Abort"},          {"exit", "status 4"},
      {"pointer", "in MPI_Comm_size"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(failures); i++) {
    g_autoptr(Command) run = run_ending("", failures[i].how, "");
    ASSERT_INT(run->status, 1);
    ASSERT_CONTAINS(run->err, "rank 1 ");
    ASSERT_CONTAINS(run->err, failures[i].cause);
    assert_said_at(run, "endings.c", failures[i].how, " after 5 us");
    ASSERT_CONTAINS(run->out, "rank 1 was here");
  }
}

static void
crashes_in_the_background_are_traced_to_their_source(void)
{
  static const char *const models[] = {"--progress polling", "--progress thread",
                                       "--progress offload", "--network flow"};
  for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
    g_autoptr(Command) buffer = run_ending("", "buffer", models[i]);
    ASSERT_INT(buffer->status, 1);
    ASSERT_CONTAINS(buffer->err, "rank 1 crashed on the buffer of its MPI_Isend");
    assert_said_at(buffer, "endings.c", "buffer", " after");

    g_autoptr(Command) op = run_ending("", "op", models[i]);
    ASSERT_INT(op->status, 1);
    assert_said_at(op, "endings.c", "op", " after");
  }
}

static void
a_crashed_run_still_has_its_result(void)
{
  g_autoptr(Command) run = run_ending("", "null", "--output -");
  ASSERT_INT(run->status, 1);
  ASSERT_NEAR(json_object_get_double_member(command_result(run, 0), "time"), 5e-6, 1e-12);
}

static void
a_larger_stack_holds_a_larger_frame(void)
{
  g_autoptr(Command) run = run_ending("", "frame", "--set stack.size=65MiB");
  ASSERT_INT(run->status, 0);
}

static void
an_exit_inside_libc_ends_only_its_rank(void)
{
  g_autoptr(Command) run = run_ending("", "errx", "");
  ASSERT_INT(run->status, 1);
  ASSERT_CONTAINS(run->err, "endings: giving up\n");
  ASSERT_CONTAINS(run->err, "rank 1 ended with status 5");
}

static void
forgetting_finalize_is_a_failure(void)
{
  g_autoptr(Command) run = run_ending("", "unfinalized", "");
  ASSERT_INT(run->status, 1);
  ASSERT_CONTAINS(run->err, "rank 1 ended with status 0");
  ASSERT_CONTAINS(run->err, "without calling MPI_Finalize");
}

static void
ctrl_c_finds_a_rank_in_its_own_loop(void)
{
  g_autoptr(Command) run = run_ending("setsid --wait", "loop", "");
  assert_said_at(run, "endings.c", "loop", ": note: rank 1 is running");
  assert_said_at(run, "endings.c", "barrier", ": note: ranks 0, 2, 3 are blocked in MPI_Barrier");
}

/* The run stops at once, so the signal that is passed on to it comes while it reports. */
static void
ctrl_c_is_reported_by_a_run_that_hears_it_twice(void)
{
  g_autoptr(Command) run = run_ending("setsid --wait", "calls", "");
  assert_said_at(run, "endings.c", "barrier", ": note: ranks 0, 2, 3 are blocked in MPI_Barrier");
}

static void
a_deadlock_of_many_ranks_is_told_briefly(void)
{
  g_autoptr(Command) run = command_run(
      "simulate --network loggops -n 200 --check off --set spin.limit=10000 --scenario " PROGRAMS
      "stuck.c");
  ASSERT_INT(run->status, 3);
  assert_said_at(run, "stuck.c", "spin",
                 ": error: no rank can go on: rank 1 is spinning on MPI_Test [deadlock]\n");
  assert_said_at(run, "stuck.c", "block", ": note: ranks 2-199 are blocked in MPI_Recv\n");
  ASSERT_CONTAINS(run->err, "rank 0 has ended\n");
}

static void
spinning_on_memory_in_vain_is_a_deadlock(void)
{
  g_autoptr(Command) run = command_run(
      "simulate --platform star:2 --set spin.limit=10000 --scenario " PROGRAMS "flag.c -- never");
  g_autofree char *place = marked_place("flag.c", "spin");
  ASSERT_INT(run->status, 3);
  ASSERT_CONTAINS(run->err, "[deadlock]");
  ASSERT_CONTAINS(run->err, place);
}

TEST_MAIN(TEST(failures_name_the_rank_the_time_and_the_line),
          TEST(crashes_in_the_background_are_traced_to_their_source),
          TEST(a_crashed_run_still_has_its_result), TEST(a_larger_stack_holds_a_larger_frame),
          TEST(an_exit_inside_libc_ends_only_its_rank), TEST(forgetting_finalize_is_a_failure),
          TEST(ctrl_c_finds_a_rank_in_its_own_loop),
          TEST(ctrl_c_is_reported_by_a_run_that_hears_it_twice),
          TEST(a_deadlock_of_many_ranks_is_told_briefly),
          TEST(spinning_on_memory_in_vain_is_a_deadlock))
