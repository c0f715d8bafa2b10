/* Hints to the processor's cache. They change nothing but the simulator's own speed. */
#pragma once

#include <glib.h>

#define CACHE_LINE 64

/* Accepts NULL. */
static inline void
prefetch(const void *start, gsize size)
{
  if (start == NULL || size == 0)
    return;
  for (gsize offset = 0; offset < size; offset += CACHE_LINE)
    __builtin_prefetch((const char *) start + offset);
  __builtin_prefetch((const char *) start + size - 1);
  /* Or GCC finds that the callers have no effect, and removes them. */
  __asm__ volatile("");
}

/* Prefetches a chain of objects. It is run for each depth from 0, some time apart, so that each can
 * follow the pointers that the one before has fetched. Depths may be skipped or repeated. */
typedef struct {
  void (*run)(gconstpointer data, int depth);
  gconstpointer data;
} Prefetcher;
