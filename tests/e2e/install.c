/* An installation that has been moved, used from another folder. */

#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROJECT "\"$SOURCE/tests/programs/installed\""
#define RUN(program) "simulate --platform star:4 --scenario " program

/* Runs a command line with only the installation and the system on the PATH. */
static void
expect(const char *line, const char *output)
{
  static gboolean installed;
  if (!installed) {
    g_autoptr(Command) install = command_run(
        "cmake --install '%s' --strip --prefix first && mv first 'moved here'", BUILD_DIR);
    ASSERT_INT(install->status, 0);
    installed = TRUE;
  }

  g_autoptr(Command) command = command_run(
      "PREFIX=\"$PWD/moved here\"; PATH=\"$PREFIX/bin:/usr/bin:/bin\"; { %s; } 2>&1", line);
  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, output);
}

/* The names of source files, in assertions' messages, are all that may mention the checkout. */
static void
nothing_needs_the_checkout(void)
{
  expect("echo \"found:$(grep -rahoP \"\\Q$SOURCE\\E/[[:print:]]*\" \"$PREFIX\" | grep -vE "
         "'[.](c|h|cpp|def)$').\"",
         "found:.");
  expect("echo \"links:$(find \"$PREFIX\" -lname '/*' -o -xtype l).\"", "links:.");
  expect("\"$PREFIX/lib/fencepost/bin/mpicc\" -show", "/moved here/include/fencepost");
}

static void
shipped_platforms_and_lessons_are_found(void)
{
  expect("simulate --platform fattree.xml --scenario ialltoall --size 8 --progress polling",
         "pairwise");
  expect("lesson=$(basename \"$(ls \"$PREFIX\"/share/fencepost/lessons/*.c | head -n 1)\" .c) && "
         "simulate lesson $lesson && cat $lesson.c",
         "MPI_Init");
}

static void
programs_build_and_run(void)
{
  expect(RUN(PROJECT "/sum.c"), "sum 6");
  expect("simulate-cc " PROJECT "/sum.c -o by-wrapper && " RUN("./by-wrapper"), "sum 6");
}

static void
pkg_config_gives_the_flags(void)
{
  expect(
      "flags=$(PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\" pkg-config --cflags --libs fencepost) && "
      "eval 'gcc " PROJECT "/sum.c -o by-flags' \"$flags\" && " RUN("./by-flags"),
      "sum 6");
}

static void
cmake_finds_us_as_mpi(void)
{
  expect("cmake -S " PROJECT
         " -B user -DMPI_C_COMPILER=\"$PREFIX/bin/simulate-cc\" && cmake --build user && " RUN(
             "user/sum"),
         "sum 6");
}

static void
the_man_page_has_every_commands_options(void)
{
  expect("cat \"$PREFIX/share/man/man1/simulate-cc.1\"", ".TP\n\\fB\\-\\-scenario");
  expect("cat \"$PREFIX/share/man/man1/simulate.1\"", ".SS simulate merge");
}

static void
expect_completion(const char *words, const char *reply)
{
  g_autofree char *line =
      g_strdup_printf("bash -c 'source \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); "
                      "_simulate simulate \"${@: -1}\" \"${@: -2:1}\"; echo \"<${COMPREPLY[*]}>\"' "
                      "\"$PREFIX/share/bash-completion/completions/simulate\" simulate %s",
                      words);
  expect(line, reply);
}

static void
bash_completes_names(void)
{
  expect_completion("ver", "<verify>");
  expect_completion("--scen", "<--scenario>");
  expect_completion("platform --out", "<--output>");
  expect_completion("--platform torus.", "<torus.xml>");
  expect_completion("--algorithm linear,pairwis", "<linear,pairwise");
  expect_completion("--set host.over", "<host.overhead=>");
}

TEST_MAIN(TEST(nothing_needs_the_checkout), TEST(shipped_platforms_and_lessons_are_found),
          TEST(programs_build_and_run), TEST(pkg_config_gives_the_flags),
          TEST(cmake_finds_us_as_mpi), TEST(the_man_page_has_every_commands_options),
          TEST(bash_completes_names))
