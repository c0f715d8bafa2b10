/* Loads a platform, and answers what needs no route. */

#include "sim/base/error.h"
#include "sim/platform/handover.h"
#include "sim/platform/links.h"
#include "sim/platform/loaded.h"
#include "sim/platform/quantity.h"
#include "sim/platform/simgrid.h"
#include "sim/platform/size_limits.h"
#include "sim/platform/source.h"

#include <math.h>

#define HOST_NAME_SIZE 16

/* As SimGrid's engine does, platforms last as long as the process. */
static Platform *latest;

static gboolean
load_shape(Platform *platform, const Settings *settings, GError **error)
{
  const Wiring wiring = shape_wiring(platform->source.shape, settings);
  const Link usual = shape_link(settings);

  platform->layout = platform->source.shape->layout;
  platform->host_names = g_malloc0_n(platform->layout.hosts, HOST_NAME_SIZE);
  platform->graph = graph_new(&wiring, platform->source.shape->form->name, settings, error);
  if (platform->graph == NULL) {
    g_prefix_error(error, "platform '%s': ", platform->source.name);
    return FALSE;
  }
  return links_from_graph(&platform->links, platform->graph, &usual, platform->source.name,
                          settings, error);
}

/* ---- Files ---- */

/* Whether each NIC can be given a link like its host's. */
static gboolean
takes_more_nics(const Description *description)
{
  const char *sharing = element_get(description->cluster, "sharing_policy");
  return description->wiring.kind != WIRING_TORUS &&
         (*sharing == '\0' || g_str_has_suffix(sharing, "DUPLEX"));
}

/* A star has no routes to choose among, and SimGrid's names for its links follow its radical. */
static gboolean
has_graph(const Description *description, const Settings *settings)
{
  if (description->cluster == NULL || element_has(description->cluster, "limiter_link"))
    return FALSE;
  return description->wiring.kind != WIRING_FLAT ||
         (settings->node_nics > 1 && takes_more_nics(description) &&
          !element_has(description->cluster, "bb_bw"));
}

/* SimGrid's way down parallel cables, and between chassis, follows no rule worth repeating. */
static gboolean
has_simgrids_static_routes(const Description *description)
{
  const Wiring *wiring = &description->wiring;

  for (int level = 0; level < wiring->levels; level++)
    if (wiring->cables[level] > 1)
      return FALSE;
  return description->winding == NULL;
}

static PortGraph *
graph_of_cluster(const Description *description, const Settings *settings, GError **error)
{
  PortGraph *graph =
      graph_new(&description->wiring, element_get(description->cluster, "id"), settings, error);

  if (graph == NULL) {
    element_blame(description->cluster, error);
    return NULL;
  }
  graph->position_of_host = g_new(guint32, graph->hosts);
  for (guint32 host = 0; host < graph->hosts; host++)
    graph->position_of_host[host] = description_host(description, (int) host)->position;
  return graph;
}

static gboolean
link_cluster_of_nics(Platform *platform, const Settings *settings, GError **error)
{
  const Element *cluster = platform->source.description->cluster;
  Link usual = {0};
  double latency = 0;

  if (!takes_more_nics(platform->source.description))
    return element_fail(cluster, error, "node.nics needs sharing_policy=\"SPLITDUPLEX\"");
  quantity_parse(QUANTITY_BANDWIDTH, element_get(cluster, "bw"), &usual.bandwidth, NULL);
  quantity_parse(QUANTITY_TIME, element_get(cluster, "lat"), &latency, NULL);
  usual.latency = time_from_seconds(latency);
  return links_from_graph(&platform->links, platform->graph, &usual, platform->source.name,
                          settings, error);
}

static gboolean
link_by_simgrid(Platform *platform, const Settings *settings, GError **error)
{
  const Description *description = platform->source.description;

  platform->has_simgrid_links = TRUE;
  if (!handover(description, error) ||
      !links_from_simgrid(&platform->links, description, settings, error))
    return FALSE;
  if (platform->graph == NULL || !has_simgrids_static_routes(description))
    platform->routes = route_cache_new(description);
  return platform->graph == NULL || links_bind_ports(platform->graph, error);
}

