#include "sim/mpi/requests/ticket.h"

#include "sim/mpi/requests/generalized.h"
#include "sim/mpi/requests/roster.h"
#include "sim/mpi/requests/status.h"
#include "sim/mpi/state.h"

static void
ticket_free(gpointer data)
{
  Ticket *ticket = data;

  g_clear_pointer(&ticket->active, request_release);
  g_clear_pointer(&ticket->comm, comm_unref);
  if (ticket->persistent != NULL)
    datatype_unref(ticket->persistent->buffer.type);
  g_free(ticket->persistent);
  g_free(ticket);
}

static MPI_Request
ticket_new(Process *process, Ticket value)
{
  if (value.comm != NULL)
    comm_ref(value.comm);
  return handle_new(process, HANDLE_REQUEST, g_memdup2(&value, sizeof value), ticket_free);
}

MPI_Request
request_publish(Request *request, Comm *comm)
{
  return ticket_new(request->process, (Ticket){.active = request, .comm = comm});
}

MPI_Request
ticket_new_persistent(const Transfer *transfer)
{
  datatype_ref(transfer->buffer.type);
  return ticket_new(
      transfer->comm->process,
      (Ticket){.comm = transfer->comm, .persistent = g_memdup2(transfer, sizeof *transfer)});
}

Ticket *
ticket_find(const Process *process, MPI_Request handle)
{
  Ticket *ticket = handle_find(process, HANDLE_REQUEST, handle);

  return ticket != NULL && !ticket->freed ? ticket : NULL;
}

void
ticket_discard(Process *process, Ticket *ticket, MPI_Request *handle)
{
  roster_forget(ticket);
  handle_remove(process, *handle);
  *handle = MPI_REQUEST_NULL;
  ticket_free(ticket);
}

int
arg_ticket(Call *call, MPI_Request handle, Ticket **ticket)
{
  *ticket = ticket_find(call->process, handle);
  if (*ticket != NULL)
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
    Ticket *ticket;
    PROPAGATE(arg_ticket(call, handles[i], &ticket));
    if (ticket->listed_in == array && ticket->active != NULL)
      return process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE,
                            "request %d of the array repeats an earlier one", i);
    ticket->listed_in = array;
  }
  return MPI_SUCCESS;
}

void
ticket_take_errors(Call *call, const Ticket *ticket)
{
  if (ticket->comm != NULL)
    call_report_to(call, ticket->comm->errhandler, ticket->comm->handle);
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
    return transfer_receive_error(request);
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
ticket_report(Call *call, Ticket *ticket, MPI_Status *status)
{
  if (ticket->active->class->kind == REQUEST_GENERALIZED)
    return generalized_query(call, ticket->active, status);
  if (!ticket->reported)
    request_announce(ticket->active, EVENT_COMPLETION);
  ticket->reported = TRUE;

  const int error = write_outcome(ticket->active, status);
  if (error != MPI_SUCCESS)
    ticket_take_errors(call, ticket);
  return error;
}

int
ticket_redeem(Call *call, Ticket *ticket, MPI_Request *handle, MPI_Status *status)
{
  roster_forget(ticket);
  if (ticket->active->class->kind == REQUEST_GENERALIZED)
    return generalized_redeem(call, ticket, handle, status);

  const int error = ticket_report(call, ticket, status);
  if (ticket->persistent == NULL) {
    ticket_discard(call->process, ticket, handle);
  } else {
    g_clear_pointer(&ticket->active, request_release);
    ticket->reported = FALSE;
  }
  return error;
}
