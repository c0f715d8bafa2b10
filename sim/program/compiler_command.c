#include "sim/program/compiler_command.h"

#include "sim/base/install_paths.h"

const char *
compiler_name(void)
{
  const char *chosen = g_getenv("FENCEPOST_CC");
  return chosen != NULL && chosen[0] != '\0' ? chosen : "gcc";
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
  /* Line numbers, and return addresses that are the caller's. */
  g_strv_builder_add_many(command, "-g1", "-fno-optimize-sibling-calls", NULL);
  /* Or a large frame would step over its stack's guard, into another rank's stack. */
  g_strv_builder_add(command, "-fstack-clash-protection");
}

static void
add_instrumentation_flags(GStrvBuilder *command)
{
  /* Given to the driver, the flag would also link ThreadSanitizer, whose hooks ours replace. */
  g_strv_builder_add_many(command, "-Wp,-fsanitize=thread", "-Wno-tsan",
                          "--param=tsan-instrument-func-entry-exit=0",
                          "--param=tsan-distinguish-volatile=1", NULL);
  /* What libc/strings.c watches is seen only if it stays a call. The other functions stay built in,
   * which gives them their right types in a program that forgets their headers. */
  g_strv_builder_add_many(command, "-fno-builtin-memcpy", "-fno-builtin-memmove",
                          "-fno-builtin-memset", "-fno-builtin-bzero", "-fno-builtin-memcmp",
                          "-fno-builtin-strlen", "-fno-builtin-strcpy", "-fno-builtin-strncpy",
                          "-fno-builtin-strcat", "-fno-builtin-strncat", "-fno-builtin-strcmp",
                          "-fno-builtin-strncmp", "-fno-builtin-sprintf", "-fno-builtin-snprintf",
                          "-fno-tree-loop-distribute-patterns", "-U_FORTIFY_SOURCE", NULL);
}

void
add_required_flags(GStrvBuilder *command, gboolean instrumented)
{
  g_strv_builder_add_many(command, "-fPIC", "-fno-semantic-interposition", NULL);
  if (instrumented)
    add_instrumentation_flags(command);
}

/* CMake's FindMPI keeps only -L, -l and -Wl flags, hence -Wl,-shared for -shared. That also keeps
 * an executable's start-up code. */
void
add_link_flags(GStrvBuilder *command)
{
  g_strv_builder_add_many(command, "-pie", "-Wl,-shared", "-Wl,-Bsymbolic", "-Wl,--no-undefined",
                          "-Wl,--undefined=fencepost_program", NULL);
  /* Fewer mappings per copy let more ranks load. */
  g_strv_builder_add(command, "-Wl,-z,noseparate-code");
  add_folder(command, "-L", INSTALL_LIBRARIES);
  g_strv_builder_add(command, "-Xlinker");
  add_folder(command, "-rpath=", INSTALL_LIBRARIES);
  g_strv_builder_add_many(command, "-lfencepost-rank", "-lfencepost-mpi", NULL);
}

void
add_language_libraries(GStrvBuilder *command)
{
  g_strv_builder_add_many(command, "-Wl,--as-needed", "-lstdc++", "-lm", NULL);
}
