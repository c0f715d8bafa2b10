/* The chapters of MPI that send no messages, and the frame around every call. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

static Command *
run_program(const char *name, const char *options)
{
  return command_run("simulate --platform star:2" IDEAL_COSTS
                     "--scenario \"$SOURCE/tests/programs/library/%s.c\" %s",
                     name, options);
}

static void
assert_ends(const char *name, const char *options, int status, const char *message)
{
  g_autoptr(Command) command = run_program(name, options);
  ASSERT_INT(command->status, status);
  ASSERT_CONTAINS(command->err, message);
}

static void
attributes_names_and_info_belong_to_a_rank(void)
{
  assert_ends("caching", "", 0, "");
}

static void
bad_arguments_reach_the_error_handler(void)
{
  assert_ends("errors", "", 0, "");
}

static void
tools_read_settings_and_count_packets(void)
{
  assert_ends("tools", "-n 4 --ranks-per-node 2", 0, "");
}

static void
tools_tune_the_library(void)
{
  assert_ends("tuning", "-n 2 --algorithm ibcast=chain", 0, "");
}

static void
calls_outside_init_and_finalize_are_diagnosed(void)
{
  assert_ends("fatal", "-n 1 -- early", 3,
              "fatal.c:18: error: rank 0 calls MPI_Comm_rank: it has not called MPI_Init");
  assert_ends("fatal", "-n 1 -- late", 3,
              "fatal.c:24: error: rank 0 calls MPI_Barrier: it has already called MPI_Finalize");
}

static void
a_profiling_wrapper_runs_and_is_not_blamed(void)
{
  assert_ends("fatal", "-- abort", 1, "MPI_Abort with error code 1004");
  assert_ends("fatal", "-n 1 -- wrapped", 3,
              "fatal.c:20: error: rank 0 calls MPI_Type_size: the datatype is MPI_DATATYPE_NULL");
}

static void
local_work_takes_its_time(void)
{
  g_autoptr(Command) command =
      run_program("local_work", "-n 1 --set host.copy=1GB/s --set host.reduce=2GB/s");
  ASSERT_CONTAINS(command->out, "2006.0 us");
}

static void
the_header_suits_every_language_standard(void)
{
  scratch_write("header.c", "#include <mpi.h>\n"
                            "MPI_Datatype types[] = {MPI_INT, MPI_DATATYPE_NULL};\n"
                            "int f(int errno) { return errno + MPI_Barrier(MPI_COMM_WORLD); }\n");
  const char *const compilers[] = {"cc -std=c89", "cc -std=c17", "c++ -x c++ -std=c++98",
                                   "c++ -x c++ -std=c++20"};
  for (gsize i = 0; i < G_N_ELEMENTS(compilers); i++) {
    g_autoptr(Command) command = command_run(
        "%s -pedantic -Wall -Wextra -Werror -fsyntax-only -I\"$SOURCE/include\" header.c",
        compilers[i]);
    ASSERT_INT(command->status, 0);
  }
}

static void
every_declared_function_is_there_under_both_names(void)
{
  g_autoptr(Command) command =
      command_run("cc -E -P \"$SOURCE/include/mpi.h\" | grep -oP '\\bP?MPIX?_\\w+(?= ?\\()' | grep "
                  "-v _function | sort -u > declared"
                  " && nm -D --defined-only \"$(command -v simulate)\" | grep -oP "
                  "'\\bP?MPIX?_\\w+' | sort -u | diff declared -");
  ASSERT_INT(command->status, 0);
}

TEST_MAIN(TEST(attributes_names_and_info_belong_to_a_rank),
          TEST(bad_arguments_reach_the_error_handler), TEST(tools_read_settings_and_count_packets),
          TEST(tools_tune_the_library), TEST(calls_outside_init_and_finalize_are_diagnosed),
          TEST(a_profiling_wrapper_runs_and_is_not_blamed), TEST(local_work_takes_its_time),
          TEST(the_header_suits_every_language_standard),
          TEST(every_declared_function_is_there_under_both_names))
