/* Memory for the small objects that every message needs for a moment.
 *
 * What was freed last is given out first, while it is still in the cache. With thousands of ranks,
 * malloc spent a sixth of a run on tidying its bins. Memory returns to the pool, never to the
 * system. */
#pragma once

#include <glib.h>

#define POOL_GRAIN 64

#ifdef __SANITIZE_ADDRESS__
#define POOL_LARGEST 0 /* so that ASan sees every block */
#else
#define POOL_LARGEST 1024
#endif

/* Private: the free blocks of each size in grains, each starting with a pointer to the next. */
extern gpointer pool_spares[POOL_LARGEST / POOL_GRAIN + 1];
gpointer pool_alloc_fresh(gsize grains);

static inline gsize
pool_grains(gsize size)
{
  return (size + POOL_GRAIN - 1) / POOL_GRAIN;
}

/* Aligned for any type, and not cleared. The size is above 0. */
static inline gpointer
pool_alloc(gsize size)
{
  if (G_UNLIKELY(size > POOL_LARGEST))
    return g_malloc(size);

  gpointer *block = pool_spares[pool_grains(size)];
  if (G_UNLIKELY(block == NULL))
    return pool_alloc_fresh(pool_grains(size));
  pool_spares[pool_grains(size)] = *block;
  return block;
}

/* `size` is what it was allocated with, or any other above POOL_LARGEST if that was. */
static inline void
pool_free(gpointer block, gsize size)
{
  if (G_UNLIKELY(size > POOL_LARGEST)) {
    g_free(block);
    return;
  }
  *(gpointer *) block = pool_spares[pool_grains(size)];
  pool_spares[pool_grains(size)] = block;
}
