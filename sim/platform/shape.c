#include "sim/platform/shape.h"

#include "sim/base/error.h"
#include "sim/platform/size_limits.h"

#include <math.h>

/* SimGrid cannot share an infinite bandwidth. At this one, the largest message takes no time. */
#define FASTEST_LINK 1e30

const ShapeForm shape_forms[] = {
    {"torus", "torus:4x4x4", "a torus with these sides", 1, WIRING_MAX_LEVELS, WIRING_TORUS},
    {"fattree", "fattree:16x8", "hosts per leaf, then the fan-out of each level above", 1,
     WIRING_MAX_LEVELS, WIRING_FAT_TREE},
    {"dragonfly", "dragonfly:4x8x8", "hosts per router, routers per group, groups", 3, 3,
     WIRING_DRAGONFLY},
    {"dragonfly+", "dragonfly+:4x4x8", "hosts per leaf, leaves and spines per group, groups", 3, 3,
     WIRING_DRAGONFLY_PLUS},
    {"star", "star:64", "this many hosts on one switch", 1, 1, WIRING_FLAT},
    {.name = NULL},
};

const ShapeForm *
shape_find(const char *text)
{
  for (const ShapeForm *form = shape_forms; form->name != NULL; form++)
    if (g_ascii_strncasecmp(text, form->syntax, strlen(form->name) + 1) == 0)
      return form;
  return NULL;
}

static Wiring
wire(WiringKind kind, const int *sizes, int count)
{
  Wiring wiring = wiring_plain(kind, count);

  memcpy(wiring.sizes, sizes, count * sizeof *sizes);
  if (kind == WIRING_TORUS) {
    g_autofree char *sides = format_sizes(sizes, count);
    wiring_parse(&wiring, "TORUS", sides, 0, NULL);
  } else if (wiring_has_groups(&wiring)) {
    wiring.levels = DRAGONFLY_LEVELS;
    wiring.sizes[DRAGONFLY_GROUPS] = wiring.sizes[DRAGONFLY_CHASSIS];
    wiring.sizes[DRAGONFLY_CHASSIS] = 1;
  }
  return wiring;
}

static Layout
lay_out(const Wiring *wiring)
{
  Layout layout = {.hosts = (int) wiring_hosts(wiring),
                   .switches_reduce = wiring->kind != WIRING_TORUS};
  const int per_group = wiring_hosts_per_group(wiring);

  if (wiring->kind == WIRING_TORUS) {
    layout.dimensions = wiring->levels;
    memcpy(layout.sides, wiring->sizes, wiring->levels * sizeof *layout.sides);
  } else if (per_group > 0 && per_group < layout.hosts) {
    int *group_of_host = g_new(int, layout.hosts);
    for (int host = 0; host < layout.hosts; host++)
      group_of_host[host] = host / per_group;
    layout.group_of_host = group_of_host;
  }
  return layout;
}

Shape *
shape_new(const char *text, GError **error)
{
  const ShapeForm *form = shape_find(text);
  int sizes[WIRING_MAX_LEVELS];
  const int count = parse_sizes(strchr(text, ':') + 1, "xX", sizes);
  Settings settings;

  if (count < form->least_sizes || count > form->most_sizes) {
    error_input(error, "platform '%s': expected %s%d positive whole number%s, as in %s (%s)", text,
                form->least_sizes < form->most_sizes ? "up to " : "", form->most_sizes,
                form->most_sizes > 1 ? "s" : "", form->syntax, form->summary);
    return NULL;
  }
  Shape shape = {.form = form, .wiring = wire(form->kind, sizes, count)};
  settings_init(&settings);
  shape.wiring = shape_wiring(&shape, &settings);
  if (!wiring_check_size(&shape.wiring, GRAPH_TERMINAL_LIMIT, GRAPH_CABLE_LIMIT, error)) {
    g_prefix_error(error, "platform '%s': ", text);
    return NULL;
  }
  shape.layout = lay_out(&shape.wiring);
  return g_memdup2(&shape, sizeof shape);
}

void
shape_free(Shape *shape)
{
  g_free((gpointer) shape->layout.group_of_host);
  g_free(shape);
}

/* A taper takes links away, as it does in a real tree. Where that leaves a fraction of a link, the
 * count is rounded up and the links are slowed to make up for it. */
static void
taper_tree(Wiring *tree, const Settings *settings)
{
  Wiring of_nics = *tree;

  wiring_add_nics(&of_nics, settings, NULL);
  for (int level = 1; level < tree->levels; level++) {
    const double links_up = of_nics.sizes[level - 1] / settings->link_taper;
    tree->parents[level] = (int) ceil(links_up);
    tree->widths[level] = tree->widths[level - 1] * (links_up / tree->parents[level]);
  }
}

Wiring
shape_wiring(const Shape *shape, const Settings *settings)
{
  Wiring wiring = shape->wiring;

  if (wiring.kind == WIRING_FAT_TREE)
    taper_tree(&wiring, settings);
  if (wiring.kind == WIRING_DRAGONFLY_PLUS)
    wiring.cables[DRAGONFLY_GROUPS] = wiring.parents[DRAGONFLY_ROUTERS] =
        wiring.sizes[DRAGONFLY_ROUTERS];
  if (wiring_has_groups(&wiring) && settings->link_global_cables > 0)
    wiring.cables[DRAGONFLY_GROUPS] = (int) settings->link_global_cables;
  return wiring;
}

Link
shape_link(const Settings *settings)
{
  return (Link){.latency = settings->link_latency,
                .bandwidth = MIN(settings->link_bandwidth, FASTEST_LINK)};
}

int
shape_find_host(const Shape *shape, const char *name)
{
  guint64 host;

  if (!g_str_has_prefix(name, SHAPE_HOST_PREFIX) ||
      !g_ascii_string_to_unsigned(name + strlen(SHAPE_HOST_PREFIX), 10, 0, shape->layout.hosts - 1,
                                  &host, NULL))
    return -1;
  const char *digits = name + strlen(SHAPE_HOST_PREFIX);
  return digits[0] == '0' && digits[1] != '\0' ? -1 : (int) host;
}
