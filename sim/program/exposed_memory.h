/* Which memory is in a window, of any rank: one may spin on another's part of a shared window. */
#pragma once

#include "sim/base/event.h"

typedef struct ExposedMemory ExposedMemory;

/* Observes the stream. No event may follow exposed_memory_free. */
ExposedMemory *exposed_memory_new(EventStream *events);
void exposed_memory_free(ExposedMemory *memory);

gboolean exposed_memory_exists(const ExposedMemory *memory);
gboolean exposed_memory_holds(ExposedMemory *memory, const void *address);
