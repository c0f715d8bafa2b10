#include "sim/platform/links.h"

#include "sim/base/error.h"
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
names_link(GHashTable *names, const char *name, const char *whole)
{
  return g_hash_table_contains(names, name) || g_hash_table_contains(names, whole);
}

static void
classify(const Description *description, const LinkUses *uses, const char *name, Link *link)
{
  g_autofree char *whole = whole_name(name);
  const TreeLevel *level = find_tree_level(description->tree_levels, whole);

  if (names_link(uses->at_hosts, name, whole)) {
    link->link_class = LINK_HOST;
  } else if (names_link(uses->between_groups, name, whole)) {
    link->link_class = LINK_GLOBAL;
  } else if (names_link(description->links, name, whole)) {
    link->link_class = LINK_LOCAL;
  } else if (level != NULL) {
    link->link_class = level->link_class;
    link->bandwidth *= level->scale;
  } else {
    link->link_class = class_of_cluster_link(whole);
  }
}

/* ---- The table ---- */

typedef struct {
  const Settings *settings;
  GPatternSpec *degraded; /* or NULL */
  gboolean any_degraded;
  char *first_name;
  GArray *kinds;
  LinkTable table;
} TableBuilder;

static TableBuilder
begin_table(guint32 count, const Settings *settings)
{
  const char *pattern = settings->link_degraded;
  return (TableBuilder){.settings = settings,
                        .degraded = *pattern != '\0' ? g_pattern_spec_new(pattern) : NULL,
                        .kinds = g_array_new(FALSE, FALSE, sizeof(Link)),
                        .table.count = count};
}

static gboolean
is_degraded(TableBuilder *builder, const char *name)
{
  g_autofree char *whole = whole_name(name);

  if (builder->first_name == NULL)
    builder->first_name = g_strdup(name);
  return g_pattern_spec_match_string(builder->degraded, name) ||
         g_pattern_spec_match_string(builder->degraded, whole);
}

static gboolean
are_alike(const Link *a, const Link *b)
{
  return a->latency == b->latency && a->bandwidth == b->bandwidth &&
         a->is_fatpipe == b->is_fatpipe && a->link_class == b->link_class;
}

/* Links come in their order. Only link.degraded needs the name. Returns the link's bandwidth. */
static inline double
add_link(TableBuilder *builder, guint32 index, const char *name, Link link)
{
  GArray *kinds = builder->kinds;

  if (link.link_class == LINK_GLOBAL && builder->settings->link_global_latency > 0)
    link.latency = builder->settings->link_global_latency;
  if (link.link_class == LINK_HOST && builder->settings->link_host_latency > 0)
    link.latency = builder->settings->link_host_latency;
  if (builder->degraded != NULL && is_degraded(builder, name)) {
    link.bandwidth /= builder->settings->link_slowdown;
    builder->any_degraded = TRUE;
  }
  if (kinds->len == 0 || !are_alike(&link, &g_array_index(kinds, Link, kinds->len - 1))) {
    link.picoseconds_per_byte = (double) TIME_S / link.bandwidth;
    g_array_append_val(kinds, link);
    if (kinds->len == 2)
      builder->table.kind_of = g_new0(guint32, builder->table.count);
  }
  if (builder->table.kind_of != NULL)
    builder->table.kind_of[index] = kinds->len - 1;
  return link.bandwidth;
}

static gboolean
end_table(TableBuilder *builder, const char *platform, LinkTable *table, GError **error)
{
  g_autoptr(GPatternSpec) degraded = builder->degraded;
  g_autofree char *first_name = builder->first_name;

  *table = builder->table;
  table->kind_count = builder->kinds->len;
  table->kinds = (Link *) g_array_free(builder->kinds, FALSE);
  return degraded == NULL || builder->any_degraded ||
         error_input(error,
                     "link.degraded: '%s' matches no link of %s; one is called '%s', and --links "
                     "lists them all",
                     builder->settings->link_degraded, platform,
                     first_name != NULL ? first_name : "");
}

gboolean
links_from_simgrid(LinkTable *table, const Description *description, const Settings *settings,
                   GError **error)
{
  TableBuilder builder = begin_table(simgrid_link_count(), settings);
  g_autoptr(GHashTable) at_hosts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) between_groups = g_hash_table_new(g_str_hash, g_str_equal);
  const LinkUses uses = {at_hosts, between_groups};

  find_uses(description, description->root, &uses);
  for (int i = 0; i < (int) builder.table.count; i++) {
    const SimgridLink found = simgrid_link(i);
    Link link = {.latency = time_from_seconds(found.latency),
                 .bandwidth = found.bandwidth,
                 .is_fatpipe = found.is_fatpipe};
    classify(description, &uses, found.name, &link);
    const double bandwidth = add_link(&builder, i, found.name, link);
    if (bandwidth != found.bandwidth)
      simgrid_set_bandwidth(i, bandwidth);
  }
  return end_table(&builder, description->root->file, table, error);
}

gboolean
links_from_graph(LinkTable *table, const PortGraph *graph, const Link *usual, const char *platform,
                 const Settings *settings, GError **error)
{
  TableBuilder builder = begin_table(2 * graph->cables, settings);

  for (guint32 i = 0; i < graph->cables; i++) {
    const Cable cable = graph->kind->cable(graph, i);
    const Link link = {.latency = usual->latency,
                       .bandwidth = usual->bandwidth * cable.width,
                       .link_class = cable.link_class};
    for (guint32 port = 2 * i; port < 2 * i + 2; port++) {
      char *name = builder.degraded != NULL ? graph_port_name(graph, port) : NULL;
      add_link(&builder, port, name, link);
      if (name != NULL)
        g_free(name);
    }
  }
  return end_table(&builder, platform, table, error);
}

gboolean
links_bind_ports(PortGraph *graph, GError **error)
{
  g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);

  for (int i = 0; i < simgrid_link_count(); i++)
    g_hash_table_insert(numbers, (gpointer) simgrid_link(i).name, GINT_TO_POINTER(i));
  graph->link_of_port = g_new(guint32, 2 * (gsize) graph->cables);
  for (guint32 port = 0; port < 2 * graph->cables; port++) {
    g_autofree char *half = graph_port_name(graph, port);
    g_autofree char *whole = whole_name(half);
    gpointer link;
    if (!g_hash_table_lookup_extended(numbers, half, NULL, &link) &&
        !g_hash_table_lookup_extended(numbers, whole, NULL, &link))
      return error_input(error, "this version of SimGrid gives cluster '%s' no link '%s'",
                         graph->id, whole);
    graph->link_of_port[port] = GPOINTER_TO_INT(link);
  }
  return TRUE;
}
