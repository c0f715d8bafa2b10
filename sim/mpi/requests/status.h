/* What lies in an MPI_Status. Each accepts MPI_STATUS_IGNORE. */
#pragma once

#include "sim/runtime/request.h"

#include <mpi.h>

/* Leaves MPI_ERROR alone: only calls that complete several requests may set it. */
void status_write(MPI_Status *to, const Status *from);
/* The status of a null or inactive request. */
void status_write_empty(MPI_Status *to);
