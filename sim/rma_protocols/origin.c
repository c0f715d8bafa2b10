#include "sim/rma_protocols/origin.h"

typedef struct {
  guint64 served;    /* all its operations up to this number are */
  GHashTable *early; /* the later numbers that are served too; NULL until there is one */
  GQueue waiting;    /* of Waiting */
} Origin;

typedef struct {
  AmHeader header;
  OpId op;
  AmHandler then;
} Waiting;

static void
origin_free(gpointer data)
{
  Origin *origin = data;
  g_clear_pointer(&origin->early, g_hash_table_unref);
  g_queue_clear_full(&origin->waiting, g_free);
  g_free(origin);
}

void
origins_clear(Window *window)
{
  id_map_clear(&window->origins, origin_free);
}

static Origin *
origin_of(Window *window, int rank)
{
  Origin *origin = id_map_find(&window->origins, rank);
  if (origin == NULL)
    id_map_set(&window->origins, rank, origin = g_new0(Origin, 1));
  return origin;
}

void
origin_after_operations(Window *window, const Am *message, AmHandler then)
{
  Origin *origin = origin_of(window, message->header->source);
  if (message->header->number <= origin->served) {
    am_run(window, message, then);
    return;
  }
  const Waiting waiting = {*message->header, message->op, then};
  g_queue_push_tail(&origin->waiting, g_memdup2(&waiting, sizeof waiting));
}

static void
record(Origin *origin, guint64 number)
{
  if (number != origin->served + 1) {
    if (origin->early == NULL)
      origin->early = g_hash_table_new(NULL, NULL);
    g_hash_table_add(origin->early, GSIZE_TO_POINTER(number));
    return;
  }
  origin->served++;
  while (origin->early != NULL &&
         g_hash_table_remove(origin->early, GSIZE_TO_POINTER(origin->served + 1)))
    origin->served++;
}

void
origin_note_served(Window *window, const AmHeader *header)
{
  Origin *origin = origin_of(window, header->source);
  record(origin, header->number);
  if (header->flags & AM_IN_FENCE)
    window->fences.served[header->fences % 2]++;

  const Waiting *next;
  while ((next = g_queue_peek_head(&origin->waiting)) != NULL &&
         next->header.number <= origin->served) {
    g_autofree Waiting *due = g_queue_pop_head(&origin->waiting);
    am_run(window, &(Am){.header = &due->header, .op = due->op}, due->then);
  }
}
