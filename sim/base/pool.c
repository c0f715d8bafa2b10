#include "sim/base/pool.h"

#define SLAB ((gsize) 64 << 10)

gpointer pool_spares[POOL_LARGEST / POOL_GRAIN + 1];

/* A slab holds blocks of one size. Ranks in step then go through memory in order. */
static struct {
  char *next, *end;
} slabs[POOL_LARGEST / POOL_GRAIN + 1];

gpointer
pool_alloc_fresh(gsize grains)
{
  const gsize size = grains * POOL_GRAIN;

  if (slabs[grains].next == slabs[grains].end) {
    slabs[grains].next = g_aligned_alloc(SLAB / size, size, POOL_GRAIN);
    slabs[grains].end = slabs[grains].next + SLAB / size * size;
  }
  slabs[grains].next += size;
  return slabs[grains].next - size;
}
