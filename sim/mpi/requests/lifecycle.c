/* Starting, cancelling and freeing requests. */
#include "sim/mpi/point_to_point/background.h"
#include "sim/mpi/point_to_point/p2p_call.h"
#include "sim/mpi/requests/compound.h"
#include "sim/mpi/requests/generalized.h"
#include "sim/mpi/requests/request_cache.h"

static int
misuse(Call *call, const char *text, const char *remedy)
{
  const int error = process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE, "%s", text);

  call->process->misuse.remedy = remedy;
  return error;
}

/* A request that a program may do more with than to complete it. That is any request, once the
 * Request_get_status family has found it complete. */
static int
arg_own_request(Call *call, const MPI_Request *handle, RequestHandle **entry)
{
  static const char remedy[] = "complete it with MPI_Wait or MPI_Test";

  PROPAGATE(arg_pointer(call, handle, "request"));
  PROPAGATE(arg_request(call, *handle, entry));
  request_handle_take_errors(call, *entry);
  request_cache_forget(*entry);

  const Request *active = (*entry)->reported ? NULL : (*entry)->active;
  const gboolean is_collective = active != NULL && active->class->kind == REQUEST_COLLECTIVE;
  if (is_collective && (*entry)->persistent != NULL)
    return misuse(call, "the persistent collective is still active", remedy);
  if (is_collective)
    return misuse(call,
                  "the request of a nonblocking collective may not be started, cancelled or freed",
                  remedy);
  if (active != NULL && active->class->kind == REQUEST_RMA)
    return misuse(call,
                  "the request of a one-sided operation may not be started, cancelled or freed",
                  remedy);
  return MPI_SUCCESS;
}

static int
start(Call *call, const MPI_Request *handle)
{
  RequestHandle *entry;
  PROPAGATE(arg_own_request(call, handle, &entry));
  if (entry->persistent == NULL)
    return misuse(call, "the request is not persistent",
                  "make it with a call such as MPI_Send_init or MPI_Bcast_init");
  if (entry->active != NULL)
    return misuse(call, "the request is still active", "complete it before starting it again");
  return entry->persistent->class->start(call, entry->persistent, &entry->active);
}

int
PMPI_Start(MPI_Request *request)
{
  BEGIN_CALL();
  return call_result(call, start(call, request));
}
MPI_ALIAS(Start);

int
PMPI_Startall(int count, MPI_Request *requests)
{
  BEGIN_CALL();
  TRY(arg_requests(call, count, requests));
  for (int i = 0; i < count; i++)
    TRY(start(call, &requests[i]));
  return MPI_SUCCESS;
}
MPI_ALIAS(Startall);

int
PMPI_Cancel(MPI_Request *request)
{
  BEGIN_CALL();
  RequestHandle *entry;
  TRY(arg_own_request(call, request, &entry));

  Request *active = entry->active;
  if (active == NULL)
    return call_raise(call, misuse(call, "the persistent request is not active",
                                   "cancel only a request that has been started"));
  if (active->class->kind == REQUEST_GENERALIZED)
    return call_result(call, generalized_cancel(call, active));
  if (compound_of(active) != NULL)
    return call_raise(call, misuse(call, "only a single send or receive can be cancelled",
                                   "complete it with MPI_Wait or MPI_Test"));
  if (entry->reported)
    return MPI_SUCCESS;
  request_announce(active, EVENT_CANCEL);
  entry->active = p2p_call_cancel(active);
  return MPI_SUCCESS;
}
MPI_ALIAS(Cancel);

int
PMPI_Request_free(MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  RequestHandle *entry;
  TRY(arg_own_request(call, request, &entry));

  if (entry->active != NULL && entry->active->class->kind == REQUEST_GENERALIZED)
    return call_result(call, generalized_free(call, entry, request));
  if (entry->active != NULL && !entry->reported) {
    if (entry->persistent != NULL && compound_of(entry->active) != NULL)
      return call_raise(call, misuse(call, "the partitioned request is still active",
                                     "complete it with MPI_Wait or MPI_Test"));
    request_announce(entry->active, EVENT_REQUEST_FREE);
    background_adopt(g_steal_pointer(&entry->active), NULL, 0);
  }
  request_handle_discard(call->process, entry, request);
  return MPI_SUCCESS;
}
MPI_ALIAS(Request_free);
