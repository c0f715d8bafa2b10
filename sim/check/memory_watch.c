#include "sim/check/memory_watch.h"

/* Appends a range that starts no earlier than the others, joining it to the last if they meet. */
static gsize
append_range(AddressRange *ranges, gsize count, AddressRange range)
{
  if (count > 0 && range.start <= ranges[count - 1].end) {
    ranges[count - 1].end = MAX(ranges[count - 1].end, range.end);
    return count;
  }
  ranges[count] = range;
  return count + 1;
}

static gsize
close_least_gap(AddressRange *ranges, gsize count)
{
  gsize least = 1;
  for (gsize i = 2; i < count; i++)
    if (ranges[i].start - ranges[i - 1].end < ranges[least].start - ranges[least - 1].end)
      least = i;
  ranges[least].start = ranges[least - 1].start;
  memmove(&ranges[least - 1], &ranges[least], (count - least) * sizeof *ranges);
  return count - 1;
}

void
address_set_add(AddressSet *set, const void *start, gsize size)
{
  const AddressRange added = {(uintptr_t) start, (uintptr_t) start + size};
  AddressRange ranges[ADDRESS_SET_RANGES + 1];
  gsize count = 0, next = 0;

  if (size == 0)
    return;
  while (next < set->count && set->ranges[next].start < added.start)
    ranges[count++] = set->ranges[next++];
  count = append_range(ranges, count, added);
  while (next < set->count)
    count = append_range(ranges, count, set->ranges[next++]);

  set->count = count > ADDRESS_SET_RANGES ? close_least_gap(ranges, count) : count;
  memcpy(set->ranges, ranges, set->count * sizeof *ranges);
}
