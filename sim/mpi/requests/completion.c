#include "sim/mpi/requests/completion.h"

#include "sim/mpi/point_to_point/p2p_call.h"
#include "sim/mpi/requests/compound.h"
#include "sim/mpi/requests/generalized.h"
#include "sim/mpi/requests/request_cache.h"
#include "sim/mpi/requests/status.h"

static int
write_outcome(const Request *request, MPI_Status *status)
{
  const Compound *compound = compound_of(request);

  if (compound != NULL && compound->speaker != NULL)
    return write_outcome(compound->speaker, status);
  if (compound != NULL) {
    status_write(status, &request->status);
    return request->status.error == MPI_SUCCESS
               ? MPI_SUCCESS
               : process_misuse(request->process, request->status.error, RULE_ARGUMENT, "%s",
                                compound->failure);
  }
  if (request->class->kind == REQUEST_RECEIVE) {
    status_write(status, &request->status);
    return p2p_call_receive_error(request);
  }
  status_write(status, &(Status){.source = MPI_ANY_SOURCE,
                                 .tag = MPI_ANY_TAG,
                                 .cancelled = request->status.cancelled});
  if (request->class->kind == REQUEST_COLLECTIVE && request->status.error == MPI_ERR_TRUNCATE)
    return process_misuse(request->process, MPI_ERR_TRUNCATE, RULE_COLLECTIVE_MISMATCH,
                          "another rank sent more data in the collective than this one expects");
  return request->status.error;
}

int
request_conclude(Request *request, MPI_Status *status)
{
  if (!request->complete) {
    request_announce(request, EVENT_AWAIT);
    request_wait(request);
  }
  request_announce(request, EVENT_COMPLETION);

  const int error = write_outcome(request, status);
  request_release(request);
  return error;
}

int
request_handle_report(Call *call, RequestHandle *entry, MPI_Status *status)
{
  if (entry->active->class->kind == REQUEST_GENERALIZED)
    return generalized_query(call, entry->active, status);
  if (!entry->reported)
    request_announce(entry->active, EVENT_COMPLETION);
  entry->reported = TRUE;

  const int error = write_outcome(entry->active, status);
  if (error != MPI_SUCCESS)
    request_handle_take_errors(call, entry);
  return error;
}

int
request_handle_redeem(Call *call, RequestHandle *entry, MPI_Request *handle, MPI_Status *status)
{
  request_cache_forget(entry);
  if (entry->active->class->kind == REQUEST_GENERALIZED)
    return generalized_redeem(call, entry, handle, status);

  const int error = request_handle_report(call, entry, status);
  if (entry->persistent == NULL) {
    request_handle_discard(call->process, entry, handle);
  } else {
    g_clear_pointer(&entry->active, request_release);
    entry->reported = FALSE;
  }
  return error;
}
