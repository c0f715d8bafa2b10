#include "sim/network_models/links.h"

void
links_init(Network *network)
{
  const Link *links = platform_links(network->config.platform, &network->link_count);

  network->links = g_new(LinkState, network->link_count);
  for (int i = 0; i < network->link_count; i++)
    network->links[i] = (LinkState){.latency = links[i].latency,
                                    .picoseconds_per_byte = (double) TIME_S / links[i].bandwidth,
                                    .link_class = links[i].link_class,
                                    .is_fatpipe = links[i].is_fatpipe};
}

Route
links_route(Message *message, Time *latency)
{
  Network *network = message_network(message);
  const Settings *settings = network->config.settings;
  const Route route = platform_route(network->config.platform, message->source, message->target);
  double slowest = (double) TIME_S / MIN(settings->nic_bandwidth, settings->nic_ejection);

  if (G_UNLIKELY(route.is_missing) && !network->config.engine->halted) {
    network->unrouted_source = message->source;
    network->unrouted_target = message->target;
    network->config.engine->halted = network->lacks_route = TRUE;
  }
  *latency = route.extra_latency;
  for (int hop = 0; hop < route.length; hop++) {
    LinkState *link = &network->links[route.links[hop]];
    link->bytes += message->bytes;
    network->traffic.link_bytes[link->link_class] += message->bytes;
    *latency = time_add(*latency, link->latency);
    slowest = MAX(slowest, link->picoseconds_per_byte);
  }
  if (message->sender->takes_alone != NULL)
    message->sender->takes_alone(message, *latency,
                                 time_from_picoseconds(slowest * (double) message->bytes));
  return route;
}
