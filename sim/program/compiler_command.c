#include "sim/program/compiler_command.h"

#include "sim/base/install_paths.h"

static const char *
compiler_name(void)
{
  const char *chosen = g_getenv("FENCEPOST_CC");
  return chosen != NULL && chosen[0] != '\0' ? chosen : "gcc";
}

static gboolean
compiler_is_clang(void)
{
  g_autofree char *version = NULL;

  return !g_str_equal(compiler_name(), "gcc") &&
         g_spawn_sync(NULL, (char *[]){(char *) compiler_name(), "--version", NULL}, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &version, NULL,
                      NULL, NULL) &&
         strstr(version, "clang") != NULL;
}

void
add_compiler(GStrvBuilder *command)
{
  g_strv_builder_add(command, compiler_name());
  /* So that the checker can tell which variable a buffer on the stack is. */
  if (!compiler_is_clang())
    g_strv_builder_add(command, "-fstack-reuse=none");
}

static void
add_folder(GStrvBuilder *command, const char *flag, InstallFolder folder)
{
  g_autofree char *path = install_path(folder, NULL);
  g_autofree char *argument = g_strconcat(flag, path, NULL);
  g_strv_builder_add(command, argument);
}

void
add_default_flags(GStrvBuilder *command)
{
  add_folder(command, "-I", INSTALL_HEADERS);
  /* Lines and variables, and return addresses that are the caller's. */
  g_strv_builder_add_many(command, "-g", "-fno-optimize-sibling-calls", NULL);
  /* So that a run can say whether the code was optimised. */
  g_strv_builder_add(command, "-frecord-gcc-switches");
  /* Or a large frame would step over its stack's guard, into another rank's stack. */
  g_strv_builder_add(command, "-fstack-clash-protection");
}

/* The hooks are ours, so no sanitizer's runtime may be linked. */
static void
add_gcc_instrumentation(GStrvBuilder *command, Instrumentation instrumentation)
{
  g_strv_builder_add(command, "-fsanitize-coverage=trace-pc");
  if (instrumentation == INSTRUMENT_ACCESSES)
    g_strv_builder_add_many(
        command, "-Wp,-fsanitize=thread", "-Wno-tsan", "--param=tsan-instrument-func-entry-exit=0",
        "--param=tsan-distinguish-volatile=1", "-fno-tree-loop-distribute-patterns", NULL);
}

static void
add_clang_instrumentation(GStrvBuilder *command, Instrumentation instrumentation)
{
  g_strv_builder_add_many(command, "-fsanitize-coverage=bb,trace-pc,no-prune",
                          "-fno-sanitize-link-runtime", "-Qunused-arguments", NULL);
  if (instrumentation == INSTRUMENT_ACCESSES)
    g_strv_builder_add_many(command, "-fsanitize=thread", "-fno-sanitize-thread-func-entry-exit",
                            "-mllvm", "-tsan-distinguish-volatile", "-mllvm",
                            "-tsan-instrument-read-before-write", NULL);
}

/* What libc/strings.c watches is seen only if it stays a call. The other functions stay built in,
 * which gives them their right types in a program that forgets their headers. */
static void
keep_calls(GStrvBuilder *command)
{
  static const char *const functions[] = {
      "memcpy", "mempcpy", "memmove", "memset",  "bzero",  "memcmp",  "strlen",  "strcpy",
      "stpcpy", "strncpy", "strcat",  "strncat", "strcmp", "strncmp", "sprintf", "snprintf"};

  for (gsize i = 0; i < G_N_ELEMENTS(functions); i++) {
    g_autofree char *flag = g_strconcat("-fno-builtin-", functions[i], NULL);
    g_strv_builder_add(command, flag);
  }
  /* It would build them in again. By -Wp, this also follows a -Wp,-D of the user's. */
  g_strv_builder_add(command, "-Wp,-U_FORTIFY_SOURCE");
}

void
add_required_flags(GStrvBuilder *command, Instrumentation instrumentation)
{
  g_strv_builder_add_many(command, "-fPIC", "-fno-semantic-interposition", NULL);
  if (instrumentation == INSTRUMENT_NOTHING)
    return;
  if (compiler_is_clang())
    add_clang_instrumentation(command, instrumentation);
  else
    add_gcc_instrumentation(command, instrumentation);
  if (instrumentation == INSTRUMENT_ACCESSES)
    keep_calls(command);
}

void
add_library_link_flags(GStrvBuilder *command)
{
  /* Fewer mappings per copy let more ranks load. */
  g_strv_builder_add(command, "-Wl,-z,noseparate-code");
  add_folder(command, "-L", INSTALL_LIBRARIES);
  g_strv_builder_add(command, "-Xlinker");
  add_folder(command, "-rpath=", INSTALL_LIBRARIES);
  g_strv_builder_add_many(command, "-lfencepost-hooks", "-lfencepost-mpi", NULL);
}

/* CMake's FindMPI keeps only -L, -l and -Wl flags, hence -Wl,-shared for -shared. That also keeps
 * an executable's start-up code. */
void
add_program_link_flags(GStrvBuilder *command)
{
  g_strv_builder_add_many(command, "-pie", "-Wl,-shared", "-Wl,-Bsymbolic", "-Wl,--no-undefined",
                          "-Wl,--undefined=fencepost_program", "-lfencepost-rank", NULL);
  add_library_link_flags(command);
}

void
add_language_libraries(GStrvBuilder *command)
{
  g_strv_builder_add_many(command, "-Wl,--as-needed", "-lstdc++", "-lm", NULL);
}
