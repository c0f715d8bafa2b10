#include "sim/program/exposed_memory.h"

/* A loop loads from few places, and one that is not among these costs a look at every window. */
#define KNOWN_RANGES 8

typedef struct {
  guintptr start, end;
  gboolean is_exposed;
} KnownRange;

struct ExposedMemory {
  GHashTable *parts; /* by window and rank, a table from the start of each piece to its size */
  KnownRange known[KNOWN_RANGES];
  guint next_known;
};

static void
on_window(const Event *event, gpointer data)
{
  ExposedMemory *memory = data;
  const WindowEvent *window = event->window;
  g_autofree char *name = g_strdup_printf("%" G_GUINT64_FORMAT " %d", window->id, event->rank);

  if (window->change == WINDOW_CREATED)
    g_hash_table_insert(memory->parts, g_strdup(name), g_hash_table_new(NULL, NULL));
  GHashTable *pieces = g_hash_table_lookup(memory->parts, name);

  if (window->change == WINDOW_CREATED || window->change == WINDOW_ATTACHED)
    g_hash_table_insert(pieces, (gpointer) window->base, GSIZE_TO_POINTER(window->size));
  else if (window->change == WINDOW_DETACHED)
    g_hash_table_remove(pieces, window->base);
  else if (window->change == WINDOW_FREED)
    g_hash_table_remove(memory->parts, name);
  memset(memory->known, 0, sizeof memory->known);
}

ExposedMemory *
exposed_memory_new(EventStream *events)
{
  ExposedMemory *memory = g_new0(ExposedMemory, 1);

  memory->parts =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  events_observe(events, EVENT_BIT(EVENT_WINDOW), on_window, memory);
  return memory;
}

void
exposed_memory_free(ExposedMemory *memory)
{
  g_hash_table_unref(memory->parts);
  g_free(memory);
}

gboolean
exposed_memory_exists(const ExposedMemory *memory)
{
  return g_hash_table_size(memory->parts) > 0;
}

/* A piece that holds the address, or else the gap around it. */
static KnownRange
range_around(const ExposedMemory *memory, guintptr address)
{
  KnownRange gap = {0, G_MAXSIZE, FALSE};
  GHashTableIter parts, pieces;
  gpointer part, base, size;

  for (g_hash_table_iter_init(&parts, memory->parts); g_hash_table_iter_next(&parts, NULL, &part);)
    for (g_hash_table_iter_init(&pieces, part); g_hash_table_iter_next(&pieces, &base, &size);) {
      const KnownRange piece = {(guintptr) base, (guintptr) base + (guintptr) size, TRUE};
      if (piece.end <= address)
        gap.start = MAX(gap.start, piece.end);
      else if (piece.start > address)
        gap.end = MIN(gap.end, piece.start);
      else
        return piece;
    }
  return gap;
}

gboolean
exposed_memory_holds(ExposedMemory *memory, const void *address)
{
  for (const KnownRange *range = memory->known; range < memory->known + KNOWN_RANGES; range++)
    if ((guintptr) address - range->start < range->end - range->start)
      return range->is_exposed;

  KnownRange *range = &memory->known[memory->next_known++ % KNOWN_RANGES];
  *range = range_around(memory, (guintptr) address);
  return range->is_exposed;
}
