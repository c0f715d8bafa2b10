/* The sizes that the ranks have asked their heap blocks to have. Any thread may call these. */
#pragma once

#include <glib.h>

/* Blocks are recorded only between these two. */
void heap_blocks_begin(void);
void heap_blocks_end(void);

/* Returns the block, which may be NULL. */
void *heap_blocks_add(void *block, gsize size);
void heap_blocks_remove(const void *block);

typedef struct {
  guintptr start;
  gsize size;
} HeapBlock;

/* The block that holds the address; FALSE if none is known to. A library may have freed a block
 * unseen, so of several large ones this is the one that reaches furthest. */
gboolean heap_blocks_find(guintptr address, HeapBlock *found);
