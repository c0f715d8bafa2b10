/* The collectives that the library starts for its own ends: making a communicator, a fence.
 *
 * None blocks, and each may be called from a completion callback; but, as in MPI, all ranks must
 * start the collectives of one communicator in the same order. They run as `auto` chooses, whatever
 * algorithm the user has asked for, and belong to the endpoint's current operation.
 *
 * The caller releases the request, which may be finished already. Buffers stay in place until it
 * is; arrays of lengths are copied. Lengths are in bytes, and blocks lie end to end. `mine` may be
 * the rank's own part of the result. On an intercommunicator they mean what MPI says they do. */
#pragma once

#include "sim/nbc_schedules/execution/sparse_counts.h"
#include "sim/runtime/request.h"

Request *library_barrier(Comm *comm, KeptSchedule *kept);
Request *library_bcast(Comm *comm, void *data, gsize length, int root);

Request *library_allgather(Comm *comm, const void *mine, void *all, gsize length);

Request *library_alltoall(Comm *comm, const void *outgoing, void *incoming, gsize length);
Request *library_alltoallv(Comm *comm, const void *outgoing, const gsize *outgoing_lengths,
                           void *incoming, const gsize *incoming_lengths);

/* A reduce-scatter of one count for each rank, at the cost of the whole vector. This rank's sum is
 * then the first of the output. `kept` may be NULL. */
Request *library_sum_counts(Comm *comm, SparseCounts *counts, KeptSchedule *kept);
