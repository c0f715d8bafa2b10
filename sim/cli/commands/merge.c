/* `simulate merge`: several result files as one. */
#include "sim/base/error.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/results/results.h"
#include "sim/study/tuning/shard_file.h"

int
command_merge(char *const *arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *plot = NULL;
  const CommandSyntax syntax = {
      .usage = "merge RESULTS.json... --output FILE",
      .summary =
          "Joins result files. The shards of a sweep give the file that the whole would have.",
      .entries =
          (const GOptionEntry[]){OPTION_VALUE("output", 0, &output, "FILE",
                                              ".json or .csv; - for JSON on standard output"),
                                 OPTION_VALUE("plot", 0, &plot, "FILE",
                                              "for the shards of `tune`: a map of the winners"),
                                 G_OPTION_ENTRY_NULL},
      .max_operands = G_MAXUINT,
  };
  g_auto(GStrv) paths = command_line_parse(&syntax, arguments, error);

  if (paths == NULL)
    return ERROR_INPUT;
  if (paths[0] == NULL || output == NULL) {
    error_input(error, "usage: simulate %s", syntax.usage);
    return ERROR_INPUT;
  }
  if (is_shard_file(paths[0]))
    return command_merge_tuning(paths, output, plot, error);
  if (plot != NULL) {
    error_input(error, "--plot is for the shards of a tuning; `simulate plot` draws results");
    return ERROR_INPUT;
  }
  if (!results_check_path(output, error))
    return ERROR_INPUT;

  g_autoptr(JsonObject) merged = results_merge(paths, error);
  return merged != NULL && results_write(merged, output, error) ? 0 : ERROR_INPUT;
}
