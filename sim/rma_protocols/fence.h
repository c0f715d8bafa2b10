/* MPI_Win_fence, which runs the fence protocol, and the part of fencepost/protocol.h that only
 * fences use. */
#pragma once

#include "sim/rma_protocols/epoch.h"

void fence_run(Window *window, const Sync *sync);
