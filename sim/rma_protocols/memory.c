#include "sim/rma_protocols/memory.h"

#include "sim/base/sorting.h"

#include <mpi.h>
#include <string.h>

/* Most of a window is unchanged, and memcmp skips that quickly. */
#define COMPARED_AT_ONCE 256

static gboolean
piece_init(Piece *piece, void *base, gsize size, gboolean separate)
{
  *piece = (Piece){.private_copy = base, .public_copy = base, .size = size};
  if (!separate || base == NULL || size == 0)
    return TRUE;
  piece->public_copy = g_try_malloc_n(2, size);
  if (piece->public_copy == NULL)
    return FALSE;
  piece->agreed = piece->public_copy + size;
  memcpy(piece->public_copy, base, size);
  memcpy(piece->agreed, base, size);
  return TRUE;
}

static void
piece_clear(Piece *piece)
{
  if (piece->public_copy != piece->private_copy)
    g_free(piece->public_copy);
}

static void
piece_free(gpointer piece)
{
  piece_clear(piece);
  g_free(piece);
}

/* Only the bytes that changed are carried over, so the other copy keeps its own changes. */
static void
carry_changes(const Piece *piece, const guint8 *from, guint8 *to)
{
  if (piece->agreed == NULL)
    return;
  for (gsize start = 0; start < piece->size; start += COMPARED_AT_ONCE) {
    const gsize end = MIN(start + COMPARED_AT_ONCE, piece->size);
    if (memcmp(from + start, piece->agreed + start, end - start) == 0)
      continue;
    for (gsize i = start; i < end; i++)
      if (from[i] != piece->agreed[i])
        to[i] = piece->agreed[i] = from[i];
  }
}

static void
piece_publish(const Piece *piece)
{
  carry_changes(piece, piece->private_copy, piece->public_copy);
}

static void
piece_refresh(const Piece *piece)
{
  carry_changes(piece, piece->public_copy, piece->private_copy);
}

static void
for_each_separate_piece(const WindowMemory *memory, void (*visit)(const Piece *piece))
{
  if (!memory->separate)
    return;
  visit(&memory->whole);
  if (memory->attached == NULL)
    return;
  for (GTreeNode *node = g_tree_node_first(memory->attached); node != NULL;
       node = g_tree_node_next(node))
    visit(g_tree_node_value(node));
}

void
memory_publish(WindowMemory *memory)
{
  for_each_separate_piece(memory, piece_publish);
}

void
memory_refresh(WindowMemory *memory)
{
  for_each_separate_piece(memory, piece_refresh);
}

gboolean
memory_adopt(WindowMemory *memory, void *base, gsize size)
{
  return piece_init(&memory->whole, base, size, memory->separate);
}

void
window_memory_clear(WindowMemory *memory)
{
  piece_clear(&memory->whole);
  g_clear_pointer(&memory->attached, g_tree_unref);
  g_clear_pointer(&memory->attached_empty, g_ptr_array_unref);
  g_free(memory->allocation);
}

void *
memory_align(void *address, gsize alignment)
{
  return alignment > 0 ? (void *) (((guintptr) address + alignment - 1) & ~(alignment - 1))
                       : address;
}

/* With room to spare, since calloc leaves pages untouched and no aligned allocator does. */
void *
memory_allocate(WindowMemory *memory, gsize size, gsize alignment)
{
  if (size == 0 || !g_size_checked_add(&size, size, alignment))
    return NULL;
  memory->allocation = g_try_malloc0(size);
  return memory_align(memory->allocation, alignment);
}

int
memory_refuse(Process *process, gsize size)
{
  g_autofree char *amount = units_format_bytes(size);
  return process_misuse(process, MPI_ERR_NO_MEM, RULE_ARGUMENT,
                        "there is no memory for a window of %s", amount);
}

void
memory_forsake(Piece *piece)
{
  if (piece->public_copy == piece->private_copy)
    piece->public_copy = g_malloc0(piece->size);
  piece->agreed = NULL;
}

