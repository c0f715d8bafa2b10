/* Operations that go on though the program has no request for them: buffered sends, and those whose
 * request it has freed. */
#pragma once

#include "sim/mpi/call.h"
#include "sim/runtime/request.h"

/* How much of the attached buffer a message of `length` bytes takes, if that much is free. */
int background_find_room(Call *call, gsize length, gsize *room);
/* Takes over the hold on the request, and keeps `room` bytes of the buffer until it finishes. */
void background_adopt(Request *request, gsize room);

int background_attach(Call *call, void *buffer, gint64 size);
/* Waits until the buffer is unused, and returns its size. */
gint64 background_detach(Call *call, void **buffer);
