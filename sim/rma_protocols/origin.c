#include "sim/rma_protocols/origin.h"

#include "sim/rma_protocols/locks/locks.h"
#include "sim/rma_protocols/pscw.h"

typedef struct {
  guint flags;
  guint64 number;
  OpId op;
} Ending;

static void
origin_free(gpointer data)
{
  Origin *origin = data;
  g_clear_pointer(&origin->early, g_hash_table_unref);
  g_queue_clear_full(&origin->endings, g_free);
  g_free(origin);
}

void
origins_clear(Window *window)
{
  id_map_clear(&window->origins, origin_free);
}

Origin *
origin_of(Window *window, int rank)
{
  Origin *origin = id_map_find(&window->origins, rank);
  if (origin == NULL) {
    origin = g_new(Origin, 1);
    *origin = (Origin){.window = window, .rank = rank};
    id_map_set(&window->origins, rank, origin);
  }
  return origin;
}

static void
carry_out(Origin *origin, const Ending *ending)
{
  Window *window = origin->window;
  const OpId outer = window->endpoint->op;
  window->endpoint->op = ending->op;
  if (ending->flags & FLAG_FLUSH) {
    const gboolean grants = (ending->flags & FLAG_GRANT) != 0;
    wire_send_control(window, origin->rank, WIRE_ANSWER,
                      (WireHeader){.flags = grants ? FLAG_GRANT : 0, .number = ending->number},
                      grants && !(ending->flags & FLAG_UNLOCK) ? "grant+ack" : "ack");
  }
  if (ending->flags & FLAG_UNLOCK)
    lock_queue_release(window, origin->rank, (ending->flags & FLAG_EXCLUSIVE) != 0);
  if (ending->flags & FLAG_COMPLETE)
    pscw_note_complete(origin);
  window->endpoint->op = outer;
}

void
origin_on_ending(Window *window, const WireMessage *message)
{
  Origin *origin = origin_of(window, message->header.source);
  const Ending ending = {message->header.flags, message->header.number, message->op};
  if (ending.number <= origin->served)
    carry_out(origin, &ending);
  else
    g_queue_push_tail(&origin->endings, g_memdup2(&ending, sizeof ending));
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
origin_note_served(Window *window, const WireHeader *header)
{
  Origin *origin = origin_of(window, header->source);
  record(origin, header->number);
  if (header->flags & FLAG_IN_FENCE)
    window->fence.served++;

  const Ending *next;
  while ((next = g_queue_peek_head(&origin->endings)) != NULL && next->number <= origin->served) {
    g_autofree Ending *ending = g_queue_pop_head(&origin->endings);
    carry_out(origin, ending);
  }
}
