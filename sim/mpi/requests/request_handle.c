#include "sim/mpi/requests/request_handle.h"

#include "sim/mpi/requests/generalized.h"
#include "sim/mpi/requests/request_cache.h"
#include "sim/mpi/requests/status.h"
#include "sim/mpi/state.h"

static void
request_handle_free(gpointer data)
{
  RequestHandle *entry = data;

  g_clear_pointer(&entry->active, request_release);
  g_clear_pointer(&entry->comm, comm_unref);
  if (entry->persistent != NULL)
    datatype_unref(entry->persistent->buffer.type);
  g_free(entry->persistent);
  g_free(entry);
}

static MPI_Request
request_handle_new(Process *process, RequestHandle value)
{
  if (value.comm != NULL)
    comm_ref(value.comm);
  return handle_new(process, HANDLE_REQUEST, g_memdup2(&value, sizeof value), request_handle_free);
}

MPI_Request
request_publish(Request *request, Comm *comm)
{
  return request_handle_new(request->process, (RequestHandle){.active = request, .comm = comm});
}

MPI_Request
request_handle_new_persistent(const P2pCall *p2p)
{
  datatype_ref(p2p->buffer.type);
  return request_handle_new(
      p2p->comm->process,
      (RequestHandle){.comm = p2p->comm, .persistent = g_memdup2(p2p, sizeof *p2p)});
}

RequestHandle *
request_handle_find(const Process *process, MPI_Request handle)
{
  RequestHandle *entry = handle_find(process, HANDLE_REQUEST, handle);

  return entry != NULL && !entry->freed ? entry : NULL;
}

void
request_handle_discard(Process *process, RequestHandle *entry, MPI_Request *handle)
{
  request_cache_forget(entry);
  handle_remove(process, *handle);
  *handle = MPI_REQUEST_NULL;
  request_handle_free(entry);
}

int
arg_request(Call *call, MPI_Request handle, RequestHandle **entry)
{
  *entry = request_handle_find(call->process, handle);
  if (*entry != NULL)
    return MPI_SUCCESS;
  return process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE, "%s",
                        handle == MPI_REQUEST_NULL
                            ? "the request is MPI_REQUEST_NULL"
                            : "the request was never started, or is already completed or freed");
}

int
arg_requests(Call *call, int count, const MPI_Request *handles)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_array(call, handles, count, "request"));

  const guint64 array = ++mpi_state(call->process)->arrays_checked;
  for (int i = 0; i < count; i++) {
    if (handles[i] == MPI_REQUEST_NULL)
      continue;
    RequestHandle *entry;
    PROPAGATE(arg_request(call, handles[i], &entry));
    if (entry->listed_in == array && entry->active != NULL)
      return process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE,
                            "request %d of the array repeats an earlier one", i);
    entry->listed_in = array;
  }
  return MPI_SUCCESS;
}

void
request_handle_take_errors(Call *call, const RequestHandle *entry)
{
  if (entry->comm != NULL)
    call_report_to(call, entry->comm->errhandler, entry->comm->handle);
}

void
request_announce(const Request *request, EventKind kind)
{
  if (request->op != 0)
    ENDPOINT_EMIT(request->process->endpoint, kind, event.op = request->op);
}

static int
write_outcome(const Request *request, MPI_Status *status)
{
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
