#include "sim/rma_protocols/active_message.h"

#include <string.h>

void
am_run(Window *window, const Am *message, AmHandler handle)
{
  const OpId outer = window->endpoint->op;
  window->endpoint->op = message->op;
  handle(window, message);
  window->endpoint->op = outer;
}

Am *
am_keep(Window *window, const Am *message)
{
  const gsize stored = message->payload != NULL ? message->length : 0;
  struct {
    Am message;
    AmHeader header;
  } *copy = g_malloc(sizeof *copy + stored);

  copy->header = *message->header;
  copy->message = (Am){&copy->header, NULL, message->length, message->op};
  if (stored > 0)
    copy->message.payload = memcpy(copy + 1, message->payload, stored);
  if (message->length > 0)
    transport_charge(window->endpoint, WORK_BOUNCE, message->length);
  return &copy->message;
}

void
am_receive(Window *window, const Packet *packet)
{
  const AmHeader *header = packet->header;
  const Am message = {header, packet->payload, packet->length, window->endpoint->op};
  Fences *fences = &window->fences;

  if (fences->defers && header->flags & AM_ACCESSES &&
      (gint32) (header->fences - fences->finished) > 0)
    g_queue_push_tail(&fences->early, am_keep(window, &message));
  else
    am_run(window, &message, header->handle);
}

void
am_handle_early(Window *window)
{
  while (!g_queue_is_empty(&window->fences.early)) {
    g_autofree Am *message = g_queue_pop_head(&window->fences.early);
    am_run(window, message, message->header->handle);
  }
}

void
am_send(Window *window, int rank, AmHeader *header, Packet *packet, Callback sent)
{
  header->window = window->id;
  header->source = window->comm->rank;
  header->fences = window->fences.finished;
  packet->peer = window_world_rank(window, rank);
  packet->channel = CHANNEL_RMA;
  packet->header = header;
  packet->header_size = sizeof *header;
  if (rank != header->source) {
    if (window->bundle == NULL ||
        !bundle_take(window->bundle, packet, header->flags & AM_ACCESSES, sent))
      transport_send(window->endpoint, packet, sent);
    return;
  }
  am_receive(window, packet);
  callback_run(sent);
}

void
am_send_control(Window *window, int rank, AmHeader *header, const char *label)
{
  am_send(window, rank, header, &(Packet){.label = label, .flags = PACKET_CONTROL}, (Callback){0});
}
