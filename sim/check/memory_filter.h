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

#define ADDRESS_SET_RANGES 6

typedef struct {
  size_t count;
  struct {
    uintptr_t start, end;
  } ranges[ADDRESS_SET_RANGES];
} AddressSet;

typedef struct {
  AddressSet loads, stores;
} MemoryFilter;

static inline bool
address_set_overlaps(const AddressSet *set, uintptr_t start, size_t size)
{
  for (size_t i = 0; i < set->count; i++)
    if (start < set->ranges[i].end && start + size > set->ranges[i].start)
      return true;
  return false;
}
