/* What an MPI_Request names, and what the calls that take one share. */
#pragma once

#include "sim/mpi/communicators.h"
#include "sim/mpi/point_to_point/transfer.h"
#include "sim/mpi/requests.h"

typedef struct Roster Roster;

typedef struct {
  Request *active;      /* NULL while a persistent request is inactive */
  Comm *comm;           /* or NULL */
  Transfer *persistent; /* what MPI_Start starts; NULL for other requests */
  guint64 listed_in;    /* the number of the last array that held it */
  Roster *roster;       /* or NULL */
  int place;            /* in that */
  guint reported : 1;   /* the observers have heard that `active` is complete */
  guint freed : 1;      /* a generalized request that only MPI_Grequest_complete may still name */
} Ticket;

/* An inactive persistent request. */
MPI_Request ticket_new_persistent(const Transfer *transfer);
/* NULL for MPI_REQUEST_NULL and for a handle that names nothing. */
Ticket *ticket_find(const Process *process, MPI_Request handle);
/* Forgets the handle and sets it to MPI_REQUEST_NULL. An operation under way goes on. */
void ticket_discard(Process *process, Ticket *ticket, MPI_Request *handle);

/* Refuses MPI_REQUEST_NULL. */
int arg_ticket(Call *call, MPI_Request handle, Ticket **ticket);
/* Each is MPI_REQUEST_NULL or a request, and no active one occurs twice. */
int arg_requests(Call *call, int count, const MPI_Request *handles);
/* Sends the call's errors to the request's communicator. */
void ticket_take_errors(Call *call, const Ticket *ticket);

/* Emits EVENT_AWAIT, EVENT_COMPLETION or EVENT_REQUEST_FREE. */
void request_announce(const Request *request, EventKind kind);

/* Tells the program how a complete operation went, and returns its recorded error. */
int ticket_report(Call *call, Ticket *ticket, MPI_Status *status);
/* That, and then frees the request or, if it is persistent, makes it inactive. */
int ticket_redeem(Call *call, Ticket *ticket, MPI_Request *handle, MPI_Status *status);
