#include "sim/trace/otf2/records.h"

/* OTF2 has no neighbourhood collectives; they are all-to-alls and allgathers among fewer. */
static OTF2_CollectiveOp
collective_op(const char *call)
{
  static const struct {
    const char *ending;
    OTF2_CollectiveOp op;
  } known[] = {
      {"barrier", OTF2_COLLECTIVE_OP_BARRIER},
      {"bcast", OTF2_COLLECTIVE_OP_BCAST},
      {"allgather", OTF2_COLLECTIVE_OP_ALLGATHER},
      {"allgatherv", OTF2_COLLECTIVE_OP_ALLGATHERV},
      {"gather", OTF2_COLLECTIVE_OP_GATHER},
      {"gatherv", OTF2_COLLECTIVE_OP_GATHERV},
      {"reduce_scatter", OTF2_COLLECTIVE_OP_REDUCE_SCATTER},
      {"reduce_scatter_block", OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK},
      {"scatter", OTF2_COLLECTIVE_OP_SCATTER},
      {"scatterv", OTF2_COLLECTIVE_OP_SCATTERV},
      {"alltoall", OTF2_COLLECTIVE_OP_ALLTOALL},
      {"alltoallv", OTF2_COLLECTIVE_OP_ALLTOALLV},
      {"alltoallw", OTF2_COLLECTIVE_OP_ALLTOALLW},
      {"allreduce", OTF2_COLLECTIVE_OP_ALLREDUCE},
      {"reduce", OTF2_COLLECTIVE_OP_REDUCE},
      {"exscan", OTF2_COLLECTIVE_OP_EXSCAN},
      {"scan", OTF2_COLLECTIVE_OP_SCAN},
      {"free", OTF2_COLLECTIVE_OP_DESTROY_HANDLE},
      {"close", OTF2_COLLECTIVE_OP_DESTROY_HANDLE},
      {"disconnect", OTF2_COLLECTIVE_OP_DESTROY_HANDLE},
      {"open", OTF2_COLLECTIVE_OP_CREATE_HANDLE},
  };
  g_autofree char *name = g_ascii_strdown(call, -1);

  for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
    if (g_str_has_suffix(name, known[i].ending))
      return known[i].op;
  /* The other collective calls on a file move no data between the ranks. */
  return g_str_has_prefix(name, "mpi_file_") ? OTF2_COLLECTIVE_OP_BARRIER
                                             : OTF2_COLLECTIVE_OP_CREATE_HANDLE;
}

static uint32_t
peer_of(const Record *record)
{
  return record->peer == RECORD_NO_PEER ? OTF2_UNDEFINED_UINT32 : (uint32_t) record->peer;
}

static OTF2_ErrorCode
write_access(OTF2_EvtWriter *writer, OTF2_TimeStamp time, const Record *r)
{
  const OTF2_RmaAtomicType atomic = r->detail == RMA_ACCUMULATE ? OTF2_RMA_ATOMIC_TYPE_ACCUMULATE
                                    : r->detail == RMA_COMPARE_AND_SWAP
                                        ? OTF2_RMA_ATOMIC_TYPE_COMPARE_AND_SWAP
                                        : OTF2_RMA_ATOMIC_TYPE_FETCH_AND_ACCUMULATE;

  if (r->detail == RMA_PUT)
    return OTF2_EvtWriter_RmaPut(writer, NULL, time, r->subject, peer_of(r), r->sent, r->request);
  if (r->detail == RMA_GET)
    return OTF2_EvtWriter_RmaGet(writer, NULL, time, r->subject, peer_of(r), r->received,
                                 r->request);
  return OTF2_EvtWriter_RmaAtomic(writer, NULL, time, r->subject, peer_of(r), atomic, r->sent,
                                  r->received, r->request);
}

