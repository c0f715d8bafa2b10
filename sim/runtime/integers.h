/* An array of the program's that holds either ints or 64-bit integers. */
#pragma once

#include <glib.h>

typedef struct {
  const void *values;
  gsize item_size;
} Integers;

#define INTEGERS(...) ((Integers){__VA_ARGS__, sizeof *(__VA_ARGS__)})

static inline gint64
integers_at(Integers integers, gint64 index)
{
  return integers.item_size == sizeof(int) ? ((const int *) integers.values)[index]
                                           : ((const gint64 *) integers.values)[index];
}
