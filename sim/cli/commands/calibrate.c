/* `simulate calibrate`. */
#include "sim/base/error.h"
#include "sim/cli/commands/commands.h"

int
command_calibrate(G_GNUC_UNUSED char *const *arguments, GError **error)
{
  error_input(error, "this build has no calibration");
  return ERROR_INPUT;
}
