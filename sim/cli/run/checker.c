/* --check: attaches the checker to a run, at the level in Sweep.check. */
#include "sim/cli/run/observers.h"

const RunObserver checker_observer = {0};
