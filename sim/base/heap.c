#include "sim/base/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define WORTH_HUGE_PAGES ((guint64) 16 << 20)
#define LARGEST_FROM_HEAP (32 << 20)

/* The overlap run needs again what the pure run frees, and page faults would be most of a small
 * run's cost, as misses of the TLB would be of a large one's. */
void
heap_prepare(guint64 expected_bytes)
{
  const gsize page = (gsize) sysconf(_SC_PAGESIZE);
  const guintptr start = ((guintptr) sbrk(0) + page - 1) / page * page;

  mallopt(M_MMAP_THRESHOLD, LARGEST_FROM_HEAP);
  mallopt(M_TRIM_THRESHOLD, -1);
  if (expected_bytes < WORTH_HUGE_PAGES)
    return;
  /* Grows the heap without touching it. What comes back at once stays the heap's. */
  g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
  for (guint64 grown = 0; grown < expected_bytes; grown += LARGEST_FROM_HEAP / 2)
    g_ptr_array_add(blocks, g_try_malloc(LARGEST_FROM_HEAP / 2));
  if ((guintptr) sbrk(0) > start)
    madvise((void *) start, (guintptr) sbrk(0) - start, MADV_HUGEPAGE);
}
