/* Requests whose work is the program's own. Each function runs the program's callbacks, and
 * returns their error, recorded. */
#pragma once

#include "sim/mpi/requests/request_handle.h"

int generalized_query(Call *call, const Request *request, MPI_Status *status);
int generalized_cancel(Call *call, const Request *request);
/* Queries it and frees it. */
int generalized_redeem(Call *call, RequestHandle *entry, MPI_Request *handle, MPI_Status *status);
/* Frees it now if it is complete, or else when it is. */
int generalized_free(Call *call, RequestHandle *entry, MPI_Request *handle);
