#include "sim/trace/profile/operations.h"

/* Packets of an operation can be handled after it has ended, so closed ones stay for a while. */
#define LEAST_RING 8192
#define RING_PER_RANK 32

/* Ids count upwards, so the latest lie in a ring. Those still needed when it comes round move out.
 */
struct Operations {
  Operation *ring;
  guint64 mask;
  GHashTable *older;
  GArray *closed; /* the ids of those among them that are to go */
};

Operations *
operations_new(int ranks)
{
  const guint64 size = (guint64) 1
                       << g_bit_storage(MAX(LEAST_RING, (gulong) ranks * RING_PER_RANK) - 1);
  Operations *operations = g_new(Operations, 1);

  *operations = (Operations){g_new0(Operation, size), size - 1,
                             g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
                             g_array_new(FALSE, FALSE, sizeof(OpId))};
  return operations;
}

void
operations_free(Operations *operations)
{
  g_array_unref(operations->closed);
  g_hash_table_unref(operations->older);
  g_free(operations->ring);
  g_free(operations);
}

static gboolean
is_needed(const Operation *operation)
{
  return operation->is_open || operation->is_unmatched;
}

Operation *
operations_add(Operations *operations, OpId id)
{
  Operation *place = &operations->ring[id & operations->mask];

  for (; operations->closed->len > 0; operations->closed->len--)
    g_hash_table_remove(operations->older,
                        &g_array_index(operations->closed, OpId, operations->closed->len - 1));
  if (is_needed(place)) {
    Operation *moved = g_memdup2(place, sizeof *place);
    g_hash_table_replace(operations->older, &moved->id, moved);
  }
  *place = (Operation){.id = id};
  return place;
}

Operation *
operations_find(const Operations *operations, OpId id)
{
  Operation *place = &operations->ring[id & operations->mask];

  if (id == 0)
    return NULL;
  return place->id == id ? place : g_hash_table_lookup(operations->older, &id);
}

static void
forget_if_done(Operations *operations, const Operation *operation)
{
  if (!is_needed(operation) && operation != &operations->ring[operation->id & operations->mask])
    g_array_append_val(operations->closed, operation->id);
}

void
operations_close(Operations *operations, Operation *operation)
{
  operation->is_open = FALSE;
  forget_if_done(operations, operation);
}

void
operations_note_match(Operations *operations, Operation *send)
{
  send->is_unmatched = FALSE;
  forget_if_done(operations, send);
}
