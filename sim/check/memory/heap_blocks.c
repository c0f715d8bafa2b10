/* A program may allocate millions of small blocks and give MPI none of them. So those cost only an
 * entry in a table, and a search tries each address at which one could begin. */
#include "sim/check/memory/heap_blocks.h"

#include "sim/base/id_map.h"
#include "sim/check/order/intervals.h"

#define LARGEST_SMALL 1024
#define ALIGNMENT 16

static gboolean is_recording;
static IdMap small_ends, large_blocks; /* by key_of their start */
static IntervalSet large;
G_LOCK_DEFINE_STATIC(blocks);

static gint64
key_of(guintptr start)
{
  return (gint64) (start / ALIGNMENT);
}

void
heap_blocks_begin(void)
{
  is_recording = TRUE;
}

void
heap_blocks_end(void)
{
  G_LOCK(blocks);
  is_recording = FALSE;
  id_map_clear(&small_ends, NULL);
  id_map_clear(&large_blocks, g_free);
  large = (IntervalSet){0};
  G_UNLOCK(blocks);
}

static void
remove_large(guintptr start)
{
  g_autofree Interval *block = id_map_take(&large_blocks, key_of(start));

  if (block != NULL)
    intervals_remove(&large, block);
}

void *
heap_blocks_add(void *block, gsize size)
{
  const guintptr start = (guintptr) block;

  if (!is_recording || block == NULL)
    return block;
  G_LOCK(blocks);
  if (size <= LARGEST_SMALL) {
    id_map_set(&small_ends, key_of(start), (gpointer) (start + size));
  } else {
    Interval *added = g_memdup2(&(Interval){.start = start, .end = start + size}, sizeof(Interval));
    remove_large(start);
    id_map_set(&large_blocks, key_of(start), added);
    intervals_add(&large, added, NULL);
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
  id_map_take(&small_ends, key_of((guintptr) block));
  remove_large((guintptr) block);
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
       found->start == 0 && address - start < LARGEST_SMALL; start -= ALIGNMENT) {
    const guintptr end = (guintptr) id_map_find(&small_ends, key_of(start));
    if (end > address || (end == address && start == address))
      *found = (HeapBlock){start, end - start};
  }
  G_UNLOCK(blocks);
  return found->start != 0;
}
