/* An operation as an active message, and the reply of one that fetches.
 *
 * Data up to the eager limit is copied at both ends. Beyond that, contiguous data is sent from, and
 * lands in, its place; it needs no rendezvous, since the header names that place. */
#include "sim/rma_protocols/counters.h"
#include "sim/rma_protocols/origin.h"
#include "sim/rma_protocols/routes/routes.h"

#include <string.h>

static gboolean
is_short(const Window *window, gsize length)
{
  return length <= window->process->settings->p2p_eager;
}

/* For a long message that is sent from its place. */
static void
charge_first_part(Window *window, int peer)
{
  if (peer != window->comm->rank)
    transport_charge(window->endpoint, WORK_BOUNCE, window->process->settings->p2p_eager);
}

static void
charge_arrival(Window *window, const AmHeader *header, gsize length, gboolean contiguous)
{
  const gboolean lands_in_place = contiguous && header->source != window->comm->rank;
  transport_charge(window->endpoint, WORK_COPY,
                   lands_in_place ? MIN(length, window->process->settings->p2p_eager) : length);
}

/* ---- The origin ---- */

/* For timelines: the operation, and what it carries. */
static const char *
label_of(const RmaOp *op)
{
  if (!(op->flags & (AM_LOCK | AM_NOTIFIES | AM_ENDINGS)))
    return rma_kind_label(op->kind);
  char label[64];
  char *end =
      g_stpcpy(g_stpcpy(label, op->flags & AM_LOCK ? "lock+" : ""), rma_kind_label(op->kind));
  if (op->flags & AM_NOTIFIES)
    end = g_stpcpy(end, "+notify");
  if (op->flags & AM_ENDINGS)
    g_stpcpy(g_stpcpy(end, "+"), op->flags & AM_CLOSES ? op->closing->label : "flush");
  return g_intern_string(label);
}

static AmHeader
header_of(RmaOp *op)
{
  return (AmHeader){.handle = op->gate != NULL ? op->gate : message_serve,
                    .flags = op->flags | AM_ACCESSES,
                    .closing = op->closing,
                    .number = op->number,
                    .since = op->window->lock_all.began,
                    .cookie = op,
                    .kind = op->kind,
                    .counter = op->counter,
                    .op = op->op != NULL ? op->op->handle : MPI_OP_NULL,
                    .element = op->element != NULL ? op->element->handle : MPI_DATATYPE_NULL,
                    .offset = op->footprint.span.offset,
                    .length = op->footprint.length,
                    .stripe_count = op->footprint.stripe_count};
}

/* The payload of an operation that is more than one run of the origin's bytes. */
static guint8 *
assemble(const RmaOp *op, gsize *length)
{
  const gsize stripes = op->footprint.stripe_count * sizeof(Stripe);
  const gsize data = typed_size(op->origin);
  const gsize compared = op->kind == RMA_COMPARE_AND_SWAP ? data : 0;
  *length = stripes + data + compared;
  guint8 *payload = g_malloc(*length);
  if (stripes > 0)
    memcpy(payload, op->footprint.stripes, stripes);
  if (data > 0)
    typed_pack(op->origin, payload + stripes);
  if (compared > 0)
    memcpy(payload + stripes + data, op->compare, compared);
  return payload;
}

static void
issue(RmaOp *op)
{
  Window *window = op->window;
  Packet packet = {.label = label_of(op)};
  if (!(op->flags & (AM_LOCK | AM_ENDINGS)))
    packet.flags = ordering_packet_flags(op);

  g_autofree guint8 *assembled = NULL;
  if (footprint_is_contiguous(&op->footprint) && typed_is_contiguous(op->origin) &&
      op->kind != RMA_COMPARE_AND_SWAP) {
    packet.payload = rma_op_source(op);
    packet.length = typed_size(op->origin);
  } else {
    packet.payload = assembled = assemble(op, &packet.length);
  }
  if (assembled != NULL || is_short(window, packet.length))
    packet.flags |= PACKET_BUFFERED;
  else
    charge_first_part(window, op->rank);
  if (op->origin.count == 0)
    packet.flags |= PACKET_CONTROL;

  const Callback sent = {rma_kind_fetches(op->kind) ? NULL : rma_op_local_part_done, op};
  AmHeader header = header_of(op);
  am_send(window, op->rank, &header, &packet, sent);
}

const RmaRoute route_message = {.capabilities = ROUTE_BY_MESSAGE, .issue = issue};

static void
on_reply(Window *window, const Am *message)
{
  RmaOp *op = message->header->cookie;
  if (message->payload != NULL)
    typed_unpack(message->payload, message->length, op->result);
  charge_arrival(window, message->header, message->length, typed_is_contiguous(op->result));
  rma_op_local_part_done(op);
  if (message->header->flags & AM_GRANT)
    target_on_answer(window, message);
}

