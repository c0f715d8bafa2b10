/* What an MPI_Request names, and what the calls that take one share. */
#pragma once

#include "sim/mpi/communicators.h"
#include "sim/mpi/requests.h"

/* Of the many operations that one call may wait for, so many are enough to explain a deadlock. */
#define AWAITS_ANNOUNCED 8

typedef struct RequestCache RequestCache;
typedef struct Persistent Persistent;

typedef struct {
  int (*start)(Call *call, Persistent *persistent, Request **request);
  void (*free)(Persistent *persistent);
} PersistentClass;

/* Each kind of persistent request embeds this at the start of its own state. */
struct Persistent {
  const PersistentClass *class;
};

typedef struct {
  Request *active;        /* NULL while a persistent request is inactive */
  Comm *comm;             /* or NULL */
  Persistent *persistent; /* what MPI_Start starts; NULL for other requests */
  guint64 listed_in;      /* the number of the last array that held it */
  RequestCache *cache;    /* or NULL */
  int place;              /* in that */
  guint reported : 1;     /* the observers have heard that `active` is complete */
  guint freed : 1;        /* a generalized request that only MPI_Grequest_complete may still name */
} RequestHandle;

/* An inactive persistent request, which takes over `persistent`. */
MPI_Request request_handle_new_persistent(Persistent *persistent, Comm *comm);
/* NULL for MPI_REQUEST_NULL and for a handle that names nothing. */
RequestHandle *request_handle_find(const Process *process, MPI_Request handle);
/* Forgets the handle and sets it to MPI_REQUEST_NULL. An operation under way goes on.
 * No request cache may have it. */
void request_handle_discard(Process *process, RequestHandle *entry, MPI_Request *handle);

/* Refuses MPI_REQUEST_NULL. */
int arg_request(Call *call, MPI_Request handle, RequestHandle **entry);
/* Each is MPI_REQUEST_NULL or a request, and no active one occurs twice. */
int arg_requests(Call *call, int count, const MPI_Request *handles);
/* Sends the call's errors to the request's communicator. */
void request_handle_take_errors(Call *call, const RequestHandle *entry);

/* Emits EVENT_AWAIT, EVENT_COMPLETION or EVENT_REQUEST_FREE. */
void request_announce(const Request *request, EventKind kind);
