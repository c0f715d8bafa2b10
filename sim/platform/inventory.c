/* Lists what a clean platform file declares: its hosts, routers, zones, links and properties. */

#include "sim/base/error.h"
#include "sim/platform/description.h"
#include "sim/platform/size_limits.h"

typedef struct {
  Description *description;
  GHashTable *route_ends; /* the names that routes mention */
  double links;
  int zones;
  int next_switch;
} Inventory;

static gboolean
declare(GHashTable *table, const char *name, const Element *element, GError **error)
{
  const Element *earlier = g_hash_table_lookup(table, name);
  if (earlier != NULL)
    return element_fail(element, error, "'%s' is declared twice, first on line %d", name,
                        earlier->line);
  g_hash_table_insert(table, (gpointer) name, (gpointer) element);
  return TRUE;
}

static gboolean
declare_point(Inventory *inventory, const char *name, const Element *element, GError **error)
{
  return declare(inventory->description->points,
                 g_string_chunk_insert(inventory->description->names, name), element, error);
}

static gboolean
add_host(Inventory *inventory, const char *name, const Element *origin, int switch_id, int group,
         GError **error)
{
  Description *description = inventory->description;
  if (description->hosts->len == PLATFORM_HOST_LIMIT)
    return element_fail(origin, error, "too many hosts: the limit is %d", PLATFORM_HOST_LIMIT);

  const HostEntry host = {.name = g_string_chunk_insert(description->names, name),
                          .origin = origin,
                          .position = (int) description->hosts->len,
                          /* A gateway's routes need not begin as its neighbours' do. */
                          .switch_id = g_hash_table_contains(inventory->route_ends, name)
                                           ? inventory->next_switch++
                                           : switch_id,
                          .group = group};
  g_array_append_val(description->hosts, host);
  return declare(description->points, host.name, origin, error);
}

/* ---- Clusters and cabinets ---- */

static gboolean
parse_range(char *text, guint64 *first, guint64 *last)
{
  char *dash = strchr(text, '-');
  if (dash != NULL)
    *dash = '\0';
  return g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXUINT64, first, NULL) &&
         g_ascii_string_to_unsigned(dash != NULL ? g_strstrip(dash + 1) : text, 10, *first,
                                    G_MAXUINT64, last, NULL);
}

/* The numbers that "0-3,8" lists. */
static GArray *
read_radical(Element *element, GError **error)
{
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GString) clean = g_string_new(NULL);
  const char *radical = element_get(element, "radical");
  g_auto(GStrv) ranges = g_strsplit(radical, ",", -1);

  for (char **range = ranges; *range != NULL; range++) {
    guint64 first, last;
    if (!parse_range(*range, &first, &last))
      element_fail(element, error, "radical=\"%.80s\": expected rising ranges, as in 0-7,16,20-23",
                   radical);
    else if (last - first >= PLATFORM_HOST_LIMIT - numbers->len)
      element_fail(element, error, "radical=\"%.80s\": too many hosts: the limit is %d", radical,
                   PLATFORM_HOST_LIMIT);
    else if (last >= G_MAXINT)
      element_fail(element, error, "radical=\"%.80s\": the numbers must be below %d", radical,
                   G_MAXINT);
    else {
      for (int number = (int) first; number <= (int) last; number++)
        g_array_append_val(numbers, number);
      g_string_append_printf(clean, ",%d-%d", (int) first, (int) last);
      continue;
    }
    return NULL;
  }
  element_set(element, "radical", clean->str + 1);
  return g_steal_pointer(&numbers);
}

