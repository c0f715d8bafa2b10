/* `simulate plot`, and --plot. */
#include "sim/base/error.h"
#include "sim/cli/commands/commands.h"

gboolean
plot_option_prepare(const Sweep *sweep, GError **error)
{
  return sweep->options->plot == NULL || error_input(error, "this build draws no charts");
}

gboolean
plot_option_draw(const Sweep *sweep, G_GNUC_UNUSED JsonObject *results, GError **error)
{
  return plot_option_prepare(sweep, error);
}

int
command_plot(G_GNUC_UNUSED char *const *arguments, GError **error)
{
  error_input(error, "this build draws no charts");
  return ERROR_INPUT;
}
