/* Giving the program the outcome of a complete request. */
#pragma once

#include "sim/mpi/requests/request_handle.h"

/* Tells the program how a complete operation went, and returns its recorded error. */
int request_handle_report(Call *call, RequestHandle *entry, MPI_Status *status);
/* That, and then frees the request or, if it is persistent, makes it inactive. */
int request_handle_redeem(Call *call, RequestHandle *entry, MPI_Request *handle,
                          MPI_Status *status);
