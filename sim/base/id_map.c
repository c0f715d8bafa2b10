/* Open addressing, with linear probing. */
#include "sim/base/id_map.h"

#include "sim/base/hash.h"

static IdSlot *
slots_of(const IdMap *map)
{
  return map->grown != NULL ? map->grown : (IdSlot *) map->own;
}

static guint
capacity_of(const IdMap *map)
{
  return map->grown != NULL ? map->capacity : ID_MAP_OWN_SLOTS;
}

/* Ids that are used together are often consecutive, so each run of four shares a cache line. */
static guint
home_of(gint64 id, guint mask)
{
  return (4 * hash_number((guint64) id / 4) + (guint) id % 4) & mask;
}

/* The one that holds the id, or else the free one that would. */
static IdSlot *
slot_for(const IdMap *map, gint64 id)
{
  IdSlot *slots = slots_of(map);
  const guint mask = capacity_of(map) - 1;
  guint i = home_of(id, mask);

  while (slots[i].value != NULL && slots[i].id != id)
    i = (i + 1) & mask;
  return &slots[i];
}

gpointer
id_map_find(const IdMap *map, gint64 id)
{
  return map->count == 0 ? NULL : slot_for(map, id)->value;
}

static void
grow(IdMap *map)
{
  const IdSlot *old = slots_of(map);
  const guint old_capacity = capacity_of(map);
  IdSlot *outgrown = map->grown;

  map->capacity = 2 * old_capacity;
  map->grown = g_new0(IdSlot, map->capacity);
  for (guint i = 0; i < old_capacity; i++)
    if (old[i].value != NULL)
      *slot_for(map, old[i].id) = old[i];
  g_free(outgrown);
}

void
id_map_set(IdMap *map, gint64 id, gpointer value)
{
  if (map->count >= capacity_of(map) / 4 * 3)
    grow(map);

  IdSlot *slot = slot_for(map, id);
  map->count += slot->value == NULL;
  *slot = (IdSlot){id, value};
}

gpointer
id_map_take(IdMap *map, gint64 id)
{
  IdSlot *slots = slots_of(map);
  const guint mask = capacity_of(map) - 1;
  guint hole = (guint) (slot_for(map, id) - slots);
  gpointer value = slots[hole].value;

  if (value == NULL)
    return NULL;
  /* A search stops at a free slot, so those that had to pass the hole move back into it. */
  for (guint i = (hole + 1) & mask; slots[i].value != NULL; i = (i + 1) & mask)
    if (((i - home_of(slots[i].id, mask)) & mask) >= ((i - hole) & mask)) {
      slots[hole] = slots[i];
      hole = i;
    }
  slots[hole].value = NULL;
  map->count--;
  return value;
}

gpointer
id_map_next(const IdMap *map, guint *position)
{
  while (map->count > 0 && *position < capacity_of(map)) {
    gpointer value = slots_of(map)[(*position)++].value;
    if (value != NULL)
      return value;
  }
  return NULL;
}

void
id_map_clear(IdMap *map, GDestroyNotify destroy)
{
  gpointer value = NULL;

  for (guint i = 0; destroy != NULL && (value = id_map_next(map, &i)) != NULL;)
    destroy(value);
  g_free(map->grown);
  *map = (IdMap){0};
}
