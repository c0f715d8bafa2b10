/* A collective as MPI's arguments give it. */
#pragma once

#include "sim/nbc_schedules/collective.h"
#include "sim/nbc_schedules/execution/sparse_counts.h"
#include "sim/runtime/comm.h"

#include <mpi.h>

/* Arguments that have been checked. The arrays of the sides need last only for the start. */
typedef struct {
  Collective collective;
  Comm *comm;
  int root; /* on an intercommunicator, also MPI_ROOT or MPI_PROC_NULL */
  Op *op;
  /* What this rank reads and what it writes; the root of a bcast only reads. In place, `send` is
   * the part of the receive buffer that is read, and the root of a scatter has no `receive`. */
  CollectiveSide send, receive;
  gboolean in_place;
  gboolean no_data;                  /* the addresses mean nothing, and the times are the same */
  SparseCounts *counts;              /* with no_data, the data of a sum of counts; else NULL */
  const AlgorithmChoice *algorithms; /* NULL for `auto` */
  KeptSchedule *kept;                /* may be NULL */
  gboolean prepared;                 /* by collective_prepare */
  gboolean blocking;
} CollectiveCall;

static inline gboolean
collective_is_root(const Comm *comm, int root)
{
  return comm_is_inter(comm) ? root == MPI_ROOT : root == comm->rank;
}

/* Whether a rank that passes this root has a block of its own to give or get. On an
 * intercommunicator, those in the root's group have none. */
static inline gboolean
collective_is_leaf(int root)
{
  return root >= 0;
}
