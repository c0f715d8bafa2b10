#include "sim/platform/zones.h"

#include "sim/platform/size_limits.h"

/* Of a Wi-Fi zone that declares no link: the top rate of 802.11g. */
#define WIFI_BANDWIDTH "54Mbps"

static gboolean
is_routed_by(const Element *zone, const char *prefix)
{
  return g_str_has_prefix(element_get(zone, "routing"), prefix);
}

static GPtrArray *
members_of(const Element *zone)
{
  GPtrArray *members = g_ptr_array_new();
  for (guint i = 0; i < zone->children->len; i++) {
    Element *child = zone->children->pdata[i];
    if (element_has(child, "id") && !element_is(child, "link") && !element_is(child, "prop"))
      g_ptr_array_add(members, child);
  }
  return members;
}

/* ---- Dijkstra ---- */

static void
add_step(GHashTable *steps, const char *from, const char *to)
{
  GPtrArray *ends = g_hash_table_lookup(steps, from);
  if (ends == NULL)
    g_hash_table_insert(steps, (gpointer) from, ends = g_ptr_array_new());
  g_ptr_array_add(ends, (gpointer) to);
}

/* How many members a chain of routes leads to, following each from its attribute `from` to `to`. */
static guint
count_reached(const Element *zone, const char *start, const char *from, const char *to)
{
  g_autoptr(GHashTable) steps =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) queue = g_ptr_array_new();

  for (guint i = 0; i < zone->children->len; i++) {
    const Element *route = zone->children->pdata[i];
    if (!element_is(route, "route") && !element_is(route, "zoneRoute"))
      continue;
    add_step(steps, element_get(route, from), element_get(route, to));
    if (strcmp(element_get(route, "symmetrical"), "NO") != 0)
      add_step(steps, element_get(route, to), element_get(route, from));
  }
  g_ptr_array_add(queue, (gpointer) start);
  for (guint i = 0; i < queue->len; i++) {
    GPtrArray *ends = g_hash_table_lookup(steps, queue->pdata[i]);
    if (g_hash_table_add(reached, queue->pdata[i]) && ends != NULL)
      g_ptr_array_extend(queue, ends, NULL, NULL);
  }
  return g_hash_table_size(reached);
}

/* SimGrid's Dijkstra crashes or never returns unless each member can reach each other. Floyd finds
 * routes as short, and so does DijkstraCache without a search for each. */
static void
adapt_dijkstra(Element *zone, const GPtrArray *members)
{
  const char *first = members->len > 0 ? element_get(members->pdata[0], "id") : "";
  const gboolean is_connected = count_reached(zone, first, "src", "dst") == members->len &&
                                count_reached(zone, first, "dst", "src") == members->len;
  element_set(zone, "routing", is_connected ? "DijkstraCache" : "Floyd");
}

/* ---- Wi-Fi ---- */

static const char *
find_medium(Element *zone, GPtrArray *warnings)
{
  for (guint i = 0; i < zone->children->len; i++)
    if (element_is(zone->children->pdata[i], "link"))
      return element_get(zone->children->pdata[i], "id");

  g_autofree char *name = g_strconcat(element_get(zone, "id"), "_medium", NULL);
  Element *link = element_append(zone, "link");
  element_set(link, "id", name);
  element_set(link, "bandwidth", WIFI_BANDWIDTH);
  element_set(link, "latency", "0ns");
  element_warn(zone, warnings,
               "Wi-Fi is not modelled: the stations share one link of " WIFI_BANDWIDTH);
  return element_get(link, "id");
}

static const char *
find_access_point(Element *zone)
{
  const char *declared = element_property(zone, "access_point");
  if (declared != NULL)
    return declared;

  g_autofree char *name = g_strconcat(element_get(zone, "id"), "_access_point", NULL);
  Element *router = element_append(zone, "router");
  element_set(router, "id", name);
  return element_get(router, "id");
}

/* Each station reaches the access point over the zone's one link. */
static void
adapt_wifi(Element *zone, const GPtrArray *members, GPtrArray *warnings)
{
  const char *medium = find_medium(zone, warnings);
  const char *access_point = find_access_point(zone);

  element_set(zone, "routing", "Floyd");
  for (guint i = 0; i < members->len; i++) {
    const char *station = element_get(members->pdata[i], "id");
    if (strcmp(station, access_point) == 0)
      continue;
    Element *route = element_append(zone, "route");
    element_set(route, "src", station);
    element_set(route, "dst", access_point);
    element_set(element_append(route, "link_ctn"), "id", medium);
  }
}

/* ---- The whole ---- */

static void
warn_of_linkless_hosts(const GPtrArray *members, GPtrArray *warnings)
{
  for (guint i = 0; i < members->len; i++) {
    if (element_is(members->pdata[i], "host")) {
      element_warn(members->pdata[i], warnings,
                   "unlike a <peer>, a <host> of a Vivaldi zone has no link of its own to limit "
                   "its rate; set nic.bandwidth");
      return;
    }
  }
}

gboolean
zone_adapt_routing(Element *zone, GPtrArray *warnings, GError **error)
{
  g_autoptr(GPtrArray) members = members_of(zone);

  if (is_routed_by(zone, "Dijkstra"))
    adapt_dijkstra(zone, members);
  else if (is_routed_by(zone, "Wifi"))
    adapt_wifi(zone, members, warnings);
  else if (is_routed_by(zone, "Vivaldi"))
    warn_of_linkless_hosts(members, warnings);

  const guint limit = is_routed_by(zone, "Floyd") ? FLOYD_MEMBER_LIMIT
                      : is_routed_by(zone, "Full") || is_routed_by(zone, "Dijkstra")
                          ? ZONE_MEMBER_LIMIT
                          : G_MAXUINT;
  if (members->len > limit)
    return element_fail(zone, error, "%u members are too many for routing=\"%s\": the limit is %u",
                        members->len, element_get(zone, "routing"), limit);
  return TRUE;
}