static gboolean
read_topology(Element *cluster, int hosts, Wiring *wiring, GError **error)
{
  const char *parameters = element_get(cluster, "topo_parameters");
  if (!wiring_parse(wiring, element_get(cluster, "topology"), parameters, hosts, error) ||
      !wiring_check_limits(wiring, error)) {
    g_prefix_error(error, "topo_parameters=\"%.80s\": ", parameters);
    return element_blame(cluster, error);
  }
  if (wiring_hosts(wiring) != hosts)
    return element_fail(cluster, error,
                        "the radical lists %d hosts, but topo_parameters=\"%.80s\" has %.0f", hosts,
                        parameters, wiring_hosts(wiring));

  const gboolean has_backbone_latency = g_ascii_strtod(element_get(cluster, "bb_lat"), NULL) > 0;
  if (wiring->kind == WIRING_FLAT && has_backbone_latency && !element_has(cluster, "bb_bw"))
    return element_fail(cluster, error, "the backbone has a latency but zero bandwidth: set bb_bw");
  if (wiring->kind == WIRING_TORUS) {
    g_autofree char *sides = format_sizes(wiring->sizes, wiring->levels);
    element_set(cluster, "topo_parameters", sides);
  }
  return TRUE;
}

static gboolean
add_tree_levels(GArray *levels, const Element *cluster, Wiring *tree, GError **error)
{
  const char *property = element_property(cluster, LEVEL_SCALES_PROPERTY);
  g_auto(GStrv) scales = property != NULL ? g_strsplit(property, ",", -1) : NULL;
  if (scales != NULL && (int) g_strv_length(scales) != tree->levels)
    return element_fail(cluster, error, LEVEL_SCALES_PROPERTY " needs a number per level");

  int end = levels->len == 0 ? 0 : g_array_index(levels, TreeLevel, levels->len - 1).end;
  for (int i = 0; i < tree->levels; i++) {
    end += (int) fat_tree_links(tree, i);
    const LinkClass above_leaves = i == tree->levels - 1 ? LINK_GLOBAL : LINK_LOCAL;
    TreeLevel level = {.end = end, .link_class = i == 0 ? LINK_HOST : above_leaves, .scale = 1};
    if (scales != NULL && !units_parse_real(scales[i], 1e-30, 1e6, &level.scale, error))
      return element_blame(cluster, error);
    tree->widths[i] = level.scale;
    g_array_append_val(levels, level);
  }
  return TRUE;
}

static gboolean
declare_cluster(Inventory *inventory, const Element *cluster, Wiring *wiring, GError **error)
{
  const char *id = element_get(cluster, "id");
  g_autofree char *router = element_has(cluster, "router_id")
                                ? g_strdup(element_get(cluster, "router_id"))
                                : g_strconcat(element_get(cluster, "prefix"), id, "_router",
                                              element_get(cluster, "suffix"), NULL);
  if (!declare_point(inventory, id, cluster, error))
    return FALSE;
  if (wiring->kind == WIRING_FAT_TREE)
    return add_tree_levels(inventory->description->tree_levels, cluster, wiring, error);
  return wiring->kind != WIRING_FLAT || declare_point(inventory, router, cluster, error);
}

static gboolean
add_host_range(Inventory *inventory, Element *element, GError **error)
{
  Description *description = inventory->description;
  g_autoptr(GArray) numbers = read_radical(element, error);
  Wiring wiring;
  if (numbers == NULL || !read_topology(element, (int) numbers->len, &wiring, error))
    return FALSE;
  if (element_is(element, "cluster")) {
    if (!declare_cluster(inventory, element, &wiring, error))
      return FALSE;
    description->cluster = element;
    description->wiring = wiring;
    description->has_torus |= wiring.kind == WIRING_TORUS;
    if (wiring.kind == WIRING_DRAGONFLY && wiring.sizes[DRAGONFLY_CHASSIS] > 1)
      description->winding = element;
  }
  inventory->links += wiring_links(&wiring);

  const int per_switch =
      element_has(element, "limiter_link") ? 1 : wiring_hosts_per_switch(&wiring);
  const int per_group = wiring_hosts_per_group(&wiring);
  const int first_switch = inventory->next_switch;
  inventory->next_switch += (int) numbers->len;
  for (int i = 0; i < (int) numbers->len; i++) {
    g_autofree char *name =
        g_strdup_printf("%s%d%s", element_get(element, "prefix"), g_array_index(numbers, int, i),
                        element_get(element, "suffix"));
    if (!add_host(inventory, name, element, first_switch + i / per_switch,
                  per_group > 0 ? i / per_group : -1, error))
      return FALSE;
  }
  return TRUE;
}

