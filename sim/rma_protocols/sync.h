/* The program's synchronisation calls. */
#pragma once

#include "sim/rma_protocols/epoch.h"

/* Checks the call against the epoch, runs its protocol, and enters the next state. The rank and
 * the group are of the window. An illegal call has no effect. */
int window_synchronise(Window *window, const Sync *sync);
/* MPI_Win_test. */
int window_test(Window *window, gboolean *ended);
