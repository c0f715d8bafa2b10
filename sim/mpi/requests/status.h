/* What lies in an MPI_Status. */
#pragma once

#include "sim/mpi/call.h"
#include "sim/runtime/request.h"

/* These two accept MPI_STATUS_IGNORE. */

/* Leaves MPI_ERROR alone: only calls that complete several requests may set it. */
void status_write(MPI_Status *to, const Status *from);
/* The status of a null or inactive request. */
void status_write_empty(MPI_Status *to);

/* Refuses MPI_STATUS_IGNORE. */
int arg_status(Call *call, const MPI_Status *status);
gint64 status_bytes(const MPI_Status *status);
void status_set_bytes(MPI_Status *status, gint64 bytes);
