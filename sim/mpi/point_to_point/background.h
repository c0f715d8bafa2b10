/* Operations that go on though the program has no request for them: buffered sends, and those whose
 * request it has freed.
 *
 * A buffer's `owner` is the handle of its communicator or session, or NULL for the rank's own. */
#pragma once

#include "sim/mpi/call.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/request.h"

typedef struct SendBuffer SendBuffer;

/* The buffer that serves the communicator, and how much of it a message of `length` bytes takes,
 * if that much is free. */
int background_find_room(Call *call, const Comm *comm, gsize length, SendBuffer **buffer,
                         gsize *room);
/* Takes over the hold on the request. Until it finishes, it keeps `room` bytes of `buffer`, which
 * may be NULL. */
void background_adopt(Request *request, SendBuffer *buffer, gsize room);

int background_attach(Call *call, gconstpointer owner, void *address, gint64 size);
/* Flushes the buffer, and returns its size. */
gint64 background_detach(Process *process, gconstpointer owner, void **address);
/* Waits until the messages that are now in the buffer, if there is one, have gone. */
void background_flush(Process *process, gconstpointer owner);
Request *background_begin_flush(Process *process, gconstpointer owner);
