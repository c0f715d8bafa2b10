/* Our table of SimGrid's links: their classes, and their bandwidths after tapers and faults. */

#include "sim/base/error.h"
#include "sim/platform/loaded.h"
#include "sim/platform/simgrid.h"

#include <stdlib.h>

/* The name without the _UP or _DOWN of a split-duplex link's halves. */
static char *
whole_name(const char *name)
{
  const gboolean is_half = g_str_has_suffix(name, "_UP") || g_str_has_suffix(name, "_DOWN");
  return is_half ? g_strndup(name, strrchr(name, '_') - name) : g_strdup(name);
}

/* ---- Classes ---- */

typedef struct {
  GHashTable *at_hosts;       /* names of the links by which a route leaves or reaches a host */
  GHashTable *between_groups; /* and of those in the top zone's routes */
} LinkUses;

static gboolean
ends_at_host(const Description *description, const Element *route, const char *end,
             const char *gateway)
{
  const char *point = element_get(route, element_has(route, gateway) ? gateway : end);
  return description_find_host(description, point) >= 0;
}

static void
note_route(const Description *description, const Element *route, const LinkUses *uses)
{
  const guint length = route->children->len;
  for (guint i = 0; i < length; i++) {
    gpointer name = (gpointer) element_get(route->children->pdata[i], "id");
    if ((i == 0 && ends_at_host(description, route, "src", "gw_src")) ||
        (i == length - 1 && ends_at_host(description, route, "dst", "gw_dst")))
      g_hash_table_add(uses->at_hosts, name);
    else if (route->parent == description->top && description->groups > 1)
      g_hash_table_add(uses->between_groups, name);
  }
}

static void
find_uses(const Description *description, const Element *element, const LinkUses *uses)
{
  if (element_is(element, "host_link")) {
    g_hash_table_add(uses->at_hosts, (gpointer) element_get(element, "up"));
    g_hash_table_add(uses->at_hosts, (gpointer) element_get(element, "down"));
  } else if (element_has(element, "src")) {
    note_route(description, element, uses);
  }
  for (guint i = 0; i < element->children->len; i++)
    find_uses(description, element->children->pdata[i], uses);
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

static gboolean
names_link(GHashTable *names, const Link *link, const char *whole)
{
  return g_hash_table_contains(names, link->name) || g_hash_table_contains(names, whole);
}

static void
classify(const Description *description, const LinkUses *uses, const char *whole, Link *link)
{
  const TreeLevel *level = find_tree_level(description->tree_levels, whole);

  if (names_link(uses->at_hosts, link, whole)) {
    link->link_class = LINK_HOST;
  } else if (names_link(uses->between_groups, link, whole)) {
    link->link_class = LINK_GLOBAL;
  } else if (names_link(description->links, link, whole)) {
    link->link_class = LINK_LOCAL;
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
  g_autoptr(GHashTable) at_hosts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) between_groups = g_hash_table_new(g_str_hash, g_str_equal);
  const LinkUses uses = {at_hosts, between_groups};
  g_autoptr(GPatternSpec) degraded = g_pattern_spec_new(pattern);
  gboolean any_degraded = FALSE;

  find_uses(description, description->root, &uses);
  for (int i = 0; i < count; i++) {
    const SimgridLink found = simgrid_link(i);
    g_autofree char *whole = whole_name(found.name);
    links[i] = (Link){.name = found.name,
                      .latency = time_from_seconds(found.latency),
                      .bandwidth = found.bandwidth,
                      .is_fatpipe = found.is_fatpipe};
    classify(description, &uses, whole, &links[i]);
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
