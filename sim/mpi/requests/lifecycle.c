/* Starting, cancelling and freeing requests. */
#include "sim/mpi/point_to_point/background.h"
#include "sim/mpi/requests/generalized.h"
#include "sim/mpi/requests/roster.h"

static int
misuse(Call *call, const char *text, const char *remedy)
{
  const int error = process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE, "%s", text);

  call->process->misuse.remedy = remedy;
  return error;
}

/* A request that a program may do more with than to complete it. */
static int
arg_own_ticket(Call *call, const MPI_Request *handle, Ticket **ticket)
{
  static const char remedy[] = "complete it with MPI_Wait or MPI_Test";

  PROPAGATE(arg_pointer(call, handle, "request"));
  PROPAGATE(arg_ticket(call, *handle, ticket));
  ticket_take_errors(call, *ticket);
  roster_forget(*ticket);

  const Request *active = (*ticket)->active;
  if (active != NULL && active->class->kind == REQUEST_COLLECTIVE)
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
  Ticket *ticket;
  PROPAGATE(arg_own_ticket(call, handle, &ticket));
  if (ticket->persistent == NULL)
    return misuse(call, "the request is not persistent",
                  "make it with MPI_Send_init or MPI_Recv_init");
  if (ticket->active != NULL)
    return misuse(call, "the request is still active", "complete it before starting it again");
  return transfer_start(call, ticket->persistent, &ticket->active);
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
  Ticket *ticket;
  TRY(arg_own_ticket(call, request, &ticket));

  Request *active = ticket->active;
  if (active == NULL)
    return call_raise(call, misuse(call, "the persistent request is not active",
                                   "cancel only a request that has been started"));
  if (active->class->kind == REQUEST_GENERALIZED)
    return call_result(call, generalized_cancel(call, active));
  if (!ticket->reported)
    ticket->active = transfer_cancel(active);
  return MPI_SUCCESS;
}
MPI_ALIAS(Cancel);

int
PMPI_Request_free(MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  Ticket *ticket;
  TRY(arg_own_ticket(call, request, &ticket));

  if (ticket->active != NULL && ticket->active->class->kind == REQUEST_GENERALIZED)
    return call_result(call, generalized_free(call, ticket, request));
  if (ticket->active != NULL && !ticket->reported) {
    request_announce(ticket->active, EVENT_REQUEST_FREE);
    background_adopt(g_steal_pointer(&ticket->active), 0);
  }
  ticket_discard(call->process, ticket, request);
  return MPI_SUCCESS;
}
MPI_ALIAS(Request_free);