static OTF2_ErrorCode
write_one_sided(OTF2_EvtWriter *writer, OTF2_TimeStamp time, const Record *r)
{
  const OTF2_RmaSyncLevel level = OTF2_RMA_SYNC_LEVEL_PROCESS | OTF2_RMA_SYNC_LEVEL_MEMORY;

  switch (r->kind) {
  case RECORD_WINDOW_CREATE:
    return OTF2_EvtWriter_RmaWinCreate(writer, NULL, time, r->subject);
  case RECORD_WINDOW_DESTROY:
    return OTF2_EvtWriter_RmaWinDestroy(writer, NULL, time, r->subject);
  case RECORD_RMA:
    return write_access(writer, time, r);
  case RECORD_RMA_COMPLETE:
    return OTF2_EvtWriter_RmaOpCompleteNonBlocking(writer, NULL, time, r->subject, r->request);
  case RECORD_FENCE_BEGIN:
    return OTF2_EvtWriter_RmaCollectiveBegin(writer, NULL, time);
  case RECORD_FENCE_END:
    return OTF2_EvtWriter_RmaCollectiveEnd(writer, NULL, time, OTF2_COLLECTIVE_OP_BARRIER, level,
                                           r->subject, OTF2_UNDEFINED_UINT32, 0, 0);
  case RECORD_GROUP_SYNC:
    return OTF2_EvtWriter_RmaGroupSync(writer, NULL, time, level, r->subject,
                                       GROUP_REFERENCE(r->detail));
  case RECORD_LOCK:
    return OTF2_EvtWriter_RmaRequestLock(writer, NULL, time, r->subject, peer_of(r), 0,
                                         r->detail ? OTF2_LOCK_EXCLUSIVE : OTF2_LOCK_SHARED);
  case RECORD_UNLOCK:
    return OTF2_EvtWriter_RmaReleaseLock(writer, NULL, time, r->subject, peer_of(r), 0);
  default:
    return OTF2_EvtWriter_RmaSync(writer, NULL, time, r->subject, peer_of(r),
                                  OTF2_RMA_SYNC_TYPE_MEMORY);
  }
}

OTF2_ErrorCode
otf2_write_record(OTF2_EvtWriter *writer, OTF2_TimeStamp time, const Record *r)
{
  switch (r->kind) {
  case RECORD_ENTER:
    return OTF2_EvtWriter_Enter(writer, NULL, time, r->subject);
  case RECORD_LEAVE:
    return OTF2_EvtWriter_Leave(writer, NULL, time, r->subject);
  case RECORD_SEND:
    return OTF2_EvtWriter_MpiSend(writer, NULL, time, r->peer, r->subject, r->detail, r->sent);
  case RECORD_ISEND:
    return OTF2_EvtWriter_MpiIsend(writer, NULL, time, r->peer, r->subject, r->detail, r->sent,
                                   r->request);
  case RECORD_ISEND_COMPLETE:
    return OTF2_EvtWriter_MpiIsendComplete(writer, NULL, time, r->request);
  case RECORD_RECEIVE:
    return OTF2_EvtWriter_MpiRecv(writer, NULL, time, r->peer, r->subject, r->detail, r->received);
  case RECORD_IRECV_REQUEST:
    return OTF2_EvtWriter_MpiIrecvRequest(writer, NULL, time, r->request);
  case RECORD_IRECV:
    return OTF2_EvtWriter_MpiIrecv(writer, NULL, time, r->peer, r->subject, r->detail, r->received,
                                   r->request);
  case RECORD_CANCELLED:
    return OTF2_EvtWriter_MpiRequestCancelled(writer, NULL, time, r->request);
  case RECORD_COLLECTIVE_BEGIN:
    return OTF2_EvtWriter_MpiCollectiveBegin(writer, NULL, time);
  case RECORD_COLLECTIVE_END:
    return OTF2_EvtWriter_MpiCollectiveEnd(writer, NULL, time, collective_op(r->collective),
                                           r->subject, peer_of(r), r->sent, r->received);
  case RECORD_COLLECTIVE_REQUEST:
    return OTF2_EvtWriter_NonBlockingCollectiveRequest(writer, NULL, time, r->request);
  case RECORD_COLLECTIVE_COMPLETE:
    return OTF2_EvtWriter_NonBlockingCollectiveComplete(
        writer, NULL, time, collective_op(r->collective), r->subject, peer_of(r), r->sent,
        r->received, r->request);
  default:
    return write_one_sided(writer, time, r);
  }
}
