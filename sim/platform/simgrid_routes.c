/* SimGrid takes microseconds to find a route, and most pairs of hosts talk only once, so a cache of
 * whole routes would not help. We keep what other pairs share: all that follows the first link. */
#include "sim/platform/simgrid_routes.h"

#include "sim/base/hash.h"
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

struct RouteCache {
  const Description *description;
  GArray *answer; /* SimGrid's latest */
  int *switch_of_host;
  int *hosts_on_switch;
  guint32 *first_links; /* by host; the same for all its routes only if it shares its switch */
  CachedRoute *slots;   /* by source switch and target host */
  gsize size;
  GArray *pool;
};

RouteCache *
route_cache_new(const Description *description)
{
  const gsize hosts = description->hosts->len;
  RouteCache *cache = g_new0(RouteCache, 1);

  cache->description = description;
  cache->answer = g_array_new(FALSE, FALSE, sizeof(guint32));
  cache->switch_of_host = g_new(int, hosts);
  cache->hosts_on_switch = g_new0(int, description->switches);
  for (gsize host = 0; host < hosts; host++) {
    cache->switch_of_host[host] = description_host(description, (int) host)->switch_id;
    cache->hosts_on_switch[cache->switch_of_host[host]]++;
  }
  cache->first_links = g_new0(guint32, hosts);
  cache->size = MIN(description->switches * hosts, 1 << CACHE_BITS) + 1;
  cache->slots = g_new0(CachedRoute, cache->size);
  cache->pool = g_array_new(FALSE, FALSE, sizeof(guint32));
  return cache;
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

void
report_missing_route(const Description *description, int source, int target, GError **error)
{
  const Element *zone = description_common_zone(description, source, target);
  element_fail(zone, error, "there is no route from host '%s' to host '%s' in zone '%s'",
               description_host(description, source)->name,
               description_host(description, target)->name, element_get(zone, "id"));
}

static CachedRoute *
find_slot(const RouteCache *cache, guint64 key)
{
  return &cache->slots[key < cache->size ? key : key * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
}

static void
remember(RouteCache *cache, CachedRoute *slot, guint64 key, Route route)
{
  if (cache->pool->len > POOL_LIMIT) {
    memset(cache->slots, 0, cache->size * sizeof *cache->slots);
    g_array_set_size(cache->pool, 0);
  }
  *slot = (CachedRoute){key, cache->pool->len, route.length, route.extra_latency};
  g_array_append_vals(cache->pool, route.links, route.length);
}

Route
route_cache_find(RouteCache *cache, int source, int target)
{
  const int source_switch = cache->switch_of_host[source];
  const guint64 key = (guint64) source_switch * cache->description->hosts->len + target + 1;
  CachedRoute *slot = find_slot(cache, key);

  if (G_UNLIKELY(slot->key != key || cache->first_links[source] == UNKNOWN)) {
    const Route route = route_from_simgrid(cache->description, source, target, cache->answer);
    if (route.length == 0)
      return route;
    cache->first_links[source] = route.links[0] + 1;
    remember(cache, slot, key, route);
  }
  guint32 *links = &g_array_index(cache->pool, guint32, slot->start);
  if (cache->hosts_on_switch[source_switch] > 1)
    links[0] = cache->first_links[source] - 1;
  return (Route){
      .links = links, .length = (int) slot->length, .extra_latency = slot->extra_latency};
}
