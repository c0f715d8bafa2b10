/* Memory for the small objects that every message needs for a moment.
 *
 * What was freed last is given out first, while it is still in the cache. With thousands of ranks,
 * malloc spent a sixth of a run on tidying its bins. Memory returns to the pool, never to the
 * system. */
#pragma once

#include <glib.h>

/* Aligned for any type, and not cleared. */
gpointer pool_alloc(gsize size);
/* `size` is what it was allocated with. */
void pool_free(gpointer block, gsize size);
