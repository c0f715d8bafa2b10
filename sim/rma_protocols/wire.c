#include "sim/rma_protocols/wire.h"

#include "sim/rma_protocols/fence/fence.h"
#include "sim/rma_protocols/locks/locks.h"
#include "sim/rma_protocols/origin.h"
#include "sim/rma_protocols/pscw.h"
#include "sim/rma_protocols/routes/routes.h"

#include <string.h>

static void
on_operation(Window *window, const WireMessage *message)
{
  if (message->header.flags & FLAG_LOCK)
    lock_queue_on_request(window, message);
  else
    message_serve(window, message);
}

static const struct {
  void (*handle)(Window *window, const WireMessage *message);
  gboolean accesses_window;
} kinds[WIRE_KIND_COUNT] = {
    [WIRE_OPERATION] = {on_operation, TRUE},     [WIRE_REPLY] = {message_on_reply, FALSE},
    [WIRE_LOCK] = {lock_queue_on_request, TRUE}, [WIRE_ENDING] = {origin_on_ending, FALSE},
    [WIRE_ANSWER] = {target_on_answer, FALSE},   [WIRE_POST] = {pscw_receive_post, FALSE},
    [WIRE_MCS_NEXT] = {mcs_on_next, FALSE},      [WIRE_MCS_HANDOVER] = {mcs_on_handover, FALSE},
};

void
wire_handle(Window *window, const WireMessage *message)
{
  if (kinds[message->kind].accesses_window && fence_holds_back(window, message))
    return;
  const OpId outer = window->endpoint->op;
  window->endpoint->op = message->op;
  kinds[message->kind].handle(window, message);
  window->endpoint->op = outer;
}

void
wire_receive(Window *window, const Packet *packet)
{
  const WireMessage message = {.kind = packet->kind,
                               .header = *(const WireHeader *) packet->header,
                               .payload = packet->payload,
                               .length = packet->length,
                               .op = window->endpoint->op};
  wire_handle(window, &message);
}

WireMessage *
wire_keep(Window *window, const WireMessage *message)
{
  const gsize stored = message->payload != NULL ? message->length : 0;
  WireMessage *copy = g_malloc(sizeof *copy + stored);
  *copy = *message;
  if (stored > 0)
    copy->payload = memcpy(copy + 1, message->payload, stored);
  if (message->length > 0)
    transport_charge(window->endpoint, WORK_BOUNCE, message->length);
  return copy;
}

void
wire_send(Window *window, int rank, WireHeader header, Packet packet, Callback sent)
{
  header.window = window->id;
  header.source = window->comm->rank;
  header.fences = window->fence.finished;
  packet.peer = window_world_rank(window, rank);
  packet.channel = CHANNEL_RMA;
  packet.header = &header;
  packet.header_size = sizeof header;
  if (rank != header.source) {
    transport_send(window->endpoint, &packet, sent);
    return;
  }
  wire_receive(window, &packet);
  callback_run(sent);
}

void
wire_send_control(Window *window, int rank, WireKind kind, WireHeader header, const char *label)
{
  wire_send(window, rank, header, (Packet){.kind = kind, .label = label, .flags = PACKET_CONTROL},
            (Callback){0});
}
