#include "sim/nbc_schedules/library_collectives.h"

#include "sim/nbc_schedules/execution/collective_call.h"
#include "sim/nbc_schedules/execution/side.h"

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
block_per_peer(const Comm *comm, const TypedBuffer *block, gboolean present)
{
  return present ? side_of_equal_blocks(block, comm_peer_count(comm)) : (CollectiveSide){0};
}

/* Whether `mine` is the rank's own block of `all`. */
static gboolean
lies_within(const Comm *comm, const void *mine, const CollectiveSide *all)
{
  return !comm_is_inter(comm) && all->count > 0 && side_block(all, comm->rank).address == mine;
}

Request *
library_barrier(Comm *comm)
{
  return collective_start(&(CollectiveCall){.collective = COLL_BARRIER, .comm = comm});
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
library_gather(Comm *comm, const void *mine, void *all, gsize length, int root)
{
  const TypedBuffer own = bytes_at(mine, length), first = bytes_at(all, length);
  CollectiveCall call = {.collective = COLL_GATHER,
                         .comm = comm,
                         .root = root,
                         .send = one_block(&own, collective_is_leaf(root)),
                         .receive = block_per_peer(comm, &first, collective_is_root(comm, root))};

  call.in_place = lies_within(comm, mine, &call.receive);
  return collective_start(&call);
}

Request *
library_scatter(Comm *comm, const void *all, void *mine, gsize length, int root)
{
  const TypedBuffer own = bytes_at(mine, length), first = bytes_at(all, length);
  CollectiveCall call = {.collective = COLL_SCATTER,
                         .comm = comm,
                         .root = root,
                         .send = block_per_peer(comm, &first, collective_is_root(comm, root))};

  call.in_place = lies_within(comm, mine, &call.send);
  call.receive = one_block(&own, collective_is_leaf(root) && !call.in_place);
  return collective_start(&call);
}

static Request *
start_allgather(Collective collective, Comm *comm, TypedBuffer own, CollectiveSide all)
{
  return collective_start(&(CollectiveCall){.collective = collective,
                                            .comm = comm,
                                            .send = one_block(&own, TRUE),
                                            .receive = all,
                                            .in_place = lies_within(comm, own.address, &all)});
}

Request *
library_allgather(Comm *comm, const void *mine, void *all, gsize length)
{
  const TypedBuffer first = bytes_at(all, length);
  return start_allgather(COLL_ALLGATHER, comm, bytes_at(mine, length),
                         block_per_peer(comm, &first, TRUE));
}

Request *
library_allgatherv(Comm *comm, const void *mine, gsize length, void *all, const gsize *lengths)
{
  g_autofree TypedBuffer *blocks = blocks_at(comm, all, lengths);
  return start_allgather(COLL_ALLGATHERV, comm, bytes_at(mine, length),
                         side_of_listed_blocks(blocks, comm_peer_count(comm)));
}

Request *
library_alltoall(Comm *comm, const void *outgoing, void *incoming, gsize length)
{
  const TypedBuffer out = bytes_at(outgoing, length), in = bytes_at(incoming, length);
  return collective_start(&(CollectiveCall){.collective = COLL_ALLTOALL,
                                            .comm = comm,
                                            .send = block_per_peer(comm, &out, TRUE),
                                            .receive = block_per_peer(comm, &in, TRUE)});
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

static Request *
start_reduction(Collective collective, Comm *comm, const void *mine, TypedBuffer result, Op *op)
{
  const TypedBuffer first = {(void *) mine, result.count, result.type};
  const int blocks = collective == COLL_REDUCE_SCATTER_BLOCK ? comm->size : 1;

  return collective_start(&(CollectiveCall){.collective = collective,
                                            .comm = comm,
                                            .op = op,
                                            .send = side_of_equal_blocks(&first, blocks),
                                            .receive = one_block(&result, TRUE),
                                            .in_place = mine == result.address});
}

Request *
library_allreduce(Comm *comm, const void *mine, void *result, gint64 count, Datatype *type, Op *op)
{
  return start_reduction(COLL_ALLREDUCE, comm, mine, (TypedBuffer){result, count, type}, op);
}

Request *
library_exscan(Comm *comm, const void *mine, void *result, gint64 count, Datatype *type, Op *op)
{
  return start_reduction(COLL_EXSCAN, comm, mine, (TypedBuffer){result, count, type}, op);
}

Request *
library_reduce_scatter_block(Comm *comm, const void *mine, void *result, gint64 count,
                             Datatype *type, Op *op)
{
  return start_reduction(COLL_REDUCE_SCATTER_BLOCK, comm, mine, (TypedBuffer){result, count, type},
                         op);
}
