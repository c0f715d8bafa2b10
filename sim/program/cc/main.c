/* simulate-cc: stands in for mpicc and mpicxx. */
#include "sim/base/error.h"
#include "sim/program/compiler_command.h"
#include "sim/program/compiler_run.h"

#include <stdio.h>
#include <sys/wait.h>

static const char usage[] =
    "Usage: simulate-cc [OPTION]... FILE...\n"
    "Builds an MPI program, in C or C++, for `simulate --scenario PROGRAM`.\n"
    "\n"
    "  --count-work       instrument it so that its computation takes the same time in every run\n"
    "  --check-memory     that, and its loads and stores, for `simulate --check memory`\n"
    "  -show              print the compiler's command instead of running it\n"
    "  -showme:compile    print only the flags for compiling\n"
    "  -showme:link       print only the flags for linking\n"
    "\n"
    "Every other argument goes to the compiler: gcc, or $FENCEPOST_CC.\n";

/* Each NULL-ended. */
static const char *const show_flags[] = {"-show",      "-showme", "--showme", "-link-info",
                                         "-link_info", "--show",  NULL};
static const char *const show_compile_flags[] = {"-compile-info", "-compile_info", NULL};
static const char *const no_link_flags[] = {"-c", "-E", "-S", "-M", "-MM", "-fsyntax-only",
                                            "-r", NULL};
/* A program must be a shared object, and its MPI ours, whatever a Makefile would like. */
static const char *const dropped_flags[] = {"-static", "-static-pie", "-no-pie",   "-lmpi",
                                            "-lmpich", "-lmpicxx",    "-lmpi_cxx", NULL};

typedef struct {
  GPtrArray *passed; /* the arguments that are the compiler's */
  Instrumentation instrumentation;
  gboolean show;
  gboolean stops_early; /* before linking */
  gboolean shared;
  gboolean has_input;
} Request;

static void
take_argument(Request *request, char *argument)
{
  if (g_str_equal(argument, "--check-memory")) {
    request->instrumentation = INSTRUMENT_ACCESSES;
  } else if (g_str_equal(argument, "--count-work")) {
    request->instrumentation = MAX(request->instrumentation, INSTRUMENT_BLOCKS);
  } else if (g_strv_contains(show_flags, argument)) {
    request->show = TRUE;
  } else if (g_strv_contains(show_compile_flags, argument)) {
    request->show = request->stops_early = TRUE;
  } else if (!g_strv_contains(dropped_flags, argument)) {
    request->stops_early |= g_strv_contains(no_link_flags, argument);
    request->shared |= g_str_equal(argument, "-shared");
    request->has_input |= argument[0] != '-' || g_str_equal(argument, "-");
    g_ptr_array_add(request->passed, argument);
  }
}

static void
add_whole_command(GStrvBuilder *command, const Request *request)
{
  add_compiler(command);
  add_default_flags(command);
  for (guint i = 0; i < request->passed->len; i++)
    g_strv_builder_add(command, g_ptr_array_index(request->passed, i));
  add_required_flags(command, request->instrumentation);
  if (request->stops_early || !(request->has_input || request->show))
    return;

  if (request->shared)
    add_library_link_flags(command);
  else
    add_program_link_flags(command);
  add_language_libraries(command);
}

/* A shell and CMake's FindMPI both read -I"a b", but only the shell reads '-Ia b'. */
static void
print_word(const char *word)
{
  static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_";
  if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
    fputs(word, stdout);
    return;
  }
  if (g_str_has_prefix(word, "-I") || g_str_has_prefix(word, "-L") ||
      g_str_has_prefix(word, "-D")) {
    printf("%.2s", word);
    word += 2;
  }
  putchar('"');
  for (; *word != '\0'; word++)
    printf("%s%c", strchr("\"$\\`", *word) != NULL ? "\\" : "", *word);
  putchar('"');
}

static int
print_command(GStrvBuilder *command)
{
  g_auto(GStrv) words = g_strv_builder_end(command);
  for (char **word = words; *word != NULL; word++) {
    print_word(*word);
    putchar(word[1] != NULL ? ' ' : '\n');
  }
  return 0;
}

static int
run_command(GStrvBuilder *command)
{
  g_auto(GStrv) words = g_strv_builder_end(command);
  g_autoptr(GError) error = NULL;
  int status;

  if (compiler_run(words, G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, &status,
                   &error))
    return WIFEXITED(status) ? WEXITSTATUS(status) : ERROR_FAILED;
  fprintf(stderr, "simulate-cc: cannot run %s: %s\n", words[0], error->message);
  return ERROR_INPUT;
}

/* Open MPI's queries have one dash or two. */
static gboolean
asks(const Request *request, const char *query)
{
  for (guint i = 0; i < request->passed->len; i++) {
    const char *argument = g_ptr_array_index(request->passed, i);
    if (g_str_equal(argument + g_str_has_prefix(argument, "--"), query))
      return TRUE;
  }
  return FALSE;
}

int
main(int argc, char **argv)
{
  g_autoptr(GPtrArray) passed = g_ptr_array_new();
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  Request request = {.passed = passed};

  for (int i = 1; i < argc; i++)
    take_argument(&request, argv[i]);

  if (argc == 1 || asks(&request, "-help")) {
    fputs(usage, argc == 1 ? stderr : stdout);
    return argc == 1 ? ERROR_INPUT : 0;
  }
  if (asks(&request, "-showme:compile")) {
    add_default_flags(command);
    add_required_flags(command, request.instrumentation);
    return print_command(command);
  }
  if (asks(&request, "-showme:link")) {
    add_program_link_flags(command);
    return print_command(command);
  }
  add_whole_command(command, &request);
  return request.show ? print_command(command) : run_command(command);
}
