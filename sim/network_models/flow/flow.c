/* The flow model: SimGrid shares each link's bandwidth among the messages that cross it. The
 * route's latency is added afterwards, so that a pair's messages can follow each other in order
 * with no pause between them. */
#include "sim/network_models/flow/injection.h"
#include "sim/network_models/links.h"
#include "sim/platform/flows.h"

#include <math.h>

typedef struct {
  guint64 under_way;
  struct {
    InjectionShare *injection, *ejection;
  } nics[];
} Flows;

/* A message's `tail` is its latency. Its `obstacles` are those of the links and the two NICs' caps
 * that its last byte has yet to pass. */

static void
finish(Message *message)
{
  const Time now = message_network(message)->config.engine->now;

  message->sender->leaves_at(message, now);
  message->sender->arrives_at(message, time_add(now, message->tail), FALSE);
}

static void
pass_obstacle(gpointer data)
{
  Message *message = data;

  if (--message->obstacles == 0)
    finish(message);
}

static void
on_links_passed(Timer *timer)
{
  pass_obstacle(TIMER_OWNER(timer, Message, timer));
}

static void
on_flow_done(gpointer data, Time when)
{
  Message *message = data;
  Engine *engine = message_network(message)->config.engine;
  Flows *flows = message_network(message)->state;

  if (--flows->under_way == 0)
    engine->follow = NULL;
  message->timer.fire = on_links_passed;
  engine_set(engine, &message->timer, MAX(when, engine->now));
}

static void
advance_simgrid(gpointer platform, Time limit)
{
  flows_advance(platform, limit);
}

static void
carry(Message *message)
{
  Network *network = message_network(message);
  Engine *engine = network->config.engine;
  Flows *flows = network->state;
  Platform *platform = network->config.platform;
  const IdleRoute idle = links_survey(message);
  const gboolean needs_links = idle.route.length > 0 && message->bytes > 0;
  const Settings *settings = network->config.settings;

  for (int hop = 0; hop < idle.route.length; hop++) {
    const guint32 link = idle.route.links[hop];
    links_count(network, message, link, links_get(network, link)->link_class, message->bytes);
  }
  message->tail = idle.latency;
  message->obstacles =
      needs_links + !isinf(settings->nic_bandwidth) + !isinf(settings->nic_ejection);
  if (message->obstacles == 0) {
    finish(message);
    return;
  }
  message->holds_connection = message->is_ordered;
  if (!isinf(settings->nic_bandwidth))
    injection_start(engine, &flows->nics[message->source].injection, settings->nic_bandwidth,
                    message->bytes, (Callback){pass_obstacle, message});
  if (!isinf(settings->nic_ejection))
    injection_start(engine, &flows->nics[message->target].ejection, settings->nic_ejection,
                    message->bytes, (Callback){pass_obstacle, message});
  if (!needs_links)
    return;
  network->traffic.flow_pairs += flows->under_way;
  if (flows->under_way++ == 0) {
    flows_advance(platform, engine->now);
    engine->follow = advance_simgrid;
    engine->follower = platform;
  }
  flows_start(platform, message->source, message->target, message->bytes, on_flow_done, message);
}

static gboolean
init(Network *network, GError **error)
{
  Flows *flows = g_malloc0(sizeof *flows + network->nics * sizeof *flows->nics);

  network->state = flows;
  return links_init(network, NULL, error) && flows_prepare(network->config.platform, error);
}

static void
clear(Network *network)
{
  Flows *flows = network->state;

  for (int nic = 0; nic < network->nics; nic++) {
    g_clear_pointer(&flows->nics[nic].injection, injection_share_free);
    g_clear_pointer(&flows->nics[nic].ejection, injection_share_free);
  }
}

const NetworkModel flow_network = {
    .name = "flow",
    .needs_platform = TRUE,
    .completes_on_arrival = TRUE,
    .init = init,
    .clear = clear,
    .carry = carry,
};
