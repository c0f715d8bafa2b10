#include "sim/platform/shape.h"

#include "sim/base/error.h"
#include "sim/platform/description.h"
#include "sim/platform/size_limits.h"

#include <math.h>

/* SimGrid cannot share an infinite bandwidth. At this one, the largest message takes no time. */
#define FASTEST_LINK 1e30

static void
write_costs(GString *xml, const char *bandwidth, const char *latency, const Settings *settings)
{
  char rate[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(rate, sizeof rate, MIN(settings->link_bandwidth, FASTEST_LINK));
  g_string_append_printf(xml,
                         " %s='%sBps' %s='%" G_GINT64_FORMAT "ps' sharing_policy='SPLITDUPLEX'",
                         bandwidth, rate, latency, settings->link_latency);
}

/* Leaves the start tag open for more attributes. */
static void
begin_cluster(GString *xml, const char *id, int first_host, int hosts, const Settings *settings)
{
  g_string_append_printf(xml,
                         "<cluster id='%s' prefix='node-' suffix='' radical='%d-%d' speed='1Gf'",
                         id, first_host, first_host + hosts - 1);
  write_costs(xml, "bw", "lat", settings);
}

static gboolean
write_star(GString *xml, const int *sizes, G_GNUC_UNUSED int count, const Settings *settings,
           GError **error)
{
  const Wiring star = {.kind = WIRING_FLAT, .levels = 1, .sizes = {sizes[0]}};
  if (!wiring_check_limits(&star, error))
    return FALSE;
  begin_cluster(xml, "star", 0, sizes[0], settings);
  g_string_append(xml, "/>");
  return TRUE;
}

static gboolean
write_torus(GString *xml, const int *sizes, int count, const Settings *settings, GError **error)
{
  g_autofree char *sides = format_sizes(sizes, count);
  Wiring torus;
  if (!wiring_parse(&torus, "TORUS", sides, 0, error) || !wiring_check_limits(&torus, error))
    return FALSE;
  begin_cluster(xml, "torus", 0, (int) wiring_hosts(&torus), settings);
  g_string_append_printf(xml, " topology='TORUS' topo_parameters='%s'/>", sides);
  return TRUE;
}

/* A taper takes links away, as it does in a real tree. Where that leaves a fraction of a link, the
 * count is rounded up and the links are slowed to make up for it. */
static gboolean
write_fat_tree(GString *xml, const int *sizes, int count, const Settings *settings, GError **error)
{
  Wiring tree = {.kind = WIRING_FAT_TREE, .levels = count, .parents = {1}};
  g_autoptr(GString) scales = g_string_new("1");
  gboolean is_scaled = FALSE;
  double scale = 1;

  for (int level = 0; level < count; level++) {
    tree.sizes[level] = sizes[level];
    tree.cables[level] = 1;
    if (level == 0)
      continue;
    const double links_up = sizes[level - 1] / settings->link_taper;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    tree.parents[level] = (int) ceil(links_up);
    scale *= links_up / tree.parents[level];
    is_scaled |= scale != 1;
    g_string_append_printf(scales, ",%s", g_ascii_dtostr(number, sizeof number, scale));
  }
  if (!wiring_check_limits(&tree, error))
    return FALSE;

  g_autofree char *children = format_sizes(tree.sizes, count);
  g_autofree char *parents = format_sizes(tree.parents, count);
  g_autofree char *cables = format_sizes(tree.cables, count);
  begin_cluster(xml, "fattree", 0, (int) wiring_hosts(&tree), settings);
  g_string_append_printf(xml, " topology='FAT_TREE' topo_parameters='%d;%s;%s;%s'>", count,
                         children, parents, cables);
  if (is_scaled)
    g_string_append_printf(xml, "<prop id='" LEVEL_SCALES_PROPERTY "' value='%s'/>", scales->str);
  g_string_append(xml, "</cluster>");
  return TRUE;
}

/* ---- Dragonflies ---- */

static void
write_link(GString *xml, const char *id, const Settings *settings)
{
  g_string_append_printf(xml, "<link id='%s'", id);
  write_costs(xml, "bandwidth", "latency", settings);
  g_string_append(xml, "/>");
}

static void
write_group(GString *xml, GString *links, int group, int routers, int hosts,
            const Settings *settings)
{
  g_string_append_printf(xml, "<zone id='g%d' routing='Full'>", group);
  for (int a = 0; a < routers; a++) {
    g_autofree char *id = g_strdup_printf("g%d_r%d", group, a);
    begin_cluster(xml, id, (group * routers + a) * hosts, hosts, settings);
    g_string_append_printf(xml, " router_id='%s_router'/>", id);
    for (int b = 0; b < a; b++) {
      g_autofree char *other = g_strdup_printf("g%d_r%d", group, b);
      g_autofree char *link = g_strdup_printf("local_%s_r%d", other, a);
      write_link(links, link, settings);
      g_string_append_printf(xml,
                             "<zoneRoute src='%s' dst='%s' gw_src='%s_router' gw_dst='%s_router'>"
                             "<link_ctn id='%s' direction='UP'/></zoneRoute>",
                             other, id, other, id, link);
    }
  }
  g_string_append(xml, "</zone>");
}

/* A group deals its links to the other groups, in their order, round its routers. */
static void
write_many_groups(GString *xml, int groups, int routers, int hosts, const Settings *settings)
{
  g_autoptr(GString) links =
      g_string_new("<zone id='dragonfly' routing='Full'><zone id='links' routing='None'>");
  const gssize start = (gssize) xml->len;

  for (int a = 0; a < groups; a++) {
    write_group(xml, links, a, routers, hosts, settings);
    for (int b = 0; b < a; b++) {
      g_autofree char *link = g_strdup_printf("global_g%d_g%d", b, a);
      write_link(links, link, settings);
      g_string_append_printf(
          xml,
          "<zoneRoute src='g%d' dst='g%d' gw_src='g%d_r%d_router' "
          "gw_dst='g%d_r%d_router'><link_ctn id='%s' direction='UP'/></zoneRoute>",
          b, a, b, (a - 1) % routers, a, b % routers, link);
    }
  }
  g_string_append(xml, "</zone>");
  /* SimGrid seeks each link in one zone after another, so they all stand in the first. */
  g_string_append(links, "</zone>");
  g_string_insert(xml, start, links->str);
}

static gboolean
write_dragonfly(GString *xml, const int *sizes, G_GNUC_UNUSED int count, const Settings *settings,
                GError **error)
{
  const int hosts = sizes[0], routers = sizes[1], groups = sizes[2];
  const Wiring dragonfly = {
      .kind = WIRING_DRAGONFLY, .levels = DRAGONFLY_LEVELS, .sizes = {hosts, routers, 1, groups}};
  if (!wiring_check_limits(&dragonfly, error))
    return FALSE;

  if (groups <= routers) {
    begin_cluster(xml, "dragonfly", 0, hosts * routers * groups, settings);
    g_string_append_printf(xml, " topology='DRAGONFLY' topo_parameters='%d,1;1,1;%d,1;%d'/>",
                           groups, routers, hosts);
    return TRUE;
  }
  /* SimGrid's own dragonfly gives a router one global link, so this one is built from zones. */
  if (wiring_links(&dragonfly) - wiring_hosts(&dragonfly) > DRAGONFLY_LINK_LIMIT)
    return error_input(error, "too many links between routers: the limit is %d",
                       DRAGONFLY_LINK_LIMIT);
  write_many_groups(xml, groups, routers, hosts, settings);
  return TRUE;
}

/* ---- The table ---- */

const Shape shapes[] = {
    {"torus", "torus:4x4x4", "a torus with these sides", 1, WIRING_MAX_LEVELS, write_torus},
    {"fattree", "fattree:16x8", "hosts per leaf, then the fan-out of each level above", 1,
     WIRING_MAX_LEVELS, write_fat_tree},
    {"dragonfly", "dragonfly:4x8x8", "hosts per router, routers per group, groups", 3, 3,
     write_dragonfly},
    {"star", "star:64", "this many hosts on one switch", 1, 1, write_star},
    {.name = NULL},
};

const Shape *
shape_find(const char *text)
{
  for (const Shape *shape = shapes; shape->name != NULL; shape++)
    if (g_ascii_strncasecmp(text, shape->syntax, strlen(shape->name) + 1) == 0)
      return shape;
  return NULL;
}

char *
shape_xml(const char *text, const Settings *settings, GError **error)
{
  const Shape *shape = shape_find(text);
  int sizes[WIRING_MAX_LEVELS];
  const int count = parse_sizes(strchr(text, ':') + 1, "xX", sizes);
  g_autoptr(GString) xml = g_string_new("<platform version='4.1'>");

  if (count < shape->least_sizes || count > shape->most_sizes) {
    error_input(error, "platform '%s': expected %s%d positive whole number%s, as in %s (%s)", text,
                shape->least_sizes < shape->most_sizes ? "up to " : "", shape->most_sizes,
                shape->most_sizes > 1 ? "s" : "", shape->syntax, shape->summary);
    return NULL;
  }
  if (!shape->write(xml, sizes, count, settings, error)) {
    g_prefix_error(error, "platform '%s': ", text);
    return NULL;
  }
  return g_strconcat(xml->str, "</platform>", NULL);
}
