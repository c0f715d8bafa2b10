#include "sim/network_models/links.h"

guint32
links_total(const Network *network)
{
  const gboolean has_caps = network->injection_pace > 0 || network->ejection_pace > 0;
  return links_injection(network, has_caps ? network->nics : 0);
}

gboolean
links_init(Network *network, BacklogFunc backlog, GError **error)
{
  const NetworkConfig *config = &network->config;
  const RouterConfig router = {.platform = config->platform,
                               .settings = config->settings,
                               .seed = config->seed,
                               .model_name = config->model->name,
                               .backlog = backlog,
                               .model = network,
                               .events = config->events};

  network->link_table = *platform_links(config->platform);
  network->injection_pace = (double) TIME_S / config->settings->nic_bandwidth;
  network->ejection_pace = (double) TIME_S / config->settings->nic_ejection;
  network->links = g_new0(LinkState, links_total(network));
  network->router = router_new(&router, error);
  return network->router != NULL;
}

IdleRoute
links_survey(Message *message)
{
  Network *network = message_network(message);
  const Route route = platform_route(network->config.platform, message->source, message->target);
  IdleRoute idle = {.route = route, .latency = route.extra_latency};
  double slowest = MAX(network->injection_pace, network->ejection_pace);

  if (G_UNLIKELY(route.is_missing) && !network->config.engine->halted) {
    const int nics = platform_nics_per_host(network->config.platform);
    network->unrouted_source = message->source / nics;
    network->unrouted_target = message->target / nics;
    network->config.engine->halted = network->lacks_route = TRUE;
  }
  for (int hop = 0; hop < route.length; hop++) {
    const Link *link = links_get(network, route.links[hop]);
    idle.latency = time_add(idle.latency, link->latency);
    slowest = MAX(slowest, link->picoseconds_per_byte);
    if (link->is_fatpipe)
      idle.fatpipe_pace = MAX(idle.fatpipe_pace, link->picoseconds_per_byte);
  }
  if (message->sender->takes_alone != NULL)
    message->sender->takes_alone(message, idle.latency,
                                 time_from_picoseconds(slowest * (double) message->bytes));
  return idle;
}