/* ---- The target ---- */

typedef struct {
  Window *window;
  const AmHeader *header;
  Footprint footprint;
  const guint8 *data; /* the origin's; NULL if there is none */
  guint8 *in_place;   /* the public copy if it is one run of bytes; else NULL */
} Service;

static void
announce(Window *window, gboolean reads, gboolean writes)
{
  ENDPOINT_EMIT(window->endpoint, EVENT_RMA_APPLIED, event.applied = (AppliedEvent){reads, writes});
}

static void
note_served(Window *window, const AmHeader *header)
{
  if (header->flags & AM_NOTIFIES)
    counter_raise(window, header->counter);
  origin_note_served(window, header);
}

/* The present contents, packed; NULL if the window has no data. */
static guint8 *
snapshot(const Service *service)
{
  if (!memory_has_data(&service->window->memory))
    return NULL;
  guint8 *bytes = g_malloc0(service->footprint.length);
  footprint_read(&service->footprint, &service->window->memory, bytes);
  return bytes;
}

static void
reply(const Service *service, const guint8 *bytes, guint flags, Callback sent)
{
  const AmHeader *asked = service->header;
  AmHeader header = {
      .handle = on_reply, .flags = asked->flags & AM_LOCK ? AM_GRANT : 0, .cookie = asked->cookie};
  Packet packet = {.label = "reply",
                   .flags = flags | PACKET_UNORDERED,
                   .payload = bytes,
                   .length = asked->length};
  am_send(service->window, asked->source, &header, &packet, sent);
}

static void
serve_put(const Service *service)
{
  if (service->data != NULL)
    footprint_write(&service->footprint, &service->window->memory, service->data);
  charge_arrival(service->window, service->header, service->footprint.length,
                 footprint_is_contiguous(&service->footprint));
  announce(service->window, FALSE, TRUE);
  note_served(service->window, service->header);
}

typedef struct {
  Window *window;
  AmHeader asked;
} LongReply;

static void
on_long_reply_sent(gpointer data)
{
  g_autofree LongReply *sent = data;
  sent->window->replies_leaving--;
  note_served(sent->window, &sent->asked);
}

static void
serve_get(const Service *service)
{
  Window *window = service->window;
  announce(window, TRUE, FALSE);
  g_autofree guint8 *packed = service->in_place == NULL ? snapshot(service) : NULL;
  if (packed == NULL && !is_short(window, service->footprint.length)) {
    /* The epoch must not end before the NIC has read the window. */
    const LongReply leaving = {window, *service->header};
    window->replies_leaving++;
    charge_first_part(window, service->header->source);
    reply(service, service->in_place, 0,
          (Callback){on_long_reply_sent, g_memdup2(&leaving, sizeof leaving)});
    return;
  }
  reply(service, packed != NULL ? packed : service->in_place, PACKET_BUFFERED, (Callback){0});
  note_served(window, service->header);
}

static void
serve_accumulate(const Service *service)
{
  Window *window = service->window;
  const AmHeader *header = service->header;
  const gboolean fetches = rma_kind_fetches(header->kind);
  g_autofree guint8 *old = fetches ? snapshot(service) : NULL;
  g_autofree guint8 *packed = service->in_place == NULL ? snapshot(service) : NULL;

  const gboolean writes = accumulate_apply(
      header->kind, op_predefined(header->op), datatype_predefined(header->element), service->data,
      typed_address(service->data, (gint64) header->length),
      packed != NULL ? packed : service->in_place, header->length);
  if (packed != NULL && writes)
    footprint_write(&service->footprint, &window->memory, packed);
  if (header->op != MPI_NO_OP)
    transport_charge(window->endpoint, header->op == MPI_REPLACE ? WORK_COPY : WORK_REDUCE,
                     header->length);
  announce(window, fetches, writes);
  if (fetches)
    reply(service, old, PACKET_BUFFERED, (Callback){0});
  note_served(window, header);
}

void
message_serve(Window *window, const Am *message)
{
  const AmHeader *header = message->header;
  const gsize stripes = header->stripe_count * sizeof(Stripe);
  Service service = {
      .window = window,
      .header = header,
      .footprint = {.span = {header->offset, (gint64) header->length},
                    .length = header->length,
                    .stripes = stripes > 0 ? g_memdup2(message->payload, stripes) : NULL,
                    .stripe_count = header->stripe_count}};
  if (message->payload != NULL && message->length > stripes)
    service.data = message->payload + stripes;
  if (stripes == 0)
    service.in_place = memory_at(&window->memory, header->offset, header->length);

  if (header->kind == RMA_PUT)
    serve_put(&service);
  else if (header->kind == RMA_GET)
    serve_get(&service);
  else
    serve_accumulate(&service);
  footprint_free_stripes(&service.footprint);

  if (header->flags & AM_ENDINGS)
    target_on_ending(window, message);
}
