/* Pointers by rank or by operation.
 *
 * The first few entries lie in the map itself. A rank has several small maps and meets them with a
 * cold cache, so with a GHashTable for each, looking up was a sixth of a checked run. */
#pragma once

#include <glib.h>

#define ID_MAP_OWN_SLOTS 8

typedef struct {
  gint64 id;
  gpointer value; /* NULL in a free slot */
} IdSlot;

/* Starts zeroed. Only `count` is public. */
typedef struct {
  guint count;
  guint capacity; /* of `grown` */
  IdSlot *grown;
  IdSlot own[ID_MAP_OWN_SLOTS];
} IdMap;

gpointer id_map_find(const IdMap *map, gint64 id);
/* The value is not NULL. It takes the place of any other with that id. */
void id_map_set(IdMap *map, gint64 id, gpointer value);
/* Removes the id's value and returns it, or NULL. */
gpointer id_map_take(IdMap *map, gint64 id);
/* Each value in turn, then NULL. *position starts at 0, and the map must not change meanwhile. */
gpointer id_map_next(const IdMap *map, guint *position);
/* Leaves it as new. `destroy` may be NULL. */
void id_map_clear(IdMap *map, GDestroyNotify destroy);