/* ---- Zones ---- */

static gboolean
add_element(Inventory *inventory, Element *element, GError **error)
{
  const char *id = element_get(element, "id");
  if (element_has(element, "radical"))
    return add_host_range(inventory, element, error);
  if (element_is(element, "host") || element_is(element, "peer"))
    return add_host(inventory, id, element, inventory->next_switch++, -1, error);
  if (element_is(element, "router") || element_is(element, "zone"))
    return declare_point(inventory, id, element, error);
  if (element_has(element, "bandwidth")) {
    inventory->links++;
    return declare(inventory->description->links, id, element, error);
  }
  if (element_is(element, "prop"))
    g_ptr_array_add(inventory->description->properties, element);
  return TRUE;
}

static gboolean
add_tree(Inventory *inventory, Element *element, GError **error)
{
  if (!add_element(inventory, element, error))
    return FALSE;
  inventory->zones += element_is(element, "zone") || element_is(element, "cluster");
  if (inventory->links > PLATFORM_LINK_LIMIT)
    return element_fail(element, error, "too many links: the limit is %d", PLATFORM_LINK_LIMIT);
  if (inventory->links * inventory->zones > ZONE_SEARCH_LIMIT)
    return element_fail(element, error,
                        "SimGrid would take minutes to load this: links times zones "
                        "(or a dragonfly's routers) may be %.0g at most",
                        ZONE_SEARCH_LIMIT);
  for (guint i = 0; i < element->children->len; i++)
    if (!add_tree(inventory, element->children->pdata[i], error))
      return FALSE;
  return TRUE;
}

static void
collect_route_ends(const Element *element, GHashTable *names)
{
  static const char *const ends[] = {"src", "dst", "gw_src", "gw_dst"};
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
    if (element_has(element, ends[i]))
      g_hash_table_add(names, (gpointer) element_get(element, ends[i]));
  for (guint i = 0; i < element->children->len; i++)
    collect_route_ends(element->children->pdata[i], names);
}

/* ---- The whole ---- */

static const Element *
child_towards(const Element *ancestor, const Element *element)
{
  while (element != NULL && element->parent != ancestor)
    element = element->parent;
  return element;
}

/* Hosts are still in the file's order, so what holds the first and the last holds them all. */
static const Element *
find_top(const Description *description)
{
  const Element *first = description_host(description, 0)->origin;
  const Element *last = description_host(description, (int) description->hosts->len - 1)->origin;
  const Element *top = first;
  while (top != last && child_towards(top, last) == NULL)
    top = top->parent;
  return top;
}

/* Where one cluster is not the whole platform, each part of the top zone is a group. */
static void
group_by_zone(Description *description)
{
  const Element *previous = NULL;
  int group = -1;
  for (guint i = 0; i < description->hosts->len; i++) {
    HostEntry *host = &g_array_index(description->hosts, HostEntry, i);
    const Element *part = child_towards(description->top, host->origin);
    group += part != previous;
    previous = part;
    host->group = part == NULL || element_is(part, "host") || element_is(part, "peer") ? -1 : group;
  }
}

gboolean
inventory_take(Description *description, GError **error)
{
  g_autoptr(GHashTable) route_ends = g_hash_table_new(g_str_hash, g_str_equal);
  Inventory inventory = {.description = description, .route_ends = route_ends};

  collect_route_ends(description->root, route_ends);
  if (!add_tree(&inventory, description->root, error))
    return FALSE;
  if (description->hosts->len == 0)
    return element_fail(description->root, error, "the platform has no hosts");

  description->link_count = (int) inventory.links;
  description->top = find_top(description);
  if (description->cluster != description->top || g_hash_table_size(route_ends) > 0) {
    description->cluster = NULL;
    group_by_zone(description);
  }
  return TRUE;
}
