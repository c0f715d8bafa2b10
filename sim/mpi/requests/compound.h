/* One request for several operations, such as the two of MPI_Isendrecv. The observers know only
 * its parts. */
#pragma once

#include "sim/runtime/request.h"

typedef struct {
  Request request;
  GPtrArray *parts;       /* of Request */
  const Request *speaker; /* the part that gives the status; NULL for the request's own */
  char *failure;          /* explains an error in its own status */
  gint64 holds;           /* it finishes with the last */
} Compound;

/* It starts with an empty status, and one hold for its maker to drop. */
Compound *compound_new(Process *process);
/* NULL if the request is of another kind. */
const Compound *compound_of(const Request *request);

/* Takes over the caller's hold on the part, and its request_then. */
void compound_add(Compound *compound, Request *part);
void compound_hold(Compound *compound);
/* A Callback. The compound may be gone when this returns. */
void compound_drop(gpointer compound);
/* Takes over `failure`. */
void compound_fail(Compound *compound, int error_class, char *failure);
