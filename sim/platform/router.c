#include "sim/platform/router.h"

#include "sim/base/error.h"
#include "sim/base/warning.h"
#include "sim/platform/loaded.h"

static Router
router_of(Platform *platform, const PortGraph *graph, int routing)
{
  return (Router){.platform = platform,
                  .graph = graph,
                  .steering = {.routing = routing,
                               .splits_ties = platform->splits_ties,
                               .link_of_port = graph != NULL ? graph->link_of_port : NULL}};
}

/* ---- Which routing ---- */

/* A flat cluster has a graph only for its NICs' sake. */
static gboolean
takes_policies(const Platform *platform)
{
  return platform->graph != NULL &&
         (platform->source.shape != NULL || platform->graph->wiring.kind != WIRING_FLAT);
}

static gboolean
check_routing(const RouterConfig *config, GError **error)
{
  const Platform *platform = config->platform;
  const int routing = config->settings->link_routing;

  if (routing == LINK_ROUTING_AUTO || routing == LINK_ROUTING_STATIC)
    return TRUE;
  g_autofree char *name = setting_get_text(setting_find("link.routing", NULL), config->settings);
  if (config->backlog == NULL)
    return error_input(error,
                       "link.routing=%s needs --network fifo or packet: %s has one static "
                       "route for each pair of NICs",
                       name, config->model_name);
  return takes_policies(platform) ||
         error_input(error,
                     "link.routing=%s needs a shape, or a file of one TORUS, FAT_TREE or DRAGONFLY "
                     "cluster with no limiter_link; %s has one static route for each pair of hosts",
                     name, platform->source.name);
}

static gboolean
is_dragonfly(const Platform *platform)
{
  if (platform->graph != NULL)
    return wiring_has_groups(&platform->graph->wiring);
  return platform->source.description->cluster != NULL &&
         wiring_has_groups(&platform->source.description->wiring);
}

static int
choose_routing(const RouterConfig *config)
{
  if (config->platform->graph == NULL || config->backlog == NULL)
    return LINK_ROUTING_STATIC;
  if (config->settings->link_routing != LINK_ROUTING_AUTO)
    return config->settings->link_routing;
  return is_dragonfly(config->platform) ? LINK_ROUTING_ADAPTIVE : LINK_ROUTING_STATIC;
}

static void
warn_of_routes(const Router *router, const RouterConfig *config)
{
  const Platform *platform = config->platform;
  const Element *winding = router->graph == NULL ? platform->source.description->winding : NULL;

  if (winding != NULL)
    events_warn(config->events, "routing",
                "%s:%d: SimGrid's static routes between the chassis of dragonfly '%s' are not "
                "minimal: they go by the first chassis, and some leave out a link",
                winding->file, winding->line, element_get(winding, "id"));
  if (config->settings->link_routing == LINK_ROUTING_AUTO && is_dragonfly(platform) &&
      router->steering.routing == LINK_ROUTING_STATIC)
    events_warn(config->events, "routing",
                "%s this dragonfly has static routes, which pile up load that a real one "
                "spreads; set link.routing=static if that is meant",
                config->backlog == NULL ? "under this network model" : "with a limiter_link");
  if (platform->nics_per_host > 1 && platform->graph == NULL)
    events_warn(config->events, "nics",
                "%s describes its own links, so the %d NICs of a host share those of the host",
                platform->source.name, platform->nics_per_host);
}

Router *
router_new(const RouterConfig *config, GError **error)
{
  Platform *platform = config->platform;

  if (!check_routing(config, error))
    return NULL;
  Router *router = g_new(Router, 1);
  const int routing = choose_routing(config);
  const gboolean asks_simgrid = routing == LINK_ROUTING_STATIC && platform->routes != NULL;
  *router = router_of(platform, asks_simgrid ? NULL : platform->graph, routing);
  router->steering.backlog = config->backlog;
  router->steering.model = config->model;
  router->steering.full_bytes = config->settings->link_chunk;
  if (router->graph != NULL)
    router->steering.pace =
        link_table_get(&platform->links, steering_link(&router->steering, 0))->picoseconds_per_byte;
  router->salt = router->steering.draws = hash_mix(0, config->seed);
  if (routing == LINK_ROUTING_SPRAY)
    router->sprayed = g_new0(guint16, (gsize) platform->layout.hosts * platform->nics_per_host);
  if (config->events != NULL)
    warn_of_routes(router, config);
  return router;
}

void
router_free(Router *router)
{
  g_free(router->sprayed);
  g_free(router);
}

gboolean
router_has_channels(const Router *router)
{
  return router->graph != NULL &&
         steering_link(&router->steering, 0) != steering_link(&router->steering, 1);
}

/* ---- SimGrid's routes ---- */

RouteCursor
router_start_on_simgrid(const Router *router, int source, int target)
{
  const int nics = router->platform->nics_per_host;
  const gboolean has_links = platform_route(router->platform, source, target).length > 0;
  return (RouteCursor){.at = (has_links ? source : target) / nics, .target = target / nics};
}

guint32
router_next_on_simgrid(const Router *router, RouteCursor *cursor)
{
  const Route route = route_cache_find(router->platform->routes, cursor->at, cursor->target);

  if ((int) cursor->hop + 1 == route.length)
    cursor->at = cursor->target;
  return route.links[cursor->hop++];
}

/* ---- Whole routes ---- */

static Route
route_on_graph(Platform *platform, int source, int target)
{
  Router router = router_of(platform, platform->graph, LINK_ROUTING_STATIC);
  RouteCursor cursor = router_start(&router, source, target, 0);
  GArray *links = platform->route;
  guint length = 0;

  for (; !cursor_has_arrived(&cursor); length++) {
    if (length == links->len)
      g_array_set_size(links, 2 * length + 8);
    g_array_index(links, guint32, length) = router_next(&router, &cursor, 0);
  }
  return (Route){.links = (const guint32 *) links->data, .length = (int) length};
}

Route
platform_route(Platform *platform, int source, int target)
{
  const int nics = platform->nics_per_host;
  return platform->routes != NULL ? route_cache_find(platform->routes, source / nics, target / nics)
                                  : route_on_graph(platform, source, target);
}

/* Between groups, another choice of global cable can save a local link at either end. */
static Time
latency_of(const Platform *platform, Route route)
{
  const Wiring *wiring = platform->graph != NULL ? &platform->graph->wiring : NULL;
  Time latencies[LINK_CLASS_COUNT] = {route.is_missing ? TIME_LIMIT : route.extra_latency};

  for (int i = 0; i < route.length; i++) {
    const Link *link = link_table_get(&platform->links, route.links[i]);
    latencies[link->link_class] = MIN(latencies[link->link_class] + link->latency, TIME_LIMIT);
  }
  if (latencies[LINK_GLOBAL] > 0 && wiring != NULL && wiring->kind == WIRING_DRAGONFLY &&
      wiring->cables[DRAGONFLY_GROUPS] > 1)
    latencies[LINK_LOCAL] = 0;
  return MIN(latencies[LINK_HOST] + latencies[LINK_LOCAL] + latencies[LINK_GLOBAL], TIME_LIMIT);
}

Time
platform_least_latency(Platform *platform, int source, int target)
{
  const int from = source * platform->nics_per_host, to = target * platform->nics_per_host;
  const Time latency = latency_of(platform, platform_route(platform, from, to));

  if (platform->routes == NULL || platform->graph == NULL)
    return latency;
  const Time minimal = latency_of(platform, route_on_graph(platform, from, to));
  return MIN(latency, minimal);
}