static gboolean
load_file(Platform *platform, const Settings *settings, GError **error)
{
  const Description *description = platform->source.description;

  platform->layout = description_layout(description);
  for (guint i = 0; i < description->warnings->len; i++)
    g_printerr("%s\n", (const char *) description->warnings->pdata[i]);
  if (has_graph(description, settings)) {
    platform->graph = graph_of_cluster(description, settings, error);
    if (platform->graph == NULL)
      return FALSE;
    if (platform->graph->terminals > platform->graph->hosts)
      return link_cluster_of_nics(platform, settings, error);
  } else if (platform->splits_ties && description->has_torus) {
    return error_input(error, "link.ties=split needs the torus to be the whole platform, with no "
                              "limiter_link");
  } else if (wiring_has_rails(settings)) {
    return error_input(error, "node.rails=rail-optimised needs a shape, or a file of one fat tree "
                              "with no limiter_link");
  } else if ((gint64) platform->layout.hosts * settings->node_nics > GRAPH_TERMINAL_LIMIT) {
    return error_input(error, "too many NICs: the limit is %d", GRAPH_TERMINAL_LIMIT);
  }
  return link_by_simgrid(platform, settings, error);
}

/* ---- Both ---- */

Platform *
platform_load(const PlatformSource *source, const Settings *settings, GError **error)
{
  Platform *platform = g_new(Platform, 1);

  *platform = (Platform){.earlier = latest,
                         .source.name = g_strdup(source->name),
                         .nics_per_host = (int) settings->node_nics,
                         .splits_ties = settings->link_ties == LINK_TIES_SPLIT,
                         .route = g_array_new(FALSE, FALSE, sizeof(guint32))};
  latest = platform;
  if (source->shape != NULL) {
    platform->source.shape = shape_new(platform_source_shape(source), error);
    return load_shape(platform, settings, error) ? platform : NULL;
  }
  platform->source.description = platform_source_describe(source, error);
  return platform->source.description != NULL && load_file(platform, settings, error) ? platform
                                                                                      : NULL;
}

const PlatformSource *
platform_source(const Platform *platform)
{
  return &platform->source;
}

const PortGraph *
platform_graph(const Platform *platform)
{
  return platform->graph;
}

int
platform_hosts(const Platform *platform)
{
  return platform->layout.hosts;
}

const char *
platform_host_name(const Platform *platform, int host)
{
  if (platform->source.description != NULL)
    return description_host(platform->source.description, host)->name;

  char *name = platform->host_names + (gsize) host * HOST_NAME_SIZE;
  if (*name == '\0')
    g_snprintf(name, HOST_NAME_SIZE, SHAPE_HOST_PREFIX "%d", host);
  return name;
}

Layout
platform_layout(const Platform *platform)
{
  return platform->layout;
}

const LinkTable *
platform_links(const Platform *platform)
{
  return &platform->links;
}

char *
platform_link_name(const Platform *platform, guint32 link)
{
  return platform->has_simgrid_links ? g_strdup(simgrid_link((int) link).name)
                                     : graph_port_name(platform->graph, link);
}

double
platform_host_bandwidth(const Platform *platform)
{
  const PortGraph *graph = platform->graph;
  double fastest = 0;

  if (graph == NULL)
    return INFINITY;
  const Wiring *wiring = &graph->wiring;
  const int ports = wiring->kind == WIRING_TORUS
                        ? 2 * wiring->levels
                        : platform->nics_per_host * wiring->parents[0] * wiring->cables[0];
  for (guint32 kind = 0; kind < platform->links.kind_count; kind++)
    if (platform->links.kinds[kind].link_class == LINK_HOST)
      fastest = MAX(fastest, platform->links.kinds[kind].bandwidth);
  return ports * fastest;
}

int
platform_nics_per_host(const Platform *platform)
{
  return platform->nics_per_host;
}
