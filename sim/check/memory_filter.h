/* The addresses at which a rank's loads and stores matter. This is compiled into users' programs,
 * so a change to it needs a new PROGRAM_INTERFACE_VERSION. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  MEMORY_LOAD = 1 << 0,
  MEMORY_STORE = 1 << 1, /* an atomic update has both */
  MEMORY_VOLATILE = 1 << 2,
  MEMORY_ATOMIC = 1 << 3,
} MemoryAccessFlags;

/* Each one more makes every load and store slower. */
#define ADDRESS_SET_RANGES 4

typedef struct {
  uintptr_t start, end;
} AddressRange;

typedef struct {
  size_t count;
  AddressRange ranges[ADDRESS_SET_RANGES]; /* in order, and apart */
} AddressSet;

typedef struct {
  AddressSet loads, stores;
} MemoryFilter;

/* The bytes that one instruction has touched, so far without a gap. A loop over an array in a
 * window grows this in place, and the checker hears only of the next gap. */
typedef struct {
  const void *site;
  AddressRange range;
} OpenRun;

/* The checker's table of them is by the site's place in its page. */
#define OPEN_RUN_SLOTS 4096

static inline OpenRun *
open_run_slot(OpenRun *table, const void *site)
{
  return &table[(uintptr_t) site % OPEN_RUN_SLOTS];
}

static inline bool
open_run_extend(OpenRun *table, const void *site, uintptr_t start, size_t size)
{
  OpenRun *run = open_run_slot(table, site);

  if (run->site != site || start > run->range.end || start + size < run->range.start)
    return false;
  if (start + size > run->range.end)
    run->range.end = start + size;
  if (start < run->range.start)
    run->range.start = start;
  return true;
}

static inline bool
address_set_overlaps(const AddressSet *set, uintptr_t start, size_t size)
{
  /* Unrolled, each test is a branch of its own, which the CPU predicts far better. */
#pragma GCC unroll 4
  for (size_t i = 0; i < ADDRESS_SET_RANGES; i++) {
    if (i == set->count)
      break;
    if (start < set->ranges[i].end)
      return start + size > set->ranges[i].start;
  }
  return false;
}
