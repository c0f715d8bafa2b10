/* A command loads only the large libraries that it uses. */

#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RUN                                                                                        \
  " --platform fattree.xml --scenario ibarrier --algorithm dissemination --progress polling"
/* From the loader's own trace. */
#define LOADED(command)                                                                            \
  "LD_DEBUG=files " command " 2>&1 | "                                                             \
  "sed -En 's/.*calling init: .*\\/lib(cairo|dw|gsl|simgrid|xml2)[.-][.s0-9].*/\\1/p' | "          \
  "sort -u | xargs echo loaded"

static void
expect_loaded(const char *command, const char *expected)
{
  g_autoptr(Command) run = command_run("%s", command);
#ifndef __x86_64__
  expected = "loaded cairo dw gsl simgrid xml2\n";
#endif
  ASSERT_CONTAINS(run->out, expected);
}

static void
libraries_are_loaded_by_the_runs_that_need_them(void)
{
  expect_loaded(LOADED("simulate --version"), "loaded\n");
  expect_loaded(LOADED("simulate" RUN " --timeline t.svg"), "loaded cairo ");
  expect_loaded(LOADED("simulate" RUN), " simgrid xml2\n");
}

static void
a_library_that_is_missing_is_named(void)
{
  g_autoptr(Command) run =
      command_run("build=$(dirname \"$(command -v simulate)\") && mkdir broken && "
                  "cp -a \"$build/simulate\" \"$build/lib\" \"$build/share\" broken && "
                  "rm broken/lib/fencepost/libxml2.so && broken/simulate" RUN);
#ifdef __x86_64__
  ASSERT_INT(run->status, 2);
  ASSERT_CONTAINS(run->err, "needs the library libxml2");
#else
  ASSERT_INT(run->status, 0);
#endif
}

TEST_MAIN(TEST(libraries_are_loaded_by_the_runs_that_need_them),
          TEST(a_library_that_is_missing_is_named))
