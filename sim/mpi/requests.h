/* Hands an operation under way to the program.
 *
 * The caller has called endpoint_begin_op before starting it, so that `request->op` names it in
 * EVENT_AWAIT and EVENT_COMPLETION, and has left request_then unused. Whoever puts an error in a
 * status records it with process_misuse, but for MPI_ERR_TRUNCATE, which is explained here. */
#pragma once

#include "sim/runtime/comm.h"
#include "sim/runtime/request.h"

/* Takes over the caller's hold on the request, for the Wait and Test families. An error in its
 * status goes to the error handler of `comm`, or to the default one if that is NULL. */
MPI_Request request_publish(Request *request, Comm *comm);

/* The second half of a blocking call: waits, tells the observers, releases the request and returns
 * the error class of its status. `status` may be MPI_STATUS_IGNORE. */
int request_conclude(Request *request, MPI_Status *status);

/* For MPI_Finalize: waits for buffered sends and for operations whose requests were freed. */
void requests_drain(Process *process);
