/* `simulate lesson`. */
#include "sim/base/error.h"
#include "sim/cli/commands/commands.h"

int
command_lesson(G_GNUC_UNUSED char *const *arguments, GError **error)
{
  error_input(error, "this build has no lessons");
  return ERROR_INPUT;
}
