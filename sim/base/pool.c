#include "sim/base/pool.h"

#define GRAIN 64
#define SLAB ((gsize) 64 << 10)

#ifdef __SANITIZE_ADDRESS__
#define LARGEST_POOLED 0 /* so that ASan sees every block */
#else
#define LARGEST_POOLED 1024
#endif

typedef struct Spare {
  struct Spare *next;
} Spare;

static Spare *spares[LARGEST_POOLED / GRAIN + 1];
static char *slab;
static gsize slab_left;

gpointer
pool_alloc(gsize size)
{
  if (size > LARGEST_POOLED)
    return g_malloc(size);

  const gsize grains = (size + GRAIN - 1) / GRAIN;
  Spare *spare = spares[grains];
  if (spare != NULL) {
    spares[grains] = spare->next;
    __builtin_prefetch(spare->next, 1);
    return spare;
  }
  if (slab_left < grains * GRAIN) {
    slab = g_aligned_alloc(1, SLAB, GRAIN);
    slab_left = SLAB;
  }
  slab_left -= grains * GRAIN;
  return slab + (SLAB - slab_left - grains * GRAIN);
}

void
pool_free(gpointer block, gsize size)
{
  if (size > LARGEST_POOLED) {
    g_free(block);
    return;
  }
  Spare **list = &spares[(size + GRAIN - 1) / GRAIN];
  ((Spare *) block)->next = *list;
  *list = block;
}
