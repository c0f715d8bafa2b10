#include "sim/hosts/links.h"

void
links_init(Machine *machine)
{
  const Link *links = platform_links(machine->config.platform, &machine->link_count);

  machine->links = g_new(LinkState, machine->link_count);
  for (int i = 0; i < machine->link_count; i++)
    machine->links[i] = (LinkState){.latency = links[i].latency,
                                    .picoseconds_per_byte = (double) TIME_S / links[i].bandwidth,
                                    .link_class = links[i].link_class,
                                    .is_fatpipe = links[i].is_fatpipe};
}

Route
links_route(Transfer *transfer)
{
  Machine *machine = transfer->source->machine;
  const Settings *settings = machine->config.settings;
  const Route route = platform_route(machine->config.platform, transfer->source->host,
                                     transfer_target_host(transfer));
  double slowest = (double) TIME_S / MIN(settings->nic_bandwidth, settings->nic_ejection);

  if (G_UNLIKELY(route.is_missing) && !machine->halted) {
    machine->unrouted_source = transfer->source->host;
    machine->unrouted_target = transfer->target->host;
    machine_halt(machine, MACHINE_NO_ROUTE);
  }
  transfer->latency = route.extra_latency;
  for (int hop = 0; hop < route.length; hop++) {
    LinkState *link = &machine->links[route.links[hop]];
    link->bytes += transfer->bytes;
    machine->traffic.link_bytes[link->link_class] += transfer->bytes;
    transfer->latency = time_add(transfer->latency, link->latency);
    slowest = MAX(slowest, link->picoseconds_per_byte);
  }
  transfer->transfer_time = time_from_picoseconds(slowest * (double) transfer->bytes);
  return route;
}

GError *
machine_missing_route(const Machine *machine)
{
  GError *error = NULL;
  platform_explain_missing_route(machine->config.platform, machine->unrouted_source,
                                 machine->unrouted_target, &error);
  return error;
}

GArray *
machine_link_loads(const Machine *machine)
{
  GArray *loads = g_array_sized_new(FALSE, FALSE, sizeof(LinkLoad), machine->link_count);

  for (int i = 0; i < machine->link_count; i++) {
    const LinkState *link = &machine->links[i];
    const LinkLoad load = {
        link->bytes, time_from_picoseconds(link->picoseconds_per_byte * (double) link->bytes)};
    g_array_append_val(loads, load);
  }
  return loads;
}

Traffic
machine_traffic(const Machine *machine)
{
  return machine->traffic;
}

void
machine_reset_traffic(Machine *machine)
{
  machine->traffic = (Traffic){0};
  for (int i = 0; i < machine->link_count; i++)
    machine->links[i].bytes = 0;
}
