/* The bodies of the collectives' entry points. A blocking one is its nonblocking twin, waited for.
 */
#pragma once

#include "sim/mpi/collective_arguments.h"

int collective_run_blocking(Call *call, const CollectiveArguments *arguments);
int collective_run_nonblocking(Call *call, const CollectiveArguments *arguments,
                               MPI_Request *handle);
/* Makes a persistent collective. */
int collective_plan(Call *call, const CollectiveArguments *arguments, MPI_Info info,
                    MPI_Request *handle);

/* Begins an operation, for a collective call that moves none of the program's data. */
void collective_announce(Comm *comm, const char *name, gboolean blocking);
/* The whole of a call that MPI makes collective, but that needs no message here. */
void collective_announce_silent(Comm *comm, const char *name);
