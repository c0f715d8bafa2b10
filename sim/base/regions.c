#include "sim/base/regions.h"

#include "sim/base/hash.h"
#include "sim/base/sorting.h"

typedef struct {
  RegionId id;
  Region region;
  GTree *pieces; /* of a dynamic region: a Piece by its address */
} Entry;

typedef struct {
  char *memory;
  gsize size;
} Piece;

static void
entry_free(gpointer data)
{
  Entry *entry = data;
  g_clear_pointer(&entry->pieces, g_tree_unref);
  g_free(entry);
}

static guint
hash_id(gconstpointer id)
{
  return hash_number(*(const RegionId *) id);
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
  *entry = (Entry){id, *region,
                   region->dynamic ? g_tree_new_full(compare_addresses, NULL, NULL, g_free) : NULL};
  g_hash_table_replace(*table, &entry->id, entry);
}

void
regions_attach(RegionTable *table, RegionId id, gint64 address, void *memory, gsize size,
               gboolean attached)
{
  GTree *pieces = find_entry(table, id)->pieces;

  if (attached)
    g_tree_insert(pieces, (gpointer) address, g_memdup2(&(Piece){memory, size}, sizeof(Piece)));
  else
    g_tree_remove(pieces, (gpointer) address);
}

const Region *
regions_find(RegionTable *table, RegionId id)
{
  const Entry *entry = find_entry(table, id);
  return entry == NULL ? NULL : &entry->region;
}

/* The memory from `offset` to the end of the region or piece that holds it; of size 0 if none does.
 */
static Piece
memory_at(const Entry *entry, gsize offset)
{
  Piece whole = {entry->region.base, entry->region.size};

  if (entry->pieces != NULL) {
    GTreeNode *after = g_tree_upper_bound(entry->pieces, (gpointer) offset);
    GTreeNode *node = after != NULL ? g_tree_node_previous(after) : g_tree_node_last(entry->pieces);
    if (node == NULL)
      return (Piece){0};
    whole = *(Piece *) g_tree_node_value(node);
    offset -= (gsize) g_tree_node_key(node);
  }
  if (offset >= whole.size)
    return (Piece){0};
  return (Piece){whole.memory == NULL ? NULL : whole.memory + offset, whole.size - offset};
}

/* Pieces that touch may cover a range together. */
static gboolean
entry_covers(const Entry *entry, gint64 offset, gsize length)
{
  if (entry == NULL || offset < 0)
    return FALSE;
  if (length == 0)
    return entry->pieces != NULL || (gsize) offset <= entry->region.size;
  for (gsize done = 0, size = 0; done < length; done += size)
    if ((size = memory_at(entry, (gsize) offset + done).size) == 0)
      return FALSE;
  return TRUE;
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

static void
copy_pieces(const Entry *entry, const Rdma *operation, char *out, const char *in)
{
  for (gsize done = 0, size = 0; done < operation->length; done += size) {
    const Piece piece = memory_at(entry, operation->offset + done);
    size = MIN(piece.size, operation->length - done);
    if (piece.memory != NULL)
      memcpy(out != NULL ? out + done : piece.memory, in != NULL ? in + done : piece.memory, size);
  }
}

static void
combine(const Entry *entry, const Rdma *operation, const void *operand)
{
  const Piece piece = memory_at(entry, operation->offset);

  if (piece.size >= operation->length) {
    operation->apply(operand, piece.memory, operation->length, operation->how);
    return;
  }
  g_autofree char *whole = g_malloc(operation->length);
  copy_pieces(entry, operation, whole, NULL);
  operation->apply(operand, whole, operation->length, operation->how);
  copy_pieces(entry, operation, NULL, whole);
}

gboolean
regions_apply(RegionTable *table, const Rdma *operation, const void *operand, const void *compare,
              void *old)
{
  const Entry *entry = find_entry(table, operation->region);

  if (!entry_covers(entry, (gint64) operation->offset, operation->length) ||
      memory_at(entry, operation->offset).memory == NULL)
    return rdma_has_operand(operation);
  if (old != NULL)
    copy_pieces(entry, operation, old, NULL);
  if (operand == NULL || !rdma_has_operand(operation))
    return rdma_has_operand(operation);

  if (operation->kind == RDMA_COMPARE_SWAP) {
    char current[RDMA_COMPARE_LIMIT];
    copy_pieces(entry, operation, current, NULL);
    if (memcmp(current, compare, operation->length) != 0)
      return FALSE;
  }
  if (operation->kind == RDMA_FETCH_OP)
    combine(entry, operation, operand);
  else
    copy_pieces(entry, operation, NULL, operand);
  return TRUE;
}
