/* What the ways of making a communicator share: a request that goes through phases, each of which
 * starts some collectives and names what follows when all of them have finished. */
#pragma once

#include "sim/comm_setup/comm_setup.h"

typedef struct Setup Setup;
typedef void (*Phase)(Setup *setup);

/* Each way embeds this at the start of its own state. */
struct Setup {
  Request request;
  Comm *among; /* who takes part */
  Comm **made;
  Comm *unidentified; /* of setup_identify */
  CommId id;          /* the outcome of setup_agree_on_id */
  int pending;
  Phase next;
  GPtrArray *buffers;
};

/* `size` is that of the embedding state, which starts zeroed. */
gpointer setup_new(gsize size, Comm *among, Comm **made);
/* Zeroed memory that lasts until the set-up finishes. */
gpointer setup_buffer(Setup *setup, gsize count, gsize size);

/* Adds an operation to the current phase, and takes over the hold on it. */
void setup_await(Setup *setup, Request *operation);
/* Ends the current phase. `next` may run within this call; after an error, setup_finish does. */
Request *setup_then(Setup *setup, Phase next);
void setup_finish(Setup *setup);

/* Adds to the current phase the spreading of one new id to all who take part. */
void setup_agree_on_id(Setup *setup);
/* Of an intercommunicator: adds a broadcast from rank 0 of one side to all of the other. */
void setup_send_across(Setup *setup, gboolean from_here, void *data, gsize length);

/* A whole set-up, for a communicator (or NULL) that lacks only its id. */
Request *setup_identify(Comm *among, Comm *comm);
