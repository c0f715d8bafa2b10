/* Another compiler, or other defaults, change nothing that a program does. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs/running/"
#define SIMULATE "simulate --platform star:2 --scenario "
#define CLANG "FENCEPOST_CC=clang "

static void
fortified_calls_reach_the_ranks_libc(void)
{
  g_autoptr(Command) run = command_run(
      "simulate-cc -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -D_FILE_OFFSET_BITS=64 " PROGRAMS
      "fortified.c -o app && echo aabb | " SIMULATE "./app | sort");
  CU_ASSERT_STRING_EQUAL(run->out, "node-0 'aa' 2\nnode-1 '' 2\n");
}

static void
fortified_calls_reach_the_checker(void)
{
  scratch_write("fortify.h", "#define _FORTIFY_SOURCE 2\n");
  g_autoptr(Command) run = command_run("simulate-cc --check-memory -O2 -include fortify.h " PROGRAMS
                                       "fortified.c -o app "
                                       "&& " SIMULATE "./app --check memory -- wrong </dev/null");
  ASSERT_INT(run->status, 3);
  ASSERT_CONTAINS(run->err, "[buffer-in-use]");
}

static void
clang_instruments_as_gcc_does(void)
{
  g_autoptr(Command) found = command_run("command -v clang");
  if (found->status != 0)
    return;
  g_autoptr(Command) wrong = command_run(CLANG SIMULATE PROGRAMS "fortified.c -- wrong </dev/null");
  g_autoptr(Command) flag = command_run(CLANG SIMULATE PROGRAMS "flag.c --rma rdma");
  g_autoptr(Command) built =
      command_run(CLANG "simulate-cc --check-memory -O2 -Werror " PROGRAMS
                        "atomics.c -o app && " SIMULATE "./app --check memory");

  ASSERT_CONTAINS(wrong->err, "[buffer-in-use]");
  ASSERT_CONTAINS(wrong->err, "not optimised");
  CU_ASSERT_STRING_EQUAL(flag->out, "seen after 1.0 ms\n");
  ASSERT_INT(built->status, 0);
  ASSERT_CONTAINS(built->err, "Computation is counted");
  CU_ASSERT_PTR_NULL(strstr(built->err, "not optimised"));
}

TEST_MAIN(TEST(fortified_calls_reach_the_ranks_libc), TEST(fortified_calls_reach_the_checker),
          TEST(clang_instruments_as_gcc_does))
