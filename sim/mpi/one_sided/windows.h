/* Windows as arguments of entry points. */
#pragma once

#include "sim/mpi/arguments.h"
#include "sim/rma_protocols/window.h"

/* Also sends the call's errors to the window's handler. */
int arg_window(Call *call, MPI_Win handle, Window **window);

/* The body of each call that creates a window. `base` is where one that allocates its memory
 * returns it. */
int window_create_handle(Call *call, WindowSpec spec, MPI_Info info, MPI_Comm comm, void *base,
                         MPI_Win *handle);
