/* A transport with no simulator under it, for testing the MPI library's layers alone.
 *
 * All ranks share the test's stack and one queue. Nothing takes time. Start an operation on every
 * rank, then call loopback_run; transport_wait runs the queue until its condition holds. */
#pragma once

#include "sim/base/transport.h"

typedef struct Loopback Loopback;

/* Each rank is on a host of its own. NULL settings are the defaults. */
Loopback *loopback_new(int ranks, const Settings *settings);
void loopback_free(Loopback *loopback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loopback, loopback_free)

Endpoint *loopback_endpoint(Loopback *loopback, int rank);
/* Delivers packets until there are none. */
void loopback_run(Loopback *loopback);
/* For calls that block: runs `main` for each rank, on a stack of its own, until all have returned.
 */
void loopback_run_ranks(Loopback *loopback, void (*main)(Endpoint *endpoint, gpointer data),
                        gpointer data);
/* Sent so far by all ranks, replies to RDMA too. */
guint64 loopback_packets(const Loopback *loopback);
