/* Routes, as fast as packets need them. SimGrid takes microseconds to find one, and most pairs of
 * hosts talk only once, so a cache of whole routes would not help. We keep the parts of its answers
 * that other pairs share: on a torus each hop, and elsewhere all that follows the first link. */

#include "sim/base/error.h"
#include "sim/base/hash.h"
#include "sim/platform/loaded.h"
#include "sim/platform/simgrid.h"

#define CACHE_BITS 18
/* Links in all the cached routes; at this many, the cache starts again. */
#define POOL_LIMIT (4 << 20)
/* Tables hold a link's number plus one, so that fresh zeroed memory knows nothing. */
#define UNKNOWN 0

typedef struct {
  guint64 key; /* counts from 1 */
  guint32 start, length;
  Time extra_latency;
} CachedRoute;

struct Router {
  const Description *description;
  GArray *answer; /* SimGrid's latest */

  const Wiring *torus; /* or NULL */
  guint32 *hops;       /* by host, dimension and direction */
  guint32 *path;
  gboolean splits_ties;

  int *switch_of_host;
  int *hosts_on_switch;
  guint32 *first_links; /* by host; the same for all its routes only if it shares its switch */
  CachedRoute *cache;   /* by source switch and target host */
  gsize cache_size;
  GArray *pool;
};

static gboolean
is_routed_hop_by_hop(const Description *description)
{
  return description->is_plain_torus && !element_has(description->cluster, "limiter_link");
}

static gboolean
holds_torus(const Element *element)
{
  gboolean found =
      element_is(element, "cluster") && g_strcmp0(element_get(element, "topology"), "TORUS") == 0;

  for (guint i = 0; !found && i < element->children->len; i++)
    found = holds_torus(element->children->pdata[i]);
  return found;
}

gboolean
router_check_ties(const Description *description, const Settings *settings, GError **error)
{
  return settings->link_ties == LINK_TIES_UPWARDS || is_routed_hop_by_hop(description) ||
         !holds_torus(description->root) ||
         error_input(error, "link.ties=split needs the torus to be the whole platform, with a "
                            "rising radical and no limiter_link");
}

Router *
router_new(const Description *description, const Settings *settings)
{
  const gsize hosts = description->hosts->len;
  Router *router = g_new0(Router, 1);

  router->description = description;
  router->answer = g_array_new(FALSE, FALSE, sizeof(guint32));
  if (is_routed_hop_by_hop(description)) {
    router->torus = &description->wiring;
    router->splits_ties = settings->link_ties == LINK_TIES_SPLIT;
    router->hops = g_new0(guint32, hosts * router->torus->levels * 2);
    router->path = g_new(guint32, hosts);
    return router;
  }

  router->switch_of_host = g_new(int, hosts);
  router->hosts_on_switch = g_new0(int, description->switches);
  for (gsize host = 0; host < hosts; host++) {
    router->switch_of_host[host] = description_host(description, (int) host)->switch_id;
    router->hosts_on_switch[router->switch_of_host[host]]++;
  }
  router->first_links = g_new0(guint32, hosts);
  router->cache_size = MIN(description->switches * hosts, 1 << CACHE_BITS) + 1;
  router->cache = g_new0(CachedRoute, router->cache_size);
  router->pool = g_array_new(FALSE, FALSE, sizeof(guint32));
  return router;
}

static gboolean
stands_alone_in(const Description *description, int host, const Element *zone)
{
  const Element *origin = description_host(description, host)->origin;
  return origin->parent == zone && !element_is(origin, "cluster");
}

/* Asked for these, SimGrid aborts. A Vivaldi zone would need coordinates for the zones in it, which
 * the format cannot give. */
static gboolean
cannot_be_routed(const Description *description, int source, int target)
{
  const Element *zone = description_common_zone(description, source, target);
  const char *routing = element_get(zone, "routing");

  if (strcmp(routing, "Vivaldi") == 0)
    return !stands_alone_in(description, source, zone) ||
           !stands_alone_in(description, target, zone);
  return strcmp(routing, "None") == 0;
}

