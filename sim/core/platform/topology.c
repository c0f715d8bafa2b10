#include "sim/core/platform/topology.h"

#include "sim/base/error.h"
#include "sim/core/platform/size_limits.h"

int
parse_sizes(const char *text, const char *separators, int *sizes)
{
  g_auto(GStrv) parts = g_strsplit_set(text, separators, TOPOLOGY_MAX_LEVELS);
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
parse_torus(Topology *torus, const char *parameters, GError **error)
{
  int sides[TOPOLOGY_MAX_LEVELS];
  const int count = parse_sizes(parameters, ",", sides);
  if (count == 0)
    return error_input(error,
                       "a torus takes up to %d positive sides with commas between, as in 4,4",
                       TOPOLOGY_MAX_LEVELS);

  *torus = (Topology){.kind = TOPOLOGY_TORUS, .sizes = {1}};
  for (int i = 0; i < count; i++)
    if (sides[i] > 1)
      torus->sizes[torus->levels++] = sides[i];
  torus->levels = MAX(torus->levels, 1);
  return TRUE;
}

static gboolean
parse_fat_tree(Topology *tree, const char *parameters, GError **error)
{
  g_auto(GStrv) fields = g_strsplit(parameters, ";", 5);
  int levels[TOPOLOGY_MAX_LEVELS];

  *tree = (Topology){.kind = TOPOLOGY_FAT_TREE};
  if (g_strv_length(fields) != 4 || parse_sizes(fields[0], ",", levels) != 1 ||
      parse_sizes(fields[1], ",", tree->sizes) != levels[0] ||
      parse_sizes(fields[2], ",", tree->parents) != levels[0] ||
      parse_sizes(fields[3], ",", tree->cables) != levels[0])
    return error_input(error,
                       "a fat tree takes its levels (up to %d), then a positive number per level "
                       "of children, of parents and of cables, as in 2;4,4;1,2;1,1",
                       TOPOLOGY_MAX_LEVELS);
  tree->levels = levels[0];
  return TRUE;
}

static gboolean
parse_dragonfly(Topology *dragonfly, const char *parameters, GError **error)
{
  g_auto(GStrv) fields = g_strsplit(parameters, ";", DRAGONFLY_LEVELS + 1);
  gboolean valid = g_strv_length(fields) == DRAGONFLY_LEVELS;

  *dragonfly = (Topology){.kind = TOPOLOGY_DRAGONFLY, .levels = DRAGONFLY_LEVELS};
  for (int level = 0; valid && level < DRAGONFLY_LEVELS; level++) {
    int numbers[TOPOLOGY_MAX_LEVELS] = {0};
    valid = parse_sizes(fields[DRAGONFLY_GROUPS - level], ",", numbers) ==
            (level == DRAGONFLY_HOSTS ? 1 : 2);
    dragonfly->sizes[level] = numbers[0];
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
topology_parse(Topology *topology, const char *kind, const char *parameters, int hosts,
               GError **error)
{
  if (strcmp(kind, "TORUS") == 0)
    return parse_torus(topology, parameters, error);
  if (strcmp(kind, "FAT_TREE") == 0)
    return parse_fat_tree(topology, parameters, error);
  if (strcmp(kind, "DRAGONFLY") == 0)
    return parse_dragonfly(topology, parameters, error);
  *topology = (Topology){.kind = TOPOLOGY_FLAT, .levels = 1, .sizes = {hosts}};
  return *parameters == '\0' ||
         error_input(error, "these need topology=\"TORUS\", \"FAT_TREE\" or \"DRAGONFLY\"");
}

double
topology_hosts(const Topology *topology)
{
  double hosts = 1;
  for (int level = 0; level < topology->levels; level++)
    hosts *= topology->sizes[level];
  return hosts;
}

static double
fat_tree_nodes(const Topology *tree, int level)
{
  double nodes = 1;
  for (int i = 0; i < tree->levels; i++)
    nodes *= i < level ? tree->parents[i] : tree->sizes[i];
  return nodes;
}

double
fat_tree_links(const Topology *topology, int level)
{
  return fat_tree_nodes(topology, level) * topology->parents[level] * topology->cables[level];
}

static double
dragonfly_router_links(const int *sizes)
{
  const double routers = sizes[DRAGONFLY_ROUTERS], chassis = sizes[DRAGONFLY_CHASSIS];
  const double groups = sizes[DRAGONFLY_GROUPS];
  return groups * chassis * routers * (routers - 1 + chassis - 1) / 2 + groups * (groups - 1) / 2;
}

double
topology_links(const Topology *topology)
{
  double links = 0;
  switch (topology->kind) {
  case TOPOLOGY_FLAT:
  case TOPOLOGY_TORUS:
    return topology_hosts(topology) * topology->levels;
  case TOPOLOGY_DRAGONFLY:
    return topology_hosts(topology) + dragonfly_router_links(topology->sizes);
  case TOPOLOGY_FAT_TREE:
    for (int level = 0; level < topology->levels; level++)
      links += fat_tree_links(topology, level);
  }
  return links;
}

gboolean
topology_check_limits(const Topology *topology, GError **error)
{
  if (topology_hosts(topology) > PLATFORM_HOST_LIMIT)
    return error_input(error, "too many hosts: the limit is %d", PLATFORM_HOST_LIMIT);
  if (topology_links(topology) > PLATFORM_LINK_LIMIT)
    return error_input(error, "%.0f links are too many: the limit is %d", topology_links(topology),
                       PLATFORM_LINK_LIMIT);

  double pairs = 0;
  for (int level = 0; topology->kind == TOPOLOGY_FAT_TREE && level < topology->levels; level++)
    pairs += fat_tree_nodes(topology, level) * fat_tree_nodes(topology, level + 1);
  if (pairs > FAT_TREE_PAIR_LIMIT)
    return error_input(error,
                       "SimGrid would take minutes to wire this fat tree: it has %.2g pairs of "
                       "nodes on adjacent levels, and the limit is %.2g; use larger switches",
                       pairs, FAT_TREE_PAIR_LIMIT);
  return TRUE;
}

int
topology_hosts_per_switch(const Topology *topology)
{
  if (topology->kind != TOPOLOGY_FAT_TREE)
    return topology->kind == TOPOLOGY_TORUS ? 1 : topology->sizes[0];
  /* The way up follows the target alone, but the source picks among cables on the way down. */
  for (int level = 0; level < topology->levels; level++)
    if (topology->cables[level] > 1)
      return 1;
  return topology->parents[0] == 1 ? topology->sizes[0] : 1;
}

int
topology_hosts_per_group(const Topology *topology)
{
  if (topology->kind == TOPOLOGY_DRAGONFLY)
    return (int) topology_hosts(topology) / topology->sizes[DRAGONFLY_GROUPS];
  return topology->kind == TOPOLOGY_FAT_TREE ? topology->sizes[0] : 0;
}
