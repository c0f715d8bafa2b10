#include "sim/platform/shape_xml.h"

#include "sim/base/error.h"
#include "sim/platform/description.h"
#include "sim/platform/size_limits.h"

static void
write_costs(GString *xml, const char *bandwidth, const char *latency, const Settings *settings)
{
  char rate[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(rate, sizeof rate, shape_link(settings).bandwidth);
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

static void
write_topology(GString *xml, const Wiring *wiring)
{
  g_autofree char *sizes = format_sizes(wiring->sizes, wiring->levels);
  g_autofree char *parents = format_sizes(wiring->parents, wiring->levels);
  g_autofree char *cables = format_sizes(wiring->cables, wiring->levels);

  if (wiring->kind == WIRING_TORUS)
    g_string_append_printf(xml, " topology='TORUS' topo_parameters='%s'", sizes);
  else if (wiring->kind == WIRING_FAT_TREE)
    g_string_append_printf(xml, " topology='FAT_TREE' topo_parameters='%d;%s;%s;%s'",
                           wiring->levels, sizes, parents, cables);
  else if (wiring->kind == WIRING_DRAGONFLY)
    g_string_append_printf(xml, " topology='DRAGONFLY' topo_parameters='%d,1;1,1;%d,1;%d'",
                           wiring->sizes[DRAGONFLY_GROUPS], wiring->sizes[DRAGONFLY_ROUTERS],
                           wiring->sizes[DRAGONFLY_HOSTS]);
}

static void
write_level_scales(GString *xml, const Wiring *wiring)
{
  g_autoptr(GString) scales = g_string_new(NULL);
  gboolean is_scaled = FALSE;

  for (int level = 0; level < wiring->levels; level++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    is_scaled |= wiring->widths[level] != 1;
    g_string_append_printf(scales, ",%s",
                           g_ascii_dtostr(number, sizeof number, wiring->widths[level]));
  }
  if (is_scaled)
    g_string_append_printf(xml, "<prop id='" LEVEL_SCALES_PROPERTY "' value='%s'/>",
                           scales->str + 1);
}

/* What the format cannot say about links. */
static void
write_settings(GString *xml, const Settings *settings)
{
  if (settings->node_nics > 1)
    g_string_append_printf(xml, "<prop id='node.nics' value='%d'/>", (int) settings->node_nics);
  if (wiring_has_rails(settings))
    g_string_append(xml, "<prop id='node.rails' value='rail-optimised'/>");
  if (settings->link_host_latency > 0)
    g_string_append_printf(xml, "<prop id='link.host_latency' value='%" G_GINT64_FORMAT "ps'/>",
                           settings->link_host_latency);
  if (settings->link_global_latency > 0)
    g_string_append_printf(xml, "<prop id='link.global_latency' value='%" G_GINT64_FORMAT "ps'/>",
                           settings->link_global_latency);
}

/* ---- SimGrid's dragonfly gives a router one global link, so a larger one is zones ---- */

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
  g_autoptr(GString) links = g_string_new("<zone id='links' routing='None'>");

  g_string_append(xml, "<zone id='dragonfly' routing='Full'>");
  write_settings(xml, settings);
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

/* ---- The whole ---- */

char *
shape_xml(const Shape *shape, const Settings *settings, GError **error)
{
  const Wiring wiring = shape_wiring(shape, settings);
  const int *sizes = wiring.sizes;
  const gboolean has_many_groups =
      wiring.kind == WIRING_DRAGONFLY && sizes[DRAGONFLY_GROUPS] > sizes[DRAGONFLY_ROUTERS];
  g_autoptr(GString) xml = g_string_new("<platform version='4.1'>");

  if (wiring.kind == WIRING_DRAGONFLY_PLUS || (has_many_groups && settings->node_nics > 1) ||
      (wiring.kind == WIRING_DRAGONFLY && wiring.cables[DRAGONFLY_GROUPS] > 1)) {
    error_input(error, "SimGrid's format has no such dragonfly; --links lists its links");
    return NULL;
  }
  if (!wiring_check_limits(&wiring, error))
    return NULL;
  if (has_many_groups && wiring_links(&wiring) - wiring_hosts(&wiring) > DRAGONFLY_LINK_LIMIT) {
    error_input(error, "too many links between routers: the limit is %d", DRAGONFLY_LINK_LIMIT);
    return NULL;
  }

  if (has_many_groups) {
    write_many_groups(xml, sizes[DRAGONFLY_GROUPS], sizes[DRAGONFLY_ROUTERS],
                      sizes[DRAGONFLY_HOSTS], settings);
  } else {
    begin_cluster(xml, shape->form->name, 0, (int) wiring_hosts(&wiring), settings);
    write_topology(xml, &wiring);
    g_string_append_c(xml, '>');
    write_level_scales(xml, &wiring);
    write_settings(xml, settings);
    g_string_append(xml, "</cluster>");
  }
  return g_strconcat(xml->str, "</platform>", NULL);
}
