/* An operation under way. Each kind embeds a Request at the start of its own state. */
#pragma once

#include "sim/runtime/process.h"

typedef struct Request Request;

typedef enum {
  REQUEST_SEND,
  REQUEST_RECEIVE,
  REQUEST_COLLECTIVE,
  REQUEST_RMA,
  REQUEST_GENERALIZED,
} RequestKind;

typedef struct {
  RequestKind kind;
  void (*destroy)(Request *request); /* frees it all; called once it is complete and released */
} RequestClass;

typedef struct {
  int source, tag; /* set by receives only */
  int error;       /* an MPI error class; 0 for success */
  guint64 bytes;
  gboolean cancelled;
} Status;

struct Request {
  const RequestClass *class;
  Process *process;
  OpId op;
  Status status;
  guint finished : 1; /* the library's work is done or charged */
  guint complete : 1; /* and the program may know it */
  guint released : 1;
  Callback on_finish;
  Callback on_complete; /* for its holder, who may not release it there */
};

/* The request belongs to the endpoint's current operation. */
void request_init(Request *request, const RequestClass *class, Process *process);
/* The request may be gone when this returns. */
void request_finish(Request *request);
/* Runs `callback` when the request finishes, or at once if it has. It may start other operations,
 * and release the request. */
void request_then(Request *request, Callback callback);
/* Gives up the caller's hold. An operation under way goes on. */
void request_release(Request *request);

/* A Condition. */
gboolean request_is_complete(gconstpointer request);
/* Blocks, so it is for entry points and what they call directly. */
void request_wait(Request *request);
