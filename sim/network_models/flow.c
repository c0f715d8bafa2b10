/* The flow model: SimGrid shares each link's bandwidth among the messages that cross it. The
 * route's latency is added afterwards, so that a pair's messages can follow each other in order
 * with no pause between them. */
#include "sim/core/flows.h"
#include "sim/network_models/links.h"

typedef struct {
  Alarm alarm;
  Transfer *transfer;
  Time injected_at; /* the earliest that nic.bandwidth lets its last byte out */
} Flow;

static void
finish(Transfer *transfer)
{
  const Time now = transfer->source->machine->engine.now;

  wire_leaves_at(transfer, now);
  wire_arrives_at(transfer, time_add(now, transfer->latency), FALSE);
}

static void
on_flow_left(Alarm *alarm)
{
  g_autofree Flow *flow = ALARM_OWNER(alarm, Flow, alarm);
  finish(flow->transfer);
}

static void
on_flow_done(gpointer data, Time when)
{
  Flow *flow = data;
  Machine *machine = flow->transfer->source->machine;

  if (--machine->flows == 0)
    machine->engine.follow = NULL;
  machine_set_alarm(machine, &flow->alarm, MAX(MAX(when, flow->injected_at), machine->engine.now));
}

static void
advance_simgrid(gpointer platform, Time limit)
{
  flows_advance(platform, limit);
}

static void
carry(Transfer *transfer)
{
  Machine *machine = transfer->source->machine;
  Platform *platform = machine->config.platform;
  HostNic *nic = &machine->nics[transfer->source->host];
  const gboolean needs_links = links_route(transfer).length > 0 && transfer->bytes > 0;
  Flow *flow = g_new(Flow, 1);

  nic->injection_free_at =
      time_add(MAX(nic->injection_free_at, machine->engine.now),
               time_for_bytes(transfer->bytes, machine->config.settings->nic_bandwidth));
  *flow = (Flow){{on_flow_left}, transfer, nic->injection_free_at};
  if (!needs_links && flow->injected_at == machine->engine.now) {
    on_flow_left(&flow->alarm);
    return;
  }
  wire_hold_lane(transfer);
  if (!needs_links) {
    machine_set_alarm(machine, &flow->alarm, flow->injected_at);
    return;
  }
  if (machine->flows++ == 0) {
    flows_advance(platform, machine->engine.now);
    machine->engine.follow = advance_simgrid;
    machine->engine.follower = platform;
  }
  flows_start(platform, transfer->source->host, transfer->target->host, transfer->bytes,
              on_flow_done, flow);
}

const NetworkModel flow_network = {
    .name = "flow",
    .needs_platform = TRUE,
    .completes_on_arrival = TRUE,
    .costs = costs_from_settings,
    .carry = carry,
};
