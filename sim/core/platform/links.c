/* Our table of SimGrid's links: their classes, and their bandwidths after tapers and faults. */

#include "sim/base/error.h"
#include "sim/core/platform/loaded.h"
#include "sim/core/platform/simgrid.h"

#include <stdlib.h>

/* The name without the _UP or _DOWN of a split-duplex link's halves. */
static char *
whole_name(const char *name)
{
  const gboolean is_half = g_str_has_suffix(name, "_UP") || g_str_has_suffix(name, "_DOWN");
  return is_half ? g_strndup(name, strrchr(name, '_') - name) : g_strdup(name);
}

/* ---- Classes ---- */

static void
note_route_end(const Description *description, const Element *route, const char *end,
               const char *gateway, guint position, GHashTable *host_links)
{
  const char *point = element_get(route, element_has(route, gateway) ? gateway : end);
  if (description_find_host(description, point) >= 0)
    g_hash_table_add(host_links, (gpointer) element_get(route->children->pdata[position], "id"));
}

/* Collects the names of the links by which a route leaves or reaches a host. */
static void
find_host_links(const Description *description, const Element *element, GHashTable *host_links)
{
  const guint children = element->children->len;
  if (element_is(element, "host_link")) {
    g_hash_table_add(host_links, (gpointer) element_get(element, "up"));
    g_hash_table_add(host_links, (gpointer) element_get(element, "down"));
  } else if (element_has(element, "src") && children > 0) {
    note_route_end(description, element, "src", "gw_src", 0, host_links);
    note_route_end(description, element, "dst", "gw_dst", children - 1, host_links);
  }
  for (guint i = 0; i < children; i++)
    find_host_links(description, element->children->pdata[i], host_links);
}

/* SimGrid calls a fat tree's links link_from_CHILD_PARENT_NUMBER. */
static const TreeLevel *
find_tree_level(const GArray *levels, const char *name)
{
  if (!g_str_has_prefix(name, "link_from_"))
    return NULL;
  const long number = strtol(strrchr(name, '_') + 1, NULL, 10);
  for (guint i = 0; i < levels->len; i++)
    if (number < g_array_index(levels, TreeLevel, i).end)
      return &g_array_index(levels, TreeLevel, i);
  return NULL;
}

static LinkClass
class_of_cluster_link(const char *name)
{
  if (g_str_has_prefix(name, "blue_link_"))
    return LINK_GLOBAL;
  if (g_str_has_prefix(name, "green_link_") || g_str_has_prefix(name, "black_link_") ||
      g_str_has_suffix(name, "_backbone"))
    return LINK_LOCAL;
  return LINK_HOST;
}

static void
classify(const Description *description, GHashTable *host_links, const char *whole, Link *link)
{
  const Element *declared = g_hash_table_lookup(description->links, link->name);
  if (declared == NULL)
    declared = g_hash_table_lookup(description->links, whole);
  const TreeLevel *level = find_tree_level(description->tree_levels, whole);

  if (g_hash_table_contains(host_links, link->name) || g_hash_table_contains(host_links, whole)) {
    link->link_class = LINK_HOST;
  } else if (declared != NULL) {
    const gboolean joins_groups = declared->parent == description->top && description->groups > 1;
    link->link_class = joins_groups ? LINK_GLOBAL : LINK_LOCAL;
  } else if (level != NULL) {
    link->link_class = level->link_class;
    link->bandwidth *= level->scale;
  } else {
    link->link_class = class_of_cluster_link(whole);
  }
}

/* ---- The table ---- */

Link *
links_collect(const Description *description, const Settings *settings, GError **error)
{
  const int count = simgrid_link_count();
  const char *pattern = settings->link_degraded;
  g_autofree Link *links = g_new0(Link, count + 1);
  g_autoptr(GHashTable) host_links = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPatternSpec) degraded = g_pattern_spec_new(pattern);
  gboolean any_degraded = FALSE;

  find_host_links(description, description->root, host_links);
  for (int i = 0; i < count; i++) {
    const SimgridLink found = simgrid_link(i);
    g_autofree char *whole = whole_name(found.name);
    links[i] = (Link){.name = found.name,
                      .latency = time_from_seconds(found.latency),
                      .bandwidth = found.bandwidth,
                      .is_fatpipe = found.is_fatpipe};
    classify(description, host_links, whole, &links[i]);
    if (*pattern != '\0' && (g_pattern_spec_match_string(degraded, found.name) ||
                             g_pattern_spec_match_string(degraded, whole))) {
      links[i].bandwidth /= settings->link_slowdown;
      any_degraded = TRUE;
    }
    if (links[i].bandwidth != found.bandwidth)
      simgrid_set_bandwidth(i, links[i].bandwidth);
  }

  if (*pattern != '\0' && !any_degraded) {
    error_input(error,
                "link.degraded: '%s' matches no link of %s; one is called '%s', and --links "
                "lists them all",
                pattern, description->root->file, count > 0 ? links[0].name : "");
    return NULL;
  }
  return g_steal_pointer(&links);
}
