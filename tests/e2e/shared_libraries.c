/* Each rank has its own copy of a program's shared libraries, or the user is told. */
#include "tests/e2e/must_succeed.h"

#define SOURCES "\"$SOURCE\"/tests/programs/libraries/"
#define SIMULATE "simulate --platform star:3 --scenario ./app"

/* The inner library has symbol versions, as a system's libraries do. */
static void
build(const char *inner_compiler, const char *compiler)
{
  scratch_write("versions", "INNER_1 { global: *; };\n");
  MUST_SUCCEED(
      "%s -fPIC -shared " SOURCES "inner.c -Wl,--version-script=versions -o libinner.so && "
      "%s -fPIC -shared " SOURCES "outer.c -L. -linner -Wl,-rpath,'$ORIGIN' -o libouter.so "
      "&& %s " SOURCES "main.c -L. -louter -linner -Wl,-rpath,'$ORIGIN' -o app",
      inner_compiler, compiler, compiler);
}

static void
each_rank_has_its_own_globals(void)
{
  build("gcc", "simulate-cc");
  g_autoptr(Command) run = command_run(SIMULATE " >out && LC_ALL=C sort out");
  CU_ASSERT_STRING_EQUAL(run->out, "0 ends\n0: 100 101 0\n1 ends\n1: 100 111 1\n"
                                   "2 ends\n2: 100 121 2\n");
  CU_ASSERT_PTR_NULL(strstr(run->err, "warning"));
}

static void
a_library_loaded_at_run_time_is_named(void)
{
  build("gcc", "simulate-cc");
  g_autoptr(Command) run =
      command_run("cp libinner.so plugin.so && " SIMULATE " --output - -- ./plugin.so");
  ASSERT_INT(run->status, 0);
  ASSERT_CONTAINS(run->err, "share the globals of ./plugin.so");
}

static void
a_library_that_cannot_be_copied_is_named(void)
{
  build("gcc -ftls-model=initial-exec", "simulate-cc");
  g_autoptr(Command) run = command_run(SIMULATE);
  ASSERT_CONTAINS(run->err, "libinner.so: a library with static thread-local storage");
}

static void
a_missing_library_is_named(void)
{
  build("gcc", "simulate-cc");
  g_autoptr(Command) run = command_run("rm libinner.so && " SIMULATE);
  ASSERT_INT(run->status, 2);
  ASSERT_CONTAINS(run->err, "needs the shared library libinner.so");
}

static void
a_library_is_checked_like_the_program(void)
{
  build("gcc", "simulate-cc --check-memory");
  g_autoptr(Command) run = command_run(SIMULATE " --check memory -- race");
  ASSERT_INT(run->status, 3);
  ASSERT_CONTAINS(run->err, "outer.c:");
  ASSERT_CONTAINS(run->err, "libinner.so takes no time");
}

TEST_MAIN(TEST(each_rank_has_its_own_globals), TEST(a_library_loaded_at_run_time_is_named),
          TEST(a_library_that_cannot_be_copied_is_named), TEST(a_missing_library_is_named),
          TEST(a_library_is_checked_like_the_program))
