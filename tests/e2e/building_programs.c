/* Compiling on the fly, and simulate-cc in the places where mpicc is used. */
#include "tests/e2e/must_succeed.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs/running/"
#define SIMULATE "simulate --platform star:2 --scenario "

static void
assert_runs_profiled(const char *program)
{
  g_autoptr(Command) run = command_run(SIMULATE "%s | sort", program);
  CU_ASSERT_STRING_EQUAL(run->out, "barriers: 1\nbarriers: 1\n"
                                   "rank 0: global 100, count 2\nrank 1: global 101, count 2\n");
}

static void
a_compile_error_shows_the_compilers_message(void)
{
  scratch_write("broken.c", "int main(void)\n{\n  return undeclared;\n}\n");
  g_autoptr(Command) run = command_run(SIMULATE "broken.c");
  ASSERT_INT(run->status, 2);
  ASSERT_CONTAINS(run->err, "broken.c:3:");
}

static void
compiling_leaves_no_file_whatever_the_name(void)
{
  g_autoptr(Command) run =
      command_run("mkdir tidy && cd tidy && cp " PROGRAMS "hello.c '@a b;$x.c' && "
                  "TMPDIR=$PWD " SIMULATE "'@a b;$x.c' >/dev/null && ls -A");
  CU_ASSERT_STRING_EQUAL(run->out, "@a b;$x.c\n");
}

static void
a_makefile_builds_with_a_static_library(void)
{
  scratch_write("Makefile", "VPATH = $(SOURCE)/tests/programs/running\n"
                            "CFLAGS = -O2 -Wall -fvisibility=hidden\n"
                            "made: hello.o libprofiler.a\n"
                            "\t$(CC) -o $@ hello.o -L. -lprofiler -lmpi -lm\n"
                            "libprofiler.a: profiler.o\n"
                            "\tar rc $@ $^\n");
  g_autoptr(Command) make =
      command_run("ln -s \"$SOURCE\" checkout && make CC=simulate-cc SOURCE=checkout");
  ASSERT_INT(make->status, 0);
  CU_ASSERT_STRING_EQUAL(make->err, "");
  assert_runs_profiled("./made");
}

static void
a_wrapper_may_be_a_shared_library(void)
{
  MUST_SUCCEED("simulate-cc -shared " PROGRAMS "profiler.c -o libwrapper.so && "
               "simulate-cc " PROGRAMS "hello.c -L. -lwrapper -Wl,-rpath,'$ORIGIN' -o wrapped");
  assert_runs_profiled("./wrapped");
}

static void
cmake_finds_us_as_mpi(void)
{
  scratch_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\n"
                                  "project(user C)\n"
                                  "find_package(MPI 3.1 REQUIRED)\n"
                                  "add_executable(found ${FROM}/hello.c ${FROM}/profiler.c)\n"
                                  "target_link_libraries(found MPI::MPI_C m)\n");
  g_autoptr(Command) cmake = command_run("cmake -B out -DFROM=" PROGRAMS
                                         " -DMPI_C_COMPILER=\"$(command -v simulate-cc)\" && "
                                         "cmake --build out");
  ASSERT_INT(cmake->status, 0);
  assert_runs_profiled("out/found");
}

static void
cmake_builds_cxx_with_us_as_the_compiler(void)
{
  scratch_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\n"
                                  "project(user CXX)\n"
                                  "find_package(MPI REQUIRED)\n"
                                  "add_executable(objects ${FROM}/objects.cpp)\n"
                                  "target_link_libraries(objects MPI::MPI_CXX)\n");
  g_autoptr(Command) run =
      command_run("cmake -B cxx -DCMAKE_CXX_COMPILER=simulate-cc -DFROM=" PROGRAMS
                  " && cmake --build cxx && " SIMULATE "cxx/objects");
  ASSERT_INT(run->status, 0);
  ASSERT_CONTAINS(run->out, "rank 1 caught 1\n");
}

static void
show_prints_a_command_that_works(void)
{
  g_autoptr(Command) build = command_run("simulate-cc -show " PROGRAMS "hello.c " PROGRAMS
                                         "profiler.c -o 'a $b' | sh && mv 'a $b' shown");
  ASSERT_INT(build->status, 0);
  assert_runs_profiled("./shown");
}

static void
link_tests_fail_only_on_a_missing_function(void)
{
  static const struct {
    const char *function;
    gboolean exists;
  } tests[] = {{"MPI_Ibarrier", TRUE}, {"MPI_Comm_spawn", FALSE}, {"g_malloc", FALSE}};

  scratch_write("conftest.c", "char NAME(void);\nint main(void) { return NAME(); }\n");
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
    g_autoptr(Command) link = command_run("simulate-cc -DNAME=%s conftest.c", tests[i].function);
    ASSERT_INT(link->status == 0, tests[i].exists);
  }
}

static void
started_directly_a_program_runs_until_it_calls_mpi(void)
{
  scratch_write("direct.c", "#include <mpi.h>\n#include <stdio.h>\n#include <unistd.h>\n"
                            "int main(int argc, char **argv) {\n"
                            "  getopt(argc, argv, \"s:\");\n"
                            "  fputs(optarg, stdout);\n"
                            "  return MPI_Init(&argc, &argv);\n"
                            "}\n");
  g_autoptr(Command) run = command_run("simulate-cc direct.c -o direct && ./direct -s5");
  ASSERT_INT(run->status, 2);
  CU_ASSERT_STRING_EQUAL(run->out, "5");
  ASSERT_CONTAINS(run->err, "--scenario ./direct");
}

static void
checking_memory_needs_instrumentation(void)
{
  g_autoptr(Command) plain =
      command_run("simulate-cc " PROGRAMS "hello.c -o plain && " SIMULATE "./plain --check memory");
  ASSERT_INT(plain->status, 2);
  ASSERT_CONTAINS(plain->err, "simulate-cc --check-memory");

  g_autoptr(Command) watched =
      command_run("simulate-cc --check-memory -O2 " PROGRAMS "atomics.c -o watched && " SIMULATE
                  "./watched --check memory");
  ASSERT_INT(watched->status, 0);
}

static void
other_files_are_refused(void)
{
  static const char *const makers[] = {"cp /bin/true other", ": >other", "echo text >other",
                                       "simulate-cc " PROGRAMS "hello.c -o other && "
                                       "truncate -s 3000 other"};
  for (gsize i = 0; i < G_N_ELEMENTS(makers); i++) {
    g_autoptr(Command) run = command_run("%s && " SIMULATE "./other", makers[i]);
    ASSERT_INT(run->status, 2);
    ASSERT_CONTAINS(run->err, "simulate-cc");
  }
}

TEST_MAIN(TEST(a_compile_error_shows_the_compilers_message),
          TEST(compiling_leaves_no_file_whatever_the_name),
          TEST(a_makefile_builds_with_a_static_library), TEST(a_wrapper_may_be_a_shared_library),
          TEST(cmake_finds_us_as_mpi), TEST(cmake_builds_cxx_with_us_as_the_compiler),
          TEST(show_prints_a_command_that_works), TEST(link_tests_fail_only_on_a_missing_function),
          TEST(started_directly_a_program_runs_until_it_calls_mpi),
          TEST(checking_memory_needs_instrumentation), TEST(other_files_are_refused))
