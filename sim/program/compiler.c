#include "sim/program/compiler.h"

#include "sim/base/error.h"
#include "sim/program/compiler_run.h"
#include "sim/program/memory_file.h"

#include <errno.h>
#include <glib/gstdio.h>

static gboolean
check_readable(const char *source, GError **error)
{
  if (g_access(source, R_OK) != 0)
    return error_input(error, "cannot read %s: %s", source, g_strerror(errno));
  if (g_file_test(source, G_FILE_TEST_IS_DIR))
    return error_input(error, "%s is a folder, not a source file", source);
  return TRUE;
}

static GStrvBuilder *
begin_command(const char *source, Instrumentation instrumentation)
{
  /* The compiler takes -name for an option, and @name for a file of options. */
  g_autofree char *path = g_strconcat(strchr("-@", source[0]) != NULL ? "./" : "", source, NULL);
  GStrvBuilder *command = g_strv_builder_new();

  add_compiler(command);
  g_strv_builder_add_many(command, "-pipe", path, NULL);
  add_default_flags(command);
  add_required_flags(command, instrumentation);
  return command;
}

static gboolean
run_compiler(GStrvBuilder *command, const char *source, const char *output, GError **error)
{
  g_strv_builder_add_many(command, "-o", output, NULL);
  g_auto(GStrv) words = g_strv_builder_end(command);
  g_autoptr(GError) cause = NULL;
  int status;

  if (!compiler_run(words, G_SPAWN_STDOUT_TO_DEV_NULL, &status, &cause))
    return error_input(error, "cannot compile %s: %s", source, cause->message);
  if (!g_spawn_check_wait_status(status, NULL))
    return error_input(error, "%s does not compile", source);
  return TRUE;
}

/* The compiler writes straight into a file in memory, through our entry in /proc. */
static GBytes *
compile(GStrvBuilder *command, const char *source, GError **error)
{
  const int descriptor = check_readable(source, error) ? memory_file_new("", 0, error) : -1;
  if (descriptor < 0)
    return NULL;

  g_autofree char *output = g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptor);
  char *bytes = NULL;
  gsize size = 0;
  const gboolean compiled = run_compiler(command, source, output, error) &&
                            g_file_get_contents(output, &bytes, &size, error);
  close(descriptor);
  return compiled ? g_bytes_new_take(bytes, size) : NULL;
}

GBytes *
compile_program(const char *source, Instrumentation instrumentation, GError **error)
{
  g_autoptr(GStrvBuilder) command = begin_command(source, instrumentation);
  /* Newer compilers refuse these by default. */
  if (g_str_has_suffix(source, ".c"))
    g_strv_builder_add_many(command, "-Wno-error=implicit-function-declaration",
                            "-Wno-error=implicit-int", "-Wno-error=int-conversion",
                            "-Wno-error=incompatible-pointer-types", NULL);
  add_program_link_flags(command);
  add_language_libraries(command);
  return compile(command, source, error);
}

void *
compile_and_load(const char *source, GError **error)
{
  g_autoptr(GStrvBuilder) command = begin_command(source, INSTRUMENT_NOTHING);
  g_strv_builder_add_many(command, "-O2", "-Werror=implicit-function-declaration", "-shared",
                          "-Wl,-Bsymbolic", "-lm", NULL);
  g_autoptr(GBytes) object = compile(command, source, error);
  if (object == NULL)
    return NULL;

  return memory_file_load(g_bytes_get_data(object, NULL), g_bytes_get_size(object), source, error);
}
