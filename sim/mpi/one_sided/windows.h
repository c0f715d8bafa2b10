/* Windows as arguments of entry points. */
#pragma once

#include "sim/mpi/arguments.h"
#include "sim/rma_protocols/window.h"

/* Also sends the call's errors to the window's handler. */
int arg_window(Call *call, MPI_Win handle, Window **window);
