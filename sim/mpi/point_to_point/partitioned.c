#include "sim/mpi/point_to_point/partitioned.h"

#include "sim/base/hash.h"

/* Requests with the same communicator, ranks and tag match in the order in which they were made. */
static guint64
next_context(const P2pCall *p2p)
{
  GHashTable *counts = mpi_table(&mpi_state(p2p->comm->process)->partitioned_counts, NULL);
  const guint64 channel = hash_mix(p2p->comm->id, (guint64) p2p->tag);
  const gpointer key =
      GSIZE_TO_POINTER(hash_mix(hash_mix(channel, (guint64) p2p->peer), p2p->mode));
  const gsize earlier = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key));

  g_hash_table_insert(counts, key, GSIZE_TO_POINTER(earlier + 1));
  return comm_id_context(comm_scratch_id(p2p->comm, hash_mix(channel, earlier)));
}

int
arg_partitioned(Call *call, P2pMode mode, P2pArguments arguments, int partitions, MPI_Info info,
                const MPI_Request *handle, Partitioned *made)
{
  const Info *hints;
  Datatype *type;
  gint64 total;

  *made = (Partitioned){.partitions = partitions};
  PROPAGATE(arg_p2p_call(call, mode, arguments, &made->first));
  PROPAGATE(REQUIRE(arguments.peer != MPI_ANY_SOURCE, MPI_ERR_RANK,
                    "a partitioned receive may not give MPI_ANY_SOURCE"));
  PROPAGATE(REQUIRE(arguments.tag != MPI_ANY_TAG, MPI_ERR_TAG,
                    "a partitioned receive may not give MPI_ANY_TAG"));
  PROPAGATE(REQUIRE(partitions >= 0, MPI_ERR_ARG, "there are %d partitions", partitions));
  PROPAGATE(REQUIRE(!__builtin_mul_overflow(arguments.count, partitions, &total), MPI_ERR_COUNT,
                    "the partitions are more than memory can hold"));
  PROPAGATE(arg_typed_count(call, total, made->first.buffer.type->handle, &type));
  PROPAGATE(arg_info(call, info, &hints));
  PROPAGATE(arg_pointer(call, handle, "request"));

  datatype_ref(type);
  made->context = next_context(&made->first);
  return MPI_SUCCESS;
}

void
partitioned_clear(Partitioned *partitioned)
{
  datatype_unref(partitioned->first.buffer.type);
}

int
arg_partitioned_request(Call *call, MPI_Request handle, const PersistentClass *class,
                        const char *maker, RequestHandle **entry)
{
  PROPAGATE(arg_request(call, handle, entry));
  request_handle_take_errors(call, *entry);
  if ((*entry)->persistent != NULL && (*entry)->persistent->class == class)
    return MPI_SUCCESS;
  return process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE,
                        "the request was not made by %s", maker);
}

int
arg_partition(Call *call, const Partitioned *partitioned, int index)
{
  return REQUIRE(index >= 0 && index < partitioned->partitions, MPI_ERR_ARG,
                 "the partition is %d, but there are %d, numbered from 0", index,
                 partitioned->partitions);
}

/* A partition that lies wholly past the end of the buffer looks like any other memory, so the
 * observers are shown all of it. With no call named, a touch neither loads nor stores. */
void
partitioned_announce_start(const Partitioned *partitioned)
{
  TouchEvent whole = {.buffer = partitioned->first.buffer};

  whole.buffer.count *= partitioned->partitions;
  if (partitioned->first.peer != MPI_PROC_NULL)
    ENDPOINT_EMIT(partitioned->first.comm->process->endpoint, EVENT_TOUCH, event.touch = &whole);
}

TypedBuffer
partitioned_buffer(const Partitioned *partitioned, int index)
{
  TypedBuffer buffer = partitioned->first.buffer;

  buffer.address = typed_address(buffer.address, index * buffer.count * buffer.type->extent);
  return buffer;
}

Request *
partitioned_post(const Partitioned *partitioned, gint64 index, TypedBuffer buffer,
                 gboolean internal)
{
  P2pCall p2p = partitioned->first;
  const int source = p2p.mode == P2P_MODE_RECEIVE ? p2p.peer : p2p.comm->rank;
  const Envelope envelope = {partitioned->context, index - LAYOUT_MESSAGE, source};

  p2p.buffer = buffer;
  p2p.envelope = &envelope;
  p2p.internal = internal;
  return p2p_call_post(&p2p);
}
