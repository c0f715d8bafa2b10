/* The bodies of the collectives' entry points. A blocking one is its nonblocking twin, waited for.
 */
#pragma once

#include "sim/mpi/collective_arguments.h"

int collective_run_blocking(Call *call, const CollectiveArguments *arguments);
int collective_run_nonblocking(Call *call, const CollectiveArguments *arguments,
                               MPI_Request *handle);