/* ---- Dynamic windows ---- */

void
memory_make_dynamic(WindowMemory *memory)
{
  memory->attached = g_tree_new_full(compare_addresses, NULL, NULL, piece_free);
  memory->attached_empty = g_ptr_array_new_with_free_func(piece_free);
}

/* The last piece that starts at or before the address, or NULL. */
static const Piece *
piece_before(const WindowMemory *memory, guintptr address)
{
  GTreeNode *after = g_tree_upper_bound(memory->attached, (gconstpointer) address);
  GTreeNode *node =
      after != NULL ? g_tree_node_previous(after) : g_tree_node_last(memory->attached);
  return node != NULL ? g_tree_node_value(node) : NULL;
}

gboolean
memory_is_attached(const WindowMemory *memory, const void *base, gsize size)
{
  const Piece *piece = size > 0 ? piece_before(memory, (guintptr) base + size - 1) : NULL;
  return piece != NULL && (guintptr) piece->private_copy + piece->size > (guintptr) base;
}

const Piece *
memory_attach(WindowMemory *memory, void *base, gsize size)
{
  g_autofree Piece *piece = g_new(Piece, 1);
  if (!piece_init(piece, base, size, memory->separate))
    return NULL;
  if (size == 0)
    g_ptr_array_add(memory->attached_empty, piece);
  else
    g_tree_insert(memory->attached, base, piece);
  return g_steal_pointer(&piece);
}

static gboolean
starts_at(gconstpointer piece, gconstpointer base)
{
  return ((const Piece *) piece)->private_copy == base;
}

Piece *
memory_piece_at(const WindowMemory *memory, const void *base)
{
  guint index;
  if (g_ptr_array_find_with_equal_func(memory->attached_empty, base, starts_at, &index))
    return g_ptr_array_index(memory->attached_empty, index);
  return g_tree_lookup(memory->attached, base);
}

void
memory_detach(WindowMemory *memory, Piece *piece)
{
  piece_refresh(piece);
  if (piece->size == 0)
    g_ptr_array_remove_fast(memory->attached_empty, piece);
  else
    g_tree_remove(memory->attached, piece->private_copy);
}

/* ---- The public copy ---- */

gboolean
memory_has_data(const WindowMemory *memory)
{
  return memory->attached != NULL || memory->whole.public_copy != NULL;
}

/* Cuts `length` down to what lies in the same piece as the offset. NULL if no piece has that. */
static guint8 *
public_run(const WindowMemory *memory, gint64 offset, gsize *length)
{
  const Piece *piece = memory->attached != NULL ? piece_before(memory, offset) : &memory->whole;
  if (piece == NULL || piece->public_copy == NULL)
    return NULL;
  const gsize start = (gsize) offset - (memory->attached != NULL ? (gsize) piece->private_copy : 0);
  if (start >= piece->size)
    return NULL;
  *length = MIN(*length, piece->size - start);
  return piece->public_copy + start;
}

guint8 *
memory_at(const WindowMemory *memory, gint64 offset, gsize length)
{
  gsize run = length;
  guint8 *bytes = public_run(memory, offset, &run);
  return run == length ? bytes : NULL;
}

void
window_memory_read(const WindowMemory *memory, gint64 offset, guint8 *to, gsize length)
{
  for (gsize done = 0, run; done < length; done += run) {
    run = length - done;
    const guint8 *bytes = public_run(memory, offset + (gint64) done, &run);
    if (bytes != NULL)
      memcpy(to + done, bytes, run);
  }
}

void
window_memory_write(const WindowMemory *memory, gint64 offset, const guint8 *from, gsize length)
{
  for (gsize done = 0, run; done < length; done += run) {
    run = length - done;
    guint8 *bytes = public_run(memory, offset + (gint64) done, &run);
    if (bytes != NULL)
      memmove(bytes, from + done, run);
  }
}