Route
route_from_simgrid(const Description *description, int source, int target, GArray *links)
{
  if (cannot_be_routed(description, source, target))
    return (Route){.is_missing = TRUE};

  const double extra_latency = simgrid_route(source, target, g_array_set_size(links, 0));
  return (Route){.links = (const guint32 *) links->data,
                 .length = (int) links->len,
                 .extra_latency = time_from_seconds(MAX(extra_latency, 0)),
                 .is_missing = links->len == 0 && extra_latency <= 0};
}

static Route
ask_simgrid(Router *router, int source, int target)
{
  return route_from_simgrid(router->description, source, target, router->answer);
}

void
report_missing_route(const Description *description, int source, int target, GError **error)
{
  const Element *zone = description_common_zone(description, source, target);
  element_fail(zone, error, "there is no route from host '%s' to host '%s' in zone '%s'",
               description_host(description, source)->name,
               description_host(description, target)->name, element_get(zone, "id"));
}

/* ---- Tori ---- */

/* The shorter way round. SimGrid breaks a tie upwards, except from the middle of the ring. */
static gboolean
goes_up(const Router *router, int from, int to, int side)
{
  const int steps_up = to > from ? to - from : to - from + side;
  if (2 * steps_up != side)
    return 2 * steps_up < side;
  return router->splits_ties ? from % 2 == 0 : to != 0;
}

static Route
route_on_torus(Router *router, int source, int target)
{
  const int dimensions = router->torus->levels;
  int host = source, length = 0, stride = 1;

  for (int dimension = 0; dimension < dimensions; dimension++) {
    const int side = router->torus->sizes[dimension];
    const int goal = target % side;
    int at = source % side;
    const gboolean up = goes_up(router, at, goal, side);

    while (at != goal) {
      const int next = up ? (at == side - 1 ? 0 : at + 1) : (at == 0 ? side - 1 : at - 1);
      const int neighbour = host + (next - at) * stride;
      guint32 *hop = &router->hops[(host * dimensions + dimension) * 2 + up];
      if (G_UNLIKELY(*hop == UNKNOWN))
        *hop = ask_simgrid(router, host, neighbour).links[0] + 1;
      router->path[length++] = *hop - 1;
      host = neighbour;
      at = next;
    }
    source /= side;
    target /= side;
    stride *= side;
  }
  return (Route){.links = router->path, .length = length};
}

/* ---- All else ---- */

static CachedRoute *
find_slot(const Router *router, guint64 key)
{
  return &router
              ->cache[key < router->cache_size ? key : key * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
}

static void
remember(Router *router, CachedRoute *slot, guint64 key, Route route)
{
  if (router->pool->len > POOL_LIMIT) {
    memset(router->cache, 0, router->cache_size * sizeof *router->cache);
    g_array_set_size(router->pool, 0);
  }
  *slot = (CachedRoute){key, router->pool->len, route.length, route.extra_latency};
  g_array_append_vals(router->pool, route.links, route.length);
}

static Route
route_from_switch(Router *router, int source, int target)
{
  const int source_switch = router->switch_of_host[source];
  const guint64 key = (guint64) source_switch * router->description->hosts->len + target + 1;
  CachedRoute *slot = find_slot(router, key);

  if (G_UNLIKELY(slot->key != key || router->first_links[source] == UNKNOWN)) {
    const Route route = ask_simgrid(router, source, target);
    if (route.length == 0)
      return route;
    router->first_links[source] = route.links[0] + 1;
    remember(router, slot, key, route);
  }
  guint32 *links = &g_array_index(router->pool, guint32, slot->start);
  if (router->hosts_on_switch[source_switch] > 1)
    links[0] = router->first_links[source] - 1;
  return (Route){
      .links = links, .length = (int) slot->length, .extra_latency = slot->extra_latency};
}

Route
platform_route(Platform *platform, int source, int target)
{
  Router *router = platform->router;
  return router->torus != NULL ? route_on_torus(router, source, target)
                               : route_from_switch(router, source, target);
}

/* Where neither way has a route, the words do not depend on who sent first. */
void
platform_explain_missing_route(Platform *platform, int source, int target, GError **error)
{
  const gboolean swaps = target < source && platform_route(platform, target, source).is_missing;
  report_missing_route(platform->description, swaps ? target : source, swaps ? source : target,
                       error);
}
