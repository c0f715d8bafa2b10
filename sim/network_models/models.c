#include "sim/network_models/models.h"

#include "sim/base/error.h"
#include "sim/network_models/background/background.h"
#include "sim/network_models/links.h"
#include "sim/network_models/order.h"

extern const NetworkModel fifo_network, packet_network, flow_network, loggops_network;

static const NetworkModel *const models[] = {&fifo_network, &packet_network, &flow_network,
                                             &loggops_network};

const char *const *
network_names(void)
{
  static const char *names[G_N_ELEMENTS(models) + 1];

  for (gsize i = 0; i < G_N_ELEMENTS(models); i++)
    names[i] = models[i]->name;
  return names;
}

const NetworkModel *
network_model_find(const char *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS(models); i++)
    if (g_str_equal(models[i]->name, name))
      return models[i];
  error_unknown_name(error, "network", name, network_names());
  return NULL;
}

gboolean
network_needs_platform(const char *name)
{
  const NetworkModel *model = network_model_find(name, NULL);
  return model == NULL || model->needs_platform;
}

gboolean
network_lets_switches_reduce(const char *name, const Settings *settings)
{
  const NetworkModel *model = network_model_find(name, NULL);
  return model != NULL && model->reserve != NULL && !background_is_wanted(settings);
}

Network *
network_new(const NetworkConfig *config, GError **error)
{
  const NetworkModel *model = config->model;
  g_autoptr(Network) network = g_new0(Network, 1);

  network->config = *config;
  network->nics = model->needs_platform
                      ? platform_hosts(config->platform) * platform_nics_per_host(config->platform)
                      : config->ranks;
  if (background_is_wanted(config->settings) && !background_join(network, error))
    return NULL;
  return model->init == NULL || model->init(network, error) ? g_steal_pointer(&network) : NULL;
}

void
network_free(Network *network)
{
  if (network->background != NULL)
    background_leave(network);
  if (network->state != NULL && network->config.model->clear != NULL)
    network->config.model->clear(network);
  g_clear_pointer(&network->router, router_free);
  order_clear(network);
  g_free(network->state);
  g_free(network->links);
  g_free(network);
}

GError *
network_missing_route(const Network *network)
{
  GError *error = NULL;
  platform_explain_missing_route(network->config.platform, network->unrouted_source,
                                 network->unrouted_target, &error);
  return error;
}

GArray *
network_link_loads(const Network *network)
{
  GArray *loads = g_array_sized_new(FALSE, FALSE, sizeof(LinkLoad), network->link_table.count);

  for (guint32 i = 0; i < network->link_table.count; i++) {
    const guint64 bytes = network->links[i].bytes;
    const LinkLoad load = {bytes,
                           time_of_part(0, bytes, links_get(network, i)->picoseconds_per_byte)};
    g_array_append_val(loads, load);
  }
  return loads;
}

void
network_reset_traffic(Network *network)
{
  network->traffic = (Traffic){0};
  for (guint32 i = 0; i < network->link_table.count; i++)
    network->links[i].bytes = 0;
}
