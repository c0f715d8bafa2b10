/* A communicator's hints. It keeps those that MPI defines, which are promises and need no action.
 */
#pragma once

#include "sim/runtime/comm.h"

void comm_take_hints(Comm *comm, const Info *hints);
/* A new object, with the default of each hint that was not given. */
Info *comm_hints(const Comm *comm);
