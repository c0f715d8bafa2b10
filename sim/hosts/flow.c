/* The flow model: SimGrid shares each link's bandwidth among the messages that cross it. The
 * route's latency is added afterwards, so that a pair's messages can follow each other in order
 * with no pause between them. */
#include "sim/hosts/injection.h"
#include "sim/hosts/links.h"
#include "sim/platform/flows.h"

#include <math.h>

typedef struct {
  Alarm alarm;
  Transfer *transfer;
  int obstacles; /* of the links and the two NICs' caps, how many its last byte has yet to pass */
} Flow;

static void
finish(Transfer *transfer)
{
  const Time now = transfer->source->machine->engine.now;

  wire_leaves_at(transfer, now);
  wire_arrives_at(transfer, time_add(now, transfer->latency), FALSE);
}

static void
pass_obstacle(gpointer data)
{
  Flow *flow = data;

  if (--flow->obstacles > 0)
    return;
  finish(flow->transfer);
  g_free(flow);
}

static void
on_links_passed(Alarm *alarm)
{
  pass_obstacle(ALARM_OWNER(alarm, Flow, alarm));
}

static void
on_flow_done(gpointer data, Time when)
{
  Flow *flow = data;
  Machine *machine = flow->transfer->source->machine;

  if (--machine->flows == 0)
    machine->engine.follow = NULL;
  machine_set_alarm(machine, &flow->alarm, MAX(when, machine->engine.now));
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
  const gboolean needs_links = links_route(transfer).length > 0 && transfer->bytes > 0;
  const Settings *settings = machine->config.settings;
  const int caps = !isinf(settings->nic_bandwidth) + !isinf(settings->nic_ejection);

  if (!needs_links && caps == 0) {
    finish(transfer);
    return;
  }
  Flow *flow = g_new(Flow, 1);
  *flow = (Flow){{on_links_passed}, transfer, needs_links + caps};
  wire_hold_lane(transfer);
  if (!isinf(settings->nic_bandwidth))
    injection_start(machine, &machine->nics[transfer->source->host].share, settings->nic_bandwidth,
                    transfer->bytes, (Callback){pass_obstacle, flow});
  if (!isinf(settings->nic_ejection))
    injection_start(machine, &machine->nics[transfer->target->host].ejection_share,
                    settings->nic_ejection, transfer->bytes, (Callback){pass_obstacle, flow});
  if (!needs_links)
    return;
  machine->traffic.flow_pairs += machine->flows;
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
