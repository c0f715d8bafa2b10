/* A program may allocate millions of small blocks and give MPI none of them. So those cost only an
 * entry in a table, and a search tries each address at which one could begin. */
#include "sim/check/memory/heap_blocks.h"

#include "sim/base/id_map.h"
#include "sim/check/order/intervals.h"

#define LARGEST_SMALL 128
#define ALIGNMENT 16

static gboolean is_recording;
static IdMap small_ends; /* by start */
static IntervalSet large;
G_LOCK_DEFINE_STATIC(blocks);

void
heap_blocks_begin(void)
{
  is_recording = TRUE;
}

static gboolean
take_interval(Interval *interval, gpointer found)
{
  *(Interval **) found = interval;
  return FALSE;
}

static void
remove_large(guintptr start, guintptr end)
{
  for (Interval *found; !intervals_visit(&large, start, end, take_interval, (gpointer) &found);) {
    intervals_remove(&large, found);
    g_free(found);
  }
}

void
heap_blocks_end(void)
{
  G_LOCK(blocks);
  is_recording = FALSE;
  id_map_clear(&small_ends, NULL);
  remove_large(0, UINTPTR_MAX);
  G_UNLOCK(blocks);
}

void *
heap_blocks_add(void *block, gsize size)
{
  const guintptr start = (guintptr) block;

  if (!is_recording || block == NULL)
    return block;
  G_LOCK(blocks);
  if (size <= LARGEST_SMALL) {
    id_map_set(&small_ends, (gint64) start, (gpointer) (start + size));
  } else {
    const Interval interval = {.start = start, .end = start + size};
    g_free(intervals_replace(&large, g_memdup2(&interval, sizeof interval), NULL));
  }
  G_UNLOCK(blocks);
  return block;
}

void
heap_blocks_remove(const void *block)
{
  if (!is_recording || block == NULL)
    return;
  G_LOCK(blocks);
  if (id_map_take(&small_ends, (gintptr) block) == NULL)
    remove_large((guintptr) block, (guintptr) block + 1);
  G_UNLOCK(blocks);
}

static gboolean
keep_furthest(Interval *interval, gpointer data)
{
  HeapBlock *found = data;

  if (interval->end > found->start + found->size)
    *found = (HeapBlock){interval->start, interval->end - interval->start};
  return TRUE;
}

gboolean
heap_blocks_find(guintptr address, HeapBlock *found)
{
  *found = (HeapBlock){0};
  G_LOCK(blocks);
  intervals_visit(&large, address, address + 1, keep_furthest, found);
  for (guintptr start = address - address % ALIGNMENT;
       found->size <= LARGEST_SMALL && address - start < LARGEST_SMALL; start -= ALIGNMENT) {
    const guintptr end = (guintptr) id_map_find(&small_ends, (gint64) start);
    if (end > address || (end == address && start == address))
      keep_furthest(&(Interval){.start = start, .end = end}, found);
  }
  G_UNLOCK(blocks);
  return found->start != 0;
}
