#include "sim/base/regions.h"

typedef struct {
  RegionId id;
  Region region;
  GTree *pieces; /* of a dynamic region: size by address */
} Entry;

static void
entry_free(gpointer data)
{
  Entry *entry = data;
  g_clear_pointer(&entry->pieces, g_tree_unref);
  g_free(entry);
}

static int
compare_addresses(gconstpointer a, gconstpointer b)
{
  return ((guintptr) a > (guintptr) b) - ((guintptr) a < (guintptr) b);
}

static guint
hash_id(gconstpointer id)
{
  return (guint) ((*(const RegionId *) id * 0x9E3779B97F4A7C15) >> 32);
}

static Entry *
find_entry(RegionTable *table, RegionId id)
{
  return table == NULL ? NULL : g_hash_table_lookup(table, &id);
}

void
regions_expose(RegionTable **table, RegionId id, const Region *region)
{
  if (*table == NULL)
    *table = g_hash_table_new_full(hash_id, g_int64_equal, NULL, entry_free);
  if (region == NULL) {
    g_hash_table_remove(*table, &id);
    return;
  }
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){id, *region, region->dynamic ? g_tree_new(compare_addresses) : NULL};
  g_hash_table_replace(*table, &entry->id, entry);
}

void
regions_attach(RegionTable *table, RegionId id, void *base, gsize size, gboolean attached)
{
  GTree *pieces = find_entry(table, id)->pieces;

  if (attached)
    g_tree_insert(pieces, base, GSIZE_TO_POINTER(size));
  else
    g_tree_remove(pieces, base);
}

const Region *
regions_find(RegionTable *table, RegionId id)
{
  const Entry *entry = find_entry(table, id);
  return entry == NULL ? NULL : &entry->region;
}

/* Pieces that touch may cover a range together. */
static gboolean
pieces_cover(GTree *pieces, guintptr start, guintptr end)
{
  while (start < end) {
    GTreeNode *after = g_tree_upper_bound(pieces, (gpointer) start);
    GTreeNode *piece = after != NULL ? g_tree_node_previous(after) : g_tree_node_last(pieces);
    if (piece == NULL)
      return FALSE;
    const guintptr piece_end =
        (guintptr) g_tree_node_key(piece) + GPOINTER_TO_SIZE(g_tree_node_value(piece));
    if (piece_end <= start)
      return FALSE;
    start = piece_end;
  }
  return TRUE;
}

static gboolean
entry_covers(const Entry *entry, gint64 offset, gsize length)
{
  if (entry == NULL || offset < 0 || length > G_MAXINT64)
    return FALSE;
  if (entry->pieces != NULL)
    return pieces_cover(entry->pieces, (guintptr) offset, (guintptr) offset + length);
  return (gsize) offset + length <= entry->region.size;
}

gboolean
regions_cover(RegionTable *table, RegionId id, gint64 offset, gsize length)
{
  return entry_covers(find_entry(table, id), offset, length);
}

void
regions_free(RegionTable *table)
{
  if (table != NULL)
    g_hash_table_unref(table);
}

gboolean
rdma_reads(const Rdma *operation)
{
  return operation->kind == RDMA_FETCH_OP ? operation->fetches : operation->kind != RDMA_PUT;
}

gboolean
rdma_has_operand(const Rdma *operation)
{
  return operation->kind == RDMA_FETCH_OP ? operation->apply != NULL : operation->kind != RDMA_GET;
}

static char *
locate(RegionTable *table, const Rdma *operation)
{
  const Entry *entry = find_entry(table, operation->region);

  if (operation->length == 0 || !entry_covers(entry, (gint64) operation->offset, operation->length))
    return NULL;
  if (entry->region.dynamic)
    return (char *) operation->offset;
  return entry->region.base == NULL ? NULL : (char *) entry->region.base + operation->offset;
}

gboolean
regions_apply(RegionTable *table, const Rdma *operation, const void *operand, const void *compare,
              void *old)
{
  char *memory = locate(table, operation);
  const gsize length = operation->length;

  if (memory != NULL && old != NULL)
    memcpy(old, memory, length);
  if (memory == NULL || operand == NULL || !rdma_has_operand(operation))
    return rdma_has_operand(operation);
  if (operation->kind == RDMA_COMPARE_SWAP && memcmp(memory, compare, length) != 0)
    return FALSE;
  if (operation->kind == RDMA_FETCH_OP)
    operation->apply(operand, memory, length, operation->how);
  else
    memcpy(memory, operand, length);
  return TRUE;
}
