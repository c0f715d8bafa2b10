#include "sim/mpi/requests/request_handle.h"

#include "sim/mpi/requests/compound.h"

static void
request_handle_free(gpointer data)
{
  RequestHandle *entry = data;

  g_clear_pointer(&entry->active, request_release);
  g_clear_pointer(&entry->comm, comm_unref);
  if (entry->persistent != NULL)
    entry->persistent->class->free(entry->persistent);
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
request_handle_new_persistent(Persistent *persistent, Comm *comm)
{
  MPI_Request handle =
      request_handle_new(comm->process, (RequestHandle){.comm = comm, .persistent = persistent});

  handle_announce(comm->process, handle, 0);
  return handle;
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
  if (entry->persistent != NULL)
    handle_announce_freed(process, *handle);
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
  const Compound *compound = compound_of(request);

  for (guint i = 0, awaited = 0;
       compound != NULL && i < compound->parts->len && awaited < AWAITS_ANNOUNCED; i++) {
    const Request *part = compound->parts->pdata[i];
    if (kind == EVENT_AWAIT && part->complete)
      continue;
    awaited += kind == EVENT_AWAIT;
    request_announce(part, kind);
  }
  if (request->op != 0)
    ENDPOINT_EMIT(request->process->endpoint, kind, event.op = request->op);
}
