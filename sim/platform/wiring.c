#include "sim/platform/wiring.h"

#include "sim/base/error.h"
#include "sim/platform/size_limits.h"

Wiring
wiring_plain(WiringKind kind, int levels)
{
  Wiring wiring = {.kind = kind, .levels = levels};
  for (int level = 0; level < WIRING_MAX_LEVELS; level++)
    wiring.widths[level] = wiring.parents[level] = wiring.cables[level] = 1;
  return wiring;
}

int
parse_sizes(const char *text, const char *separators, int *sizes)
{
  g_auto(GStrv) parts = g_strsplit_set(text, separators, WIRING_MAX_LEVELS);
  int count = 0;
  for (; parts[count] != NULL; count++) {
    const char *digits = g_strstrip(parts[count]);
    const double size = g_ascii_strtod(digits, NULL);
    if (digits[strspn(digits, "0123456789")] != '\0' || size < 1)
      return 0;
    sizes[count] = (int) MIN(size, G_MAXINT);
  }
  return count;
}

char *
format_sizes(const int *sizes, int count)
{
  GString *text = g_string_new(NULL);
  for (int i = 0; i < count; i++)
    g_string_append_printf(text, i == 0 ? "%d" : ",%d", sizes[i]);
  return g_string_free(text, FALSE);
}

/* Sides of 1 are dropped: they add no route, and SimGrid gives two of them links of one name. */
static gboolean
parse_torus(Wiring *torus, const char *parameters, GError **error)
{
  int sides[WIRING_MAX_LEVELS];
  const int count = parse_sizes(parameters, ",", sides);
  if (count == 0)
    return error_input(error,
                       "a torus takes up to %d positive sides with commas between, as in 4,4",
                       WIRING_MAX_LEVELS);

  *torus = wiring_plain(WIRING_TORUS, 0);
  torus->sizes[0] = 1;
  for (int i = 0; i < count; i++)
    if (sides[i] > 1)
      torus->sizes[torus->levels++] = sides[i];
  torus->levels = MAX(torus->levels, 1);
  return TRUE;
}

static gboolean
parse_fat_tree(Wiring *tree, const char *parameters, GError **error)
{
  g_auto(GStrv) fields = g_strsplit(parameters, ";", 5);
  int levels[WIRING_MAX_LEVELS];

  *tree = wiring_plain(WIRING_FAT_TREE, 0);
  if (g_strv_length(fields) != 4 || parse_sizes(fields[0], ",", levels) != 1 ||
      parse_sizes(fields[1], ",", tree->sizes) != levels[0] ||
      parse_sizes(fields[2], ",", tree->parents) != levels[0] ||
      parse_sizes(fields[3], ",", tree->cables) != levels[0])
    return error_input(error,
                       "a fat tree takes its levels (up to %d), then a positive number per level "
                       "of children, of parents and of cables, as in 2;4,4;1,2;1,1",
                       WIRING_MAX_LEVELS);
  tree->levels = levels[0];
  return TRUE;
}

static gboolean
parse_dragonfly(Wiring *dragonfly, const char *parameters, GError **error)
{
  g_auto(GStrv) fields = g_strsplit(parameters, ";", DRAGONFLY_LEVELS + 1);
  gboolean valid = g_strv_length(fields) == DRAGONFLY_LEVELS;

  *dragonfly = wiring_plain(WIRING_DRAGONFLY, DRAGONFLY_LEVELS);
  for (int level = 0; valid && level < DRAGONFLY_LEVELS; level++) {
    int numbers[WIRING_MAX_LEVELS] = {0};
    valid = parse_sizes(fields[DRAGONFLY_GROUPS - level], ",", numbers) ==
            (level == DRAGONFLY_HOSTS ? 1 : 2);
    dragonfly->sizes[level] = numbers[0];
    dragonfly->widths[level] = MAX(numbers[1], 1);
  }
  if (!valid)
    return error_input(error, "a dragonfly takes groups,links;chassis,links;routers,links;hosts, "
                              "all positive, as in 4,1;1,1;4,1;2");
  if (dragonfly->sizes[DRAGONFLY_GROUPS] > dragonfly->sizes[DRAGONFLY_ROUTERS])
    return error_input(error, "SimGrid cannot route a dragonfly with more groups than routers in a "
                              "chassis; the shape dragonfly:HxRxG can have any number");
  return TRUE;
}

gboolean
wiring_parse(Wiring *wiring, const char *kind, const char *parameters, int hosts, GError **error)
{
  if (strcmp(kind, "TORUS") == 0)
    return parse_torus(wiring, parameters, error);
  if (strcmp(kind, "FAT_TREE") == 0)
    return parse_fat_tree(wiring, parameters, error);
  if (strcmp(kind, "DRAGONFLY") == 0)
    return parse_dragonfly(wiring, parameters, error);
  *wiring = wiring_plain(WIRING_FLAT, 1);
  wiring->sizes[0] = hosts;
  return *parameters == '\0' ||
         error_input(error, "these need topology=\"TORUS\", \"FAT_TREE\" or \"DRAGONFLY\"");
}

