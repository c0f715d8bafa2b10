/* The buffers that ranks have lately given to MPI. Data moves after the call that named it, and
 * often on another rank's time, so only the address tells whose bad pointer a crash comes from. */
#pragma once

#include "sim/runtime/process.h"

typedef struct RecentBuffers RecentBuffers;

typedef struct {
  int rank;
  CallEvent call;
  guintptr start;
  gsize size;
} GivenBuffer;

/* Observes the stream. Free it with g_free. */
RecentBuffers *recent_buffers_new(EventStream *events);

/* The latest that holds the address, or NULL. */
const GivenBuffer *recent_buffers_find(const RecentBuffers *buffers, const void *address);
/* The latest that lies where no memory can: the CPU gives no address for a fault there. */
const GivenBuffer *recent_buffers_find_wild(const RecentBuffers *buffers);
