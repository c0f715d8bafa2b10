#include "tests/support/loopback.h"

#include "sim/base/regions.h"

#include <ucontext.h>

#define STACK_SIZE ((gsize) 256 << 10)

typedef struct {
  Endpoint endpoint;
  Loopback *loopback;
  RegionTable *regions;
  /* Under loopback_run_ranks. */
  ucontext_t context;
  Condition awaited;
  gconstpointer awaited_data;
} Port;

struct Loopback {
  Settings settings;
  EventStream events;
  Layout layout;
  Port *ports;
  GQueue pending;
  guint64 packets;
  ucontext_t *scheduler; /* NULL unless ranks have stacks */
  void (*main)(Endpoint *endpoint, gpointer data);
  gpointer data;
};

typedef struct Item Item;
struct Item {
  void (*run)(Item *item);
  Port *origin;
  OpId op;
  Packet packet;
  Rdma rdma;
  Callback callback;
  guint64 header[PACKET_HEADER_LIMIT / sizeof(guint64)];
  void *buffered;
};

static Port *
port_of(Endpoint *endpoint, int rank)
{
  return &((Port *) endpoint)->loopback->ports[rank];
}

static Item *
enqueue(Endpoint *endpoint, void (*run)(Item *), Callback callback)
{
  Item *item = g_new(Item, 1);
  *item = (Item){.run = run, .origin = (Port *) endpoint, .op = endpoint->op, .callback = callback};
  g_queue_push_tail(&item->origin->loopback->pending, item);
  return item;
}

static void
item_free(gpointer data)
{
  Item *item = data;
  g_free(item->buffered);
  g_free(item);
}

static void
run_callback(Item *item)
{
  item->origin->endpoint.op = item->op;
  callback_run(item->callback);
}

static void
run_packet(Item *item)
{
  Endpoint *target = &port_of(&item->origin->endpoint, item->packet.peer)->endpoint;
  const Channel channel = item->packet.channel;

  item->packet.peer = item->origin->endpoint.rank;
  target->op = item->op;
  target->listeners[channel].handle(&item->packet, target->listeners[channel].data);
  run_callback(item);
}

static void
send_packet(Endpoint *endpoint, const Packet *packet, Callback sent)
{
  const gboolean buffered = (packet->flags & PACKET_BUFFERED) != 0;
  Item *item = enqueue(endpoint, run_packet, buffered ? (Callback){0} : sent);

  item->origin->loopback->packets++;
  item->packet = *packet;
  item->packet.header = item->header;
  if (packet->header_size > 0)
    memcpy(item->header, packet->header, packet->header_size);
  if (buffered) {
    item->packet.payload = item->buffered = g_memdup2(packet->payload, packet_payload_size(packet));
    callback_run(sent);
  }
}

static void
run_rdma(Item *item)
{
  const Rdma *rdma = &item->rdma;
  Port *target = port_of(&item->origin->endpoint, rdma->target);
  g_autofree void *operand = g_memdup2(rdma->source, rdma->length);

  regions_apply(target->regions, rdma, item->buffered ? item->buffered : operand, item->header,
                rdma_reads(rdma) ? rdma->result : NULL);
  item->origin->endpoint.op = item->op;
  callback_run(rdma->source_free);
  run_callback(item);
}

static void
start_rdma(Endpoint *endpoint, const Rdma *rdma)
{
  Item *item = enqueue(endpoint, run_rdma, rdma->done);

  item->origin->loopback->packets += 1 + (rdma_reads(rdma) || rdma->done.run != NULL);
  item->rdma = *rdma;
  if (rdma->flags & PACKET_BUFFERED) {
    item->buffered = g_memdup2(rdma->source, rdma->length);
    item->rdma.source = NULL;
  }
  if (rdma->kind == RDMA_COMPARE_SWAP && rdma->compare != NULL)
    memcpy(item->header, rdma->compare, rdma->length);
}

static void
expose(Endpoint *endpoint, RegionId id, const Region *region)
{
  regions_expose(&((Port *) endpoint)->regions, id, region);
}

static void
attach(Endpoint *endpoint, RegionId id, gint64 address, void *memory, gsize size, gboolean attached)
{
  regions_attach(((Port *) endpoint)->regions, id, address, memory, size, attached);
}

static const Region *
find_region(Endpoint *endpoint, int rank, RegionId id)
{
  return regions_find(port_of(endpoint, rank)->regions, id);
}

static gboolean
covers(Endpoint *endpoint, int rank, RegionId id, gint64 offset, gsize length)
{
  return regions_cover(port_of(endpoint, rank)->regions, id, offset, length);
}

static gboolean
run_one(Loopback *loopback)
{
  Item *item = g_queue_pop_head(&loopback->pending);
  if (item == NULL)
    return FALSE;
  item->run(item);
  item_free(item);
  return TRUE;
}

static void
wait_until(Endpoint *endpoint, Condition condition, gconstpointer data)
{
  Port *port = (Port *) endpoint;
  const OpId op = endpoint->op;

  port->awaited = condition;
  port->awaited_data = data;
  while (!condition(data))
    if (port->loopback->scheduler != NULL)
      swapcontext(&port->context, port->loopback->scheduler);
    else if (!run_one(port->loopback))
      g_error("rank %d waits for something that cannot come", endpoint->rank);
  endpoint->op = op;
}

