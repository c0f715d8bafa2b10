#include "tests/support/command.h"

#include "tests/support/suite.h"

#include <CUnit/CUnit.h>
#include <sys/wait.h>

static char *scratch;

static void
remove_scratch(void)
{
  char *argv[] = {"rm", "-rf", "--", scratch, NULL};
  g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}

const char *
scratch_folder(void)
{
  if (scratch == NULL) {
    scratch = g_dir_make_tmp("fencepost-test-XXXXXX", NULL);
    g_assert(scratch != NULL);
    atexit(remove_scratch);
  }
  return scratch;
}

void
scratch_write(const char *name, const char *text)
{
  g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
  CU_ASSERT_FATAL(g_file_set_contents(path, text, -1, NULL));
}

char *
scratch_read(const char *name)
{
  g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  return text;
}

Command *
command_run(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *path = g_strconcat(BUILD_DIR ":", g_getenv("PATH"), NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
  environment = g_environ_setenv(environment, "SOURCE", SOURCE_DIR, TRUE);

  Command *command = g_new0(Command, 1);
  char *argv[] = {"/bin/sh", "-c", line, NULL};
  int status = 0;
  CU_ASSERT_FATAL(g_spawn_sync(scratch_folder(), argv, environment, G_SPAWN_DEFAULT, NULL, NULL,
                               &command->out, &command->err, &status, NULL));
  command->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return command;
}

void
command_free(Command *command)
{
  g_free(command->out);
  g_free(command->err);
  g_clear_pointer(&command->json, json_node_unref);
  g_free(command);
}

JsonArray *
command_runs(Command *command)
{
  if (command->json == NULL)
    command->json = json_from_string(command->out, NULL);
  if (command->json == NULL)
    g_printerr("no results (exit %d): %s\n", command->status, command->err);
  CU_ASSERT_PTR_NOT_NULL_FATAL(command->json);
  return json_object_get_array_member(json_node_get_object(command->json), "runs");
}

JsonObject *
command_result(Command *command, guint index)
{
  JsonArray *runs = command_runs(command);
  CU_ASSERT_FATAL(index < json_array_get_length(runs));
  return json_array_get_object_element(runs, index);
}

double
command_number(Command *command, guint index, const char *name)
{
  return json_object_get_double_member(command_result(command, index), name);
}

double
command_time(Command *command, guint index)
{
  return command_number(command, index, "time");
}

double
ideal_microseconds(const char *options)
{
  g_autoptr(Command) command = command_run("simulate" IDEAL_COSTS "--output - %s", options);

  ASSERT_INT(command->status, 0);
  return command_time(command, 0) * 1e6;
}
