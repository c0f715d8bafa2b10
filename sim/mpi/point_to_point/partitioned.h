/* What the two sides of partitioned communication share.
 *
 * Each of the sender's partitions is one message, in a context that the pair of requests has to
 * itself. The receiver may cut the data differently, so the sender's first start sends its layout.
 */
#pragma once

#include "sim/mpi/point_to_point/p2p_call.h"
#include "sim/mpi/requests/compound.h"
#include "sim/mpi/requests/request_handle.h"

typedef struct {
  gint64 partitions;
  gint64 bytes; /* of each */
} PartitionLayout;

/* The index of the message that carries the layout. */
#define LAYOUT_MESSAGE (-1)

/* Each side embeds this at the start of its own state. */
typedef struct {
  Persistent persistent;
  P2pCall first; /* partition 0; it holds the datatype */
  int partitions;
  guint64 context;
  gboolean started_before;
} Partitioned;

/* `arguments` has the count of one partition. On success, clear the result in the end. */
int arg_partitioned(Call *call, P2pMode mode, P2pArguments arguments, int partitions, MPI_Info info,
                    const MPI_Request *handle, Partitioned *made);
void partitioned_clear(Partitioned *partitioned);
/* A partitioned request of that class. */
int arg_partitioned_request(Call *call, MPI_Request handle, const PersistentClass *class,
                            const char *maker, RequestHandle **entry);
int arg_partition(Call *call, const Partitioned *partitioned, int index);

void partitioned_announce_start(const Partitioned *partitioned);
TypedBuffer partitioned_buffer(const Partitioned *partitioned, int index);
/* Starts the send or receive of a message. An internal one belongs to the current operation. */
Request *partitioned_post(const Partitioned *partitioned, gint64 index, TypedBuffer buffer,
                          gboolean internal);

static inline TypedBuffer
bytes_at(void *address, gint64 length)
{
  return (TypedBuffer){address, length, datatype_predefined(MPI_BYTE)};
}
