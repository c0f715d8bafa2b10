/* What a user's program sees of its process: globals, libc, clocks and streams. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs/running/"
#define SIMULATE "simulate --platform star:4 --scenario " PROGRAMS

static void
each_rank_has_its_own_globals(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "hello.c -n 3 | sort");
  CU_ASSERT_STRING_EQUAL(run->out, "rank 0: global 100, count 2\n"
                                   "rank 1: global 101, count 2\n"
                                   "rank 2: global 102, count 2\n");
}

static void
globals_stay_apart_in_many_ranks(void)
{
  g_autoptr(Command) run = command_run("simulate --network loggops -n 300 --scenario " PROGRAMS
                                       "hello.c | grep -c 'count 2$'");
  CU_ASSERT_STRING_EQUAL(run->out, "300\n");
}

static void
too_many_ranks_are_refused(void)
{
  g_autoptr(Command) limit = command_run("cat /proc/sys/vm/max_map_count");
  const gint64 ranks = g_ascii_strtoll(limit->out, NULL, 10) / 2;
  g_autoptr(Command) run = command_run(
      "simulate --network loggops -n %" G_GINT64_FORMAT " --scenario " PROGRAMS "hello.c", ranks);
  ASSERT_INT(run->status, 2);
  ASSERT_CONTAINS(run->err, "ranks");
  CU_ASSERT_STRING_EQUAL(run->out, "");
}

static void
libc_behaves_as_in_separate_processes(void)
{
#define ARGUMENTS "one -abc two --size 5 -s9"
  g_autoptr(Command) alone = command_run("for rank in 0 1 2; do gcc -DALONE=$rank " PROGRAMS
                                         "libc_state.c -o alone && ./alone " ARGUMENTS "; done");
  g_autoptr(Command) run =
      command_run(SIMULATE "libc_state.c -n 3 -- " ARGUMENTS " | sort -s -k1,1");
  ASSERT_CONTAINS(alone->out, "2: goodbye, 9\n");
  CU_ASSERT_STRING_EQUAL(run->out, alone->out);
}

static void
sleeps_and_clocks_are_simulated(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "clocks.c -n 2 --output -" IDEAL_COSTS);
  ASSERT_CONTAINS(run->err, "1000.252003 1000.252003 1000.252003\n");
  ASSERT_NEAR(command_time(run, 0), 1000.252003 + 2e-5, 1e-7);
}

static void
lines_never_mix_and_rank_0_reads_the_input(void)
{
  g_autoptr(Command) run = command_run("echo 42 | " SIMULATE "lines.c -n 3 | LC_ALL=C sort");
  CU_ASSERT_STRING_EQUAL(run->out, "0 a b c 42\n1 a b c -1\n2 a b c -1\n"
                                   "unfinished 0\nunfinished 1\nunfinished 2\n");
  ASSERT_CONTAINS(run->err, "error of 1\n");
}

/* The OSU benchmarks compute like this, and would otherwise find overlap where there is none. */
static void
reading_the_clock_makes_no_progress(void)
{
  g_autoptr(Command) polling = command_run(SIMULATE "busy.c -n 2" IDEAL_COSTS);
  g_autoptr(Command) thread =
      command_run(SIMULATE "busy.c -n 2 --progress thread" IDEAL_COSTS "--set thread.wakeup=1us");
  /* After a rendezvous's answer, which takes 2 us, its data takes 2 us and 100 us. */
  CU_ASSERT_STRING_EQUAL(polling->out, "waited 104 us\n");
  CU_ASSERT_STRING_EQUAL(thread->out, "waited 0 us\n");
}

static void
spinning_on_window_memory_advances_time(void)
{
  static const char *const checks[] = {"off", "memory"};
  for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
    g_autoptr(Command) run = command_run(SIMULATE "flag.c -n 2 --rma rdma --check %s", checks[i]);
    ASSERT_INT(run->status, 0);
    CU_ASSERT_STRING_EQUAL(run->out, "seen after 1.0 ms\n");
  }
}

static void
instrumented_code_computes_the_same(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "atomics.c -n 2 --check memory");
  ASSERT_INT(run->status, 0);
}

static void
cxx_objects_belong_to_their_rank(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "objects.cpp -n 2 | sort");
  CU_ASSERT_STRING_EQUAL(run->out, "goodbye from 0\ngoodbye from 1\n"
                                   "rank 0 caught 1\nrank 1 caught 1\n");
}

static void
the_cxx_library_keeps_its_state_per_rank(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "cxx_state.cpp -n 3 | sort");
  CU_ASSERT_STRING_EQUAL(run->out, "0 ff 3.1\n1 255 3.125\n");
}

static void
every_way_to_wait_takes_its_time(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "long_waits.c -n 2 --set host.poll=20us");
  CU_ASSERT_STRING_EQUAL(run->out, "9.000 9\n");
}

static void
each_rank_redirects_its_own_output(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "own_log.c -n 2 && cat log0 log1");
  CU_ASSERT_STRING_EQUAL(run->out, "1.5\n1.5\nnode-0 5\nnode-1 5\n");
}

static void
each_rank_has_its_own_process_id(void)
{
  g_autoptr(Command) run = command_run(SIMULATE "process_id.c -n 2 | sort");
  CU_ASSERT_STRING_EQUAL(run->out, "5000000: status 1, cores 1, signals 1, child 1\n"
                                   "5000001: status 1, cores 1, signals 1, child 1\n");
}

static void
libc_speaks_for_the_program(void)
{
  g_autoptr(Command) version = command_run(SIMULATE "gnu_options.c -n 2 -- --version");
  g_autoptr(Command) failure = command_run(SIMULATE "gnu_options.c -n 1");
  CU_ASSERT_STRING_EQUAL(version->out, "solver 1.2\nsolver 1.2\n");
  ASSERT_CONTAINS(failure->err, "gnu_options.c: no input\n");
}

static void
ranks_may_wait_within_parallel_regions(void)
{
  g_autoptr(Command) run = command_run("simulate-cc -fopenmp " PROGRAMS "hybrid.c -o hybrid && "
                                       "simulate --platform star:3 --scenario ./hybrid | sort");
  CU_ASSERT_STRING_EQUAL(run->out, "0: 2 threads saw 3\n1: 3 threads saw 3\n2: 4 threads saw 3\n");
}

TEST_MAIN(TEST(each_rank_has_its_own_globals), TEST(globals_stay_apart_in_many_ranks),
          TEST(too_many_ranks_are_refused), TEST(libc_behaves_as_in_separate_processes),
          TEST(sleeps_and_clocks_are_simulated), TEST(lines_never_mix_and_rank_0_reads_the_input),
          TEST(reading_the_clock_makes_no_progress), TEST(spinning_on_window_memory_advances_time),
          TEST(instrumented_code_computes_the_same), TEST(cxx_objects_belong_to_their_rank),
          TEST(the_cxx_library_keeps_its_state_per_rank), TEST(each_rank_redirects_its_own_output),
          TEST(every_way_to_wait_takes_its_time), TEST(each_rank_has_its_own_process_id),
          TEST(libc_speaks_for_the_program), TEST(ranks_may_wait_within_parallel_regions))
