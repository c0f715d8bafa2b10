/* ./simulate, in a checkout whose path has a space and whose product is one tiny program. */

#include "tests/support/command.h"
#include "tests/support/suite.h"

static void
make_checkout(void)
{
  g_autoptr(Command) copy = command_run(
      "rm -rf 'a clone' && mkdir 'a clone' && cd 'a clone' && "
      "mkdir -p cmake include scenarios sim tools/packages && "
      "cp -P \"$SOURCE/simulate\" \"$SOURCE/simulate-cc\" \"$SOURCE/CMakePresets.json\" . && "
      "cp \"$SOURCE/tools/bootstrap.sh\" tools && echo cmake > tools/packages/product.txt");
  ASSERT_INT(copy->status, 0);
  scratch_write("a clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.24)\n"
                                          "project(tiny C)\n"
                                          "add_executable(simulate sim/main.c)\n"
                                          "add_executable(simulate-cc sim/main.c)\n"
                                          "add_dependencies(simulate simulate-cc)\n");
  scratch_write(
      "a clone/sim/main.c",
      "#include <stdio.h>\n"
      "int main(int n, char **v) { printf(\"%s|%s|%c\", v[0], v[1], getchar()); return 3; }\n");
}

static void
it_builds_once_and_passes_everything_on(void)
{
  make_checkout();
  g_autoptr(Command) first = command_run("for i in 1 2 3; do (echo x | CC='a clone/simulate-cc' 'a "
                                         "clone/simulate' 'b c') & done; wait");
  g_auto(GStrv) runs = g_strsplit(first->out, "/a clone/build/simulate|b c|x", -1);
  g_auto(GStrv) builds = g_strsplit(first->err, "building", -1);
  ASSERT_INT(g_strv_length(runs), 3 + 1);
  ASSERT_INT(g_strv_length(builds), 1 + 1);

  g_autoptr(Command) again = command_run("echo y | 'a clone/simulate-cc' -c");
  ASSERT_INT(again->status, 3);
  ASSERT_CONTAINS(again->out, "/build/simulate-cc|-c|y");
  CU_ASSERT_STRING_EQUAL(again->err, "");

  g_autoptr(Command) moved = command_run("mv 'a clone' moved && echo z | moved/simulate a");
  ASSERT_CONTAINS(moved->out, "/moved/build/simulate|a|z");

  scratch_write("moved/sim/main.c", "int main(void) { return oops; }\n");
  g_autoptr(Command) broken = command_run("moved/simulate");
  ASSERT_INT(broken->status, 2);
  ASSERT_CONTAINS(broken->err, "oops");
}

TEST_MAIN(TEST(it_builds_once_and_passes_everything_on))