static void
poll_once(Endpoint *endpoint, G_GNUC_UNUSED PollKind kind)
{
  const OpId op = endpoint->op;
  run_one(((Port *) endpoint)->loopback);
  endpoint->op = op;
}

static void
set_timer(Endpoint *endpoint, G_GNUC_UNUSED Time delay, Callback callback)
{
  enqueue(endpoint, run_callback, callback);
}

static void
run_at_once(G_GNUC_UNUSED Endpoint *endpoint, Callback callback)
{
  callback_run(callback);
}

static Time
clock_at_zero(G_GNUC_UNUSED Endpoint *endpoint)
{
  return 0;
}

static void
charge(G_GNUC_UNUSED Endpoint *endpoint, G_GNUC_UNUSED WorkKind kind, G_GNUC_UNUSED guint64 amount)
{
}

static void
enter(G_GNUC_UNUSED Endpoint *endpoint, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED Site site)
{
}

static void
leave(G_GNUC_UNUSED Endpoint *endpoint)
{
}

static void
compute(G_GNUC_UNUSED Endpoint *endpoint, G_GNUC_UNUSED Time duration)
{
}

static const FabricOps fabric = {
    .send = send_packet,
    .rdma = start_rdma,
    .expose = expose,
    .attach = attach,
    .region = find_region,
    .covers = covers,
};

static const ProgressOps progress = {
    .enter = enter,
    .poll = poll_once,
    .wait = wait_until,
    .leave = leave,
    .run_steps = run_at_once,
    .after_work = run_at_once,
};

static const CostOps cost = {
    .now = clock_at_zero,
    .charge = charge,
    .compute = compute,
    .timer = set_timer,
};

Loopback *
loopback_new(int ranks, const Settings *settings)
{
  Loopback *loopback = g_new0(Loopback, 1);
  int *hosts = g_new(int, ranks);

  if (settings != NULL)
    loopback->settings = *settings;
  else
    settings_init(&loopback->settings);
  loopback->layout = (Layout){.hosts = ranks, .host_of_rank = hosts};
  loopback->ports = g_new0(Port, ranks);
  for (int rank = 0; rank < ranks; rank++) {
    hosts[rank] = rank;
    loopback->ports[rank].loopback = loopback;
    loopback->ports[rank].endpoint = (Endpoint){.fabric = &fabric,
                                                .progress = &progress,
                                                .cost = &cost,
                                                .settings = &loopback->settings,
                                                .layout = &loopback->layout,
                                                .events = &loopback->events,
                                                .rank = rank,
                                                .size = ranks};
  }
  return loopback;
}

void
loopback_free(Loopback *loopback)
{
  g_queue_clear_full(&loopback->pending, item_free);
  for (int rank = 0; rank < loopback->layout.hosts; rank++)
    regions_free(loopback->ports[rank].regions);
  g_free((int *) loopback->layout.host_of_rank);
  g_free(loopback->ports);
  g_free(loopback);
}

Endpoint *
loopback_endpoint(Loopback *loopback, int rank)
{
  return &loopback->ports[rank].endpoint;
}

void
loopback_run(Loopback *loopback)
{
  while (run_one(loopback))
    continue;
}

/* makecontext passes only ints. */
static Port *resumed;

static void
run_rank(void)
{
  Port *port = resumed;
  port->loopback->main(&port->endpoint, port->loopback->data);
  port->awaited = NULL;
}

static gboolean
at_once(G_GNUC_UNUSED gconstpointer data)
{
  return TRUE;
}

static gboolean
resume_one(Loopback *loopback)
{
  for (int rank = 0; rank < loopback->layout.hosts; rank++) {
    resumed = &loopback->ports[rank];
    if (resumed->awaited != NULL && resumed->awaited(resumed->awaited_data))
      return swapcontext(loopback->scheduler, &resumed->context) == 0;
  }
  return FALSE;
}

static void
prepare_stack(Port *port, void *stack)
{
  getcontext(&port->context);
  port->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
  port->context.uc_link = port->loopback->scheduler;
  makecontext(&port->context, run_rank, 0);
  port->awaited = at_once;
}

void
loopback_run_ranks(Loopback *loopback, void (*main)(Endpoint *endpoint, gpointer data),
                   gpointer data)
{
  g_autofree char *stacks = g_malloc_n(loopback->layout.hosts, STACK_SIZE);
  ucontext_t scheduler;

  loopback->scheduler = &scheduler;
  loopback->main = main;
  loopback->data = data;
  for (int rank = 0; rank < loopback->layout.hosts; rank++)
    prepare_stack(&loopback->ports[rank], stacks + rank * STACK_SIZE);
  while (resume_one(loopback) || run_one(loopback))
    continue;
  for (int rank = 0; rank < loopback->layout.hosts; rank++)
    if (loopback->ports[rank].awaited != NULL)
      g_error("rank %d waits for something that cannot come", rank);
  loopback->scheduler = NULL;
}

guint64
loopback_packets(const Loopback *loopback)
{
  return loopback->packets;
}
