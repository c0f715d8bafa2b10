#include "sim/nbc_schedules/library_collectives.h"

#include "sim/nbc_schedules/execution/collective_call.h"
#include "sim/nbc_schedules/execution/side.h"
#include "sim/runtime/op.h"

static TypedBuffer
bytes_at(const void *address, gsize length)
{
  return (TypedBuffer){(void *) address, (gint64) length, datatype_predefined(MPI_BYTE)};
}

/* A new array of one block per peer, end to end. */
static TypedBuffer *
blocks_at(const Comm *comm, const void *address, const gsize *lengths)
{
  TypedBuffer *blocks = g_new(TypedBuffer, comm_peer_count(comm));

  for (int i = 0; i < comm_peer_count(comm); i++) {
    blocks[i] = bytes_at(address, lengths[i]);
    address = typed_address(address, blocks[i].count);
  }
  return blocks;
}

static CollectiveSide
one_block(const TypedBuffer *block, gboolean present)
{
  return present ? side_of_equal_blocks(block, 1) : (CollectiveSide){0};
}

static CollectiveSide
block_per_peer(const Comm *comm, const TypedBuffer *block)
{
  return side_of_equal_blocks(block, comm_peer_count(comm));
}

Request *
library_barrier(Comm *comm, KeptSchedule *kept)
{
  return collective_start(
      &(CollectiveCall){.collective = COLL_BARRIER, .comm = comm, .kept = kept});
}

Request *
library_bcast(Comm *comm, void *data, gsize length, int root)
{
  const TypedBuffer block = bytes_at(data, length);
  const gboolean sends = collective_is_root(comm, root);

  return collective_start(
      &(CollectiveCall){.collective = COLL_BCAST,
                        .comm = comm,
                        .root = root,
                        .send = one_block(&block, sends),
                        .receive = one_block(&block, !sends && collective_is_leaf(root))});
}

Request *
library_allgather(Comm *comm, const void *mine, void *all, gsize length)
{
  const TypedBuffer own = bytes_at(mine, length), first = bytes_at(all, length);
  const gboolean in_place = !comm_is_inter(comm) && mine == typed_address(all, comm->rank * length);

  return collective_start(&(CollectiveCall){.collective = COLL_ALLGATHER,
                                            .comm = comm,
                                            .send = one_block(&own, TRUE),
                                            .receive = block_per_peer(comm, &first),
                                            .in_place = in_place});
}

Request *
library_alltoall(Comm *comm, const void *outgoing, void *incoming, gsize length)
{
  const TypedBuffer out = bytes_at(outgoing, length), in = bytes_at(incoming, length);
  return collective_start(&(CollectiveCall){.collective = COLL_ALLTOALL,
                                            .comm = comm,
                                            .send = block_per_peer(comm, &out),
                                            .receive = block_per_peer(comm, &in)});
}

Request *
library_alltoallv(Comm *comm, const void *outgoing, const gsize *outgoing_lengths, void *incoming,
                  const gsize *incoming_lengths)
{
  g_autofree TypedBuffer *out = blocks_at(comm, outgoing, outgoing_lengths);
  g_autofree TypedBuffer *in = blocks_at(comm, incoming, incoming_lengths);

  return collective_start(
      &(CollectiveCall){.collective = COLL_ALLTOALLV,
                        .comm = comm,
                        .send = side_of_listed_blocks(out, comm_peer_count(comm)),
                        .receive = side_of_listed_blocks(in, comm_peer_count(comm))});
}

Request *
library_sum_counts(Comm *comm, SparseCounts *counts, KeptSchedule *kept)
{
  const TypedBuffer one = {NULL, 1, datatype_predefined(MPI_UINT32_T)};

  return collective_start(&(CollectiveCall){.collective = COLL_REDUCE_SCATTER_BLOCK,
                                            .comm = comm,
                                            .op = op_predefined(MPI_SUM),
                                            .send = block_per_peer(comm, &one),
                                            .receive = one_block(&one, TRUE),
                                            .no_data = TRUE,
                                            .counts = counts,
                                            .kept = kept});
}
