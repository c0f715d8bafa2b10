/* How the checker sees the loads and stores of an instrumented program. Each is tested against its
 * rank's filter, inside the program, and only those that pass reach the checker. */
#pragma once

#include "sim/base/finding.h"
#include "sim/check/memory_filter.h"

typedef struct {
  int rank;
  const void *address;
  gsize size;
  guint flags; /* MemoryAccessFlags */
  Site site;
  Time time;
} MemoryAccess;

typedef struct {
  MemoryFilter *filters; /* one per rank, which the checker may change at any time */
  /* Just before the access, on the rank's stack; never for one made inside an MPI call or a user's
   * reduction op. A filter may pass more than was added to it. */
  void (*accessed)(const MemoryAccess *access, gpointer data);
  gpointer data;
  OpenRun *open_runs; /* an access that extends one of these need not be reported */
} MemoryWatch;

/* A zeroed AddressSet is empty. When it has no room, the two nearest ranges become one. */
void address_set_add(AddressSet *set, const void *start, gsize size);
