/* --timeline, and the critical path of --explain. */
#include "sim/base/error.h"
#include "sim/cli/run/observers.h"

static gboolean
prepare(const Sweep *sweep, GError **error)
{
  return sweep->options->timelines == NULL || error_input(error, "this build draws no timelines");
}

const RunObserver trace_observer = {.prepare = prepare};