double
wiring_hosts(const Wiring *wiring)
{
  double hosts = 1;
  for (int level = 0; level < wiring->levels; level++)
    hosts *= wiring->sizes[level];
  return hosts;
}

static double
fat_tree_nodes(const Wiring *tree, int level)
{
  double nodes = 1;
  for (int i = 0; i < tree->levels; i++)
    nodes *= i < level ? tree->parents[i] : tree->sizes[i];
  return nodes;
}

double
fat_tree_links(const Wiring *wiring, int level)
{
  return fat_tree_nodes(wiring, level) * wiring->parents[level] * wiring->cables[level];
}

static double
dragonfly_router_links(const Wiring *wiring)
{
  const double routers = wiring->sizes[DRAGONFLY_ROUTERS];
  const double chassis = wiring->sizes[DRAGONFLY_CHASSIS], groups = wiring->sizes[DRAGONFLY_GROUPS];
  const double per_router = wiring->kind == WIRING_DRAGONFLY ? (routers - 1 + chassis - 1) / 2
                                                             : wiring->parents[DRAGONFLY_ROUTERS];
  return groups * chassis * routers * per_router +
         groups * (groups - 1) / 2 * wiring->cables[DRAGONFLY_GROUPS];
}

double
wiring_links(const Wiring *wiring)
{
  double links = 0;
  switch (wiring->kind) {
  case WIRING_FLAT:
  case WIRING_TORUS:
    return wiring_hosts(wiring) * wiring->levels;
  case WIRING_DRAGONFLY:
  case WIRING_DRAGONFLY_PLUS:
    return wiring_hosts(wiring) + dragonfly_router_links(wiring);
  case WIRING_FAT_TREE:
    for (int level = 0; level < wiring->levels; level++)
      links += fat_tree_links(wiring, level);
  }
  return links;
}

gboolean
wiring_check_size(const Wiring *wiring, int most_hosts, int most_links, GError **error)
{
  if (wiring_hosts(wiring) > most_hosts)
    return error_input(error, "too many hosts: the limit is %d", most_hosts);
  if (wiring_links(wiring) > most_links)
    return error_input(error, "%.0f links are too many: the limit is %d", wiring_links(wiring),
                       most_links);
  return TRUE;
}

gboolean
wiring_check_limits(const Wiring *wiring, GError **error)
{
  if (!wiring_check_size(wiring, PLATFORM_HOST_LIMIT, PLATFORM_LINK_LIMIT, error))
    return FALSE;

  double pairs = 0;
  for (int level = 0; wiring->kind == WIRING_FAT_TREE && level < wiring->levels; level++)
    pairs += fat_tree_nodes(wiring, level) * fat_tree_nodes(wiring, level + 1);
  if (pairs > FAT_TREE_PAIR_LIMIT)
    return error_input(error,
                       "SimGrid would take minutes to wire this fat tree: it has %.2g pairs of "
                       "nodes on adjacent levels, and the limit is %.2g; use larger switches",
                       pairs, FAT_TREE_PAIR_LIMIT);
  return TRUE;
}

gboolean
wiring_has_rails(const Settings *settings)
{
  return settings->node_nics > 1 && settings->node_rails == NODE_RAILS_RAIL_OPTIMISED;
}

gboolean
wiring_has_groups(const Wiring *wiring)
{
  return wiring->kind == WIRING_DRAGONFLY || wiring->kind == WIRING_DRAGONFLY_PLUS;
}

/* Either way a leaf serves as many hosts as before: it has more ports, or there are more leaves. */
gboolean
wiring_add_nics(Wiring *wiring, const Settings *settings, GError **error)
{
  const gboolean has_leaves = wiring->kind == WIRING_DRAGONFLY_PLUS ||
                              (wiring->kind == WIRING_FAT_TREE && wiring->levels > 1);

  if (wiring_has_rails(settings) && !has_leaves)
    return error_input(error, "node.rails=rail-optimised needs leaves below spines: a fat tree of "
                              "two levels or more, or dragonfly+");
  if (wiring->kind != WIRING_TORUS) {
    int *size = &wiring->sizes[wiring_has_rails(settings) ? 1 : 0];
    *size = (int) MIN(*size * settings->node_nics, G_MAXINT);
  }
  return TRUE;
}

int
wiring_hosts_per_switch(const Wiring *wiring)
{
  if (wiring->kind != WIRING_FAT_TREE)
    return wiring->kind == WIRING_TORUS ? 1 : wiring->sizes[0];
  /* The way up follows the target alone, but the source picks among cables on the way down. */
  for (int level = 0; level < wiring->levels; level++)
    if (wiring->cables[level] > 1)
      return 1;
  return wiring->parents[0] == 1 ? wiring->sizes[0] : 1;
}

int
wiring_hosts_per_group(const Wiring *wiring)
{
  if (wiring_has_groups(wiring))
    return (int) wiring_hosts(wiring) / wiring->sizes[DRAGONFLY_GROUPS];
  return wiring->kind == WIRING_FAT_TREE ? wiring->sizes[0] : 0;
}
