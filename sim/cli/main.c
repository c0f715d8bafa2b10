/* The `simulate` command. */
#include <errno.h>
#include <stdio.h>

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/messages.h"

static const struct {
  const char *name;
  int (*run)(char *const *arguments, GError **error);
  const char *summary;
} commands[] = {
    {"list", command_list, "list scenarios, algorithms, platforms, settings or rules"},
    {"platform", command_platform, "describe a platform, or write it as SimGrid XML"},
    {"verify", command_verify, "prove collective algorithms right"},
    {"lesson", command_lesson, "list the lessons, or copy one's program here"},
    {"plot", command_plot, "draw a chart of result files"},
    {"merge", command_merge, "join result files, such as the shards of a sweep"},
    {"measure", command_measure, "write a kit that times a real cluster"},
    {"calibrate", command_calibrate, "fit the settings to measured times"},
    {"tune", command_tune, "write a tuning file for MPICH or Open MPI"},
    {"compare", command_compare, "compare simulated with measured times"},
};

static char *
help_epilogue(void)
{
  GString *text = g_string_new("Other commands, each with its own --help:\n");

  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(text, "  simulate %-17s%s\n", commands[i].name, commands[i].summary);
  g_string_append(text, "\nExit status: 0 all is well; 1 the program failed or data was wrong; "
                        "2 bad input;\n3 misuse of MPI or a deadlock.");
  return g_string_free(text, FALSE);
}

static int
dispatch(char *const *arguments, GError **error)
{
  const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
  const char *first = arguments[0];

  if (first == NULL || first[0] == '-' || g_str_equal(first, "help")) {
    g_autofree char *epilogue = help_epilogue();
    return command_simulate(g_strcmp0(first, "help") == 0 ? (char *[]){"--help", NULL} : arguments,
                            epilogue, error);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (g_str_equal(first, commands[i].name))
      return commands[i].run(arguments + 1, error);
    names[i] = commands[i].name;
  }
  if (nearest_name(first, names) != NULL)
    error_unknown_name(error, "command", first, names);
  else
    error_input(error, "unknown command '%s'; to simulate it, write --scenario before it", first);
  return ERROR_INPUT;
}

int
main(G_GNUC_UNUSED int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  const int status = dispatch(argv + 1, &error);

  if (error == NULL && (fflush(stdout) != 0 || ferror(stdout)) && !output_pipe_was_closed())
    error_input(&error, "cannot write to standard output: %s", g_strerror(errno));
  if (error == NULL)
    return status;
  say_error("%s", error->message);
  return error->domain == FENCEPOST_ERROR ? error->code : ERROR_INPUT;
}
