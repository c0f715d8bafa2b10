#include "sim/check/memory_watch.h"

void
address_set_add(AddressSet *set, const void *address, gsize size)
{
  const uintptr_t start = (uintptr_t) address, end = start + size;
  uintptr_t least_gap = UINTPTR_MAX;
  gsize nearest = 0;

  if (size == 0)
    return;
  for (gsize i = 0; i < set->count; i++) {
    const uintptr_t low = MAX(start, set->ranges[i].start), high = MIN(end, set->ranges[i].end);
    const uintptr_t gap = low > high ? low - high : 0;
    if (gap < least_gap) {
      least_gap = gap;
      nearest = i;
    }
  }
  if (least_gap > 0 && set->count < ADDRESS_SET_RANGES) {
    set->ranges[set->count].start = start;
    set->ranges[set->count++].end = end;
  } else {
    set->ranges[nearest].start = MIN(start, set->ranges[nearest].start);
    set->ranges[nearest].end = MAX(end, set->ranges[nearest].end);
  }
}
