/* Routes, figures, link classes and layouts, against closed forms and against SimGrid itself. */

#include "sim/platform/simgrid.h"
#include "tests/unit/platform/platform_support.h"

#include <stdlib.h>

typedef struct Network Network;
struct Network {
  const char *platform;
  int (*hops)(const Network *network, int source, int target); /* NULL if there is no closed form */
  int sizes[4];
  struct {
    int hosts, links, diameter;
  } figures;
  int groups;
};

static int
torus_hops(const Network *torus, int source, int target)
{
  int hops = 0;
  for (const int *side = torus->sizes; *side != 0; source /= *side, target /= *side, side++) {
    const int apart = abs(source % *side - target % *side);
    hops += MIN(apart, *side - apart);
  }
  return hops;
}

/* Up to the lowest level whose subtree holds both, and down again. */
static int
tree_hops(const Network *tree, int source, int target)
{
  int hops = 0;
  for (const int *size = tree->sizes; source != target; source /= *size, target /= *size, size++)
    hops += 2;
  return hops;
}

/* The router of `group` that has the link to `other`. */
static int
gateway(const Network *dragonfly, int group, int other)
{
  const int routers = dragonfly->sizes[1], groups = dragonfly->sizes[2];
  return groups <= routers ? other : (other - (other > group)) % routers;
}

static int
dragonfly_hops(const Network *dragonfly, int source, int target)
{
  const int hosts = dragonfly->sizes[0], routers = dragonfly->sizes[1];
  const int from = source / hosts, to = target / hosts;
  if (from / routers == to / routers)
    return 2 + (from != to);
  return 3 + (from % routers != gateway(dragonfly, from / routers, to / routers)) +
         (to % routers != gateway(dragonfly, to / routers, from / routers));
}

#define TOPOLOGY(kind, parameters, radical, more)                                                  \
  PLATFORM(CLUSTER("n", COSTS "topology='" kind "' topo_parameters='" parameters                   \
                              "' radical='" radical "' " more))

/* clang-format off */
/* Host a1 is its cluster's gateway, so its routes out of the cluster skip its own link. */
static const char two_clusters[] = ZONE("Full",
  CLUSTER("a", COSTS "radical='0-3' bb_bw='4GBps'") CLUSTER("b", COSTS "radical='0-2' router_id='r'")
  "<link id='wan' bandwidth='1GBps'/>"
  "<zoneRoute src='a' dst='b' gw_src='a1' gw_dst='r'><link_ctn id='wan'/></zoneRoute>");

static const Network networks[] = {
  {"star:1", tree_hops, {1}, {1, 1, 0}, 0},
  {"star:8", tree_hops, {8}, {8, 8, 2}, 0},
  {"torus:1x1", torus_hops, {1}, {1, 1, 0}, 0},
  {"torus:7", torus_hops, {7}, {7, 7, 3}, 0},
  {"torus:2x1x2x1", torus_hops, {2, 2}, {4, 8, 2}, 0},
  {"Torus:6X5x2", torus_hops, {6, 5, 2}, {60, 180, 6}, 0},
  {"torus.xml", torus_hops, {4, 4, 4}, {64, 192, 6}, 0},
  {"fattree:5", tree_hops, {5}, {5, 5, 2}, 0},
  {"fattree:1x4", tree_hops, {1, 4}, {4, 8, 4}, 4},
  {"fattree:4x3x2", tree_hops, {4, 3, 2}, {24, 72, 6}, 6},
  {"fattree.xml", tree_hops, {8, 4}, {32, 64, 4}, 4},
  {"fattree-tapered.xml", tree_hops, {8, 4}, {32, 40, 4}, 4},
  {"dragonfly:2x4x3", dragonfly_hops, {2, 4, 3}, {24, 24 + 18 + 3, 5}, 3},
  {"dragonfly:2x3x10", dragonfly_hops, {2, 3, 10}, {60, 60 + 30 + 45, 5}, 10},
  {"dragonfly:3x4x4", dragonfly_hops, {3, 4, 4}, {48, 48 + 24 + 6, 5}, 4},
  {"dragonfly:2x3x1", dragonfly_hops, {2, 3, 1}, {6, 9, 3}, 0},
  {"dragonfly:1x1x3", dragonfly_hops, {1, 1, 3}, {3, 6, 3}, 3},
  {"dragonfly.xml", dragonfly_hops, {4, 4, 4}, {64, 64 + 24 + 6, 5}, 4},
  {TOPOLOGY("FAT_TREE", "2;4,4;1,2;1,2", "0-15", ""), tree_hops, {4, 4}, {16, 32, 4}, 4},
  {TOPOLOGY("FAT_TREE", "2;4,2;2,2;1,1", "0-7", ""), tree_hops, {4, 2}, {8, 24, 4}, 2},
  {TOPOLOGY("DRAGONFLY", "2,1;2,1;3,1;2", "0-23", ""), NULL, {0}, {24, 24 + 12 + 6 + 1, 7}, 2},
  {TOPOLOGY("TORUS", "4,2", "4-7,0-3", ""), NULL, {0}, {8, 16, 3}, 0},
  {TOPOLOGY("TORUS", "4,3", "0-11", "sharing_policy='SHARED'"), torus_hops, {4, 3}, {12, 24, 3}, 0},
  {TOPOLOGY("FAT_TREE", "3;2,3,2;2,3,2;1,1,1", "0-11", ""), tree_hops, {2, 3, 2}, {12, 24 + 36 + 24, 6}, 6},
  {TOPOLOGY("TORUS", "4", "0-3", "limiter_link='1GBps'"), NULL, {0}, {4, 8, 5}, 0},
  {TOPOLOGY("FLAT", "", "0-3", "limiter_link='1GBps'"), NULL, {0}, {4, 8, 4}, 0},
  {two_clusters, NULL, {0}, {7, 9, 5}, 2},
};
/* clang-format on */

/* Of a shape, SimGrid loads the file that is written for it. */
static Platform *
load_beside_simgrid(const char *name)
{
  g_autoptr(PlatformSource) source = open_platform(name, NULL);
  Settings settings;

  settings_init(&settings);
  if (platform_source_is_shape(source)) {
    g_autofree char *xml = platform_source_xml(source, &settings, NULL);
    load_platform(xml, "");
  }
  return load_platform(name, "");
}

static void
check_route(const Network *network, Platform *platform, int source, int target)
{
  g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(guint32));
  simgrid_route(source, target, expected);
  const Route route = platform_route(platform, source, target);

  ASSERT_INT(route.length, expected->len);
  for (int i = 0; i < MIN(route.length, (int) expected->len); i++) {
    g_autofree char *name = platform_link_name(platform, route.links[i]);
    CU_ASSERT_STRING_EQUAL(name, simgrid_link(g_array_index(expected, guint32, i)).name);
  }
  ASSERT_INT(route.extra_latency, 0);
  if (network->hops != NULL)
    ASSERT_INT(route.length, network->hops(network, source, target));
}

static void
check_network(gconstpointer data)
{
  const Network *network = data;
  Platform *platform = load_beside_simgrid(network->platform);
  const int hosts = platform_hosts(platform);
  const int *groups = platform_layout(platform).group_of_host;

  for (int source = 0; source < hosts; source++)
    for (int step = 1; step < hosts; step++)
      check_route(network, platform, source, (source + step) % hosts);

  const PlatformFigures figures = platform_figures(platform);
  ASSERT_INT(figures.hosts, network->figures.hosts);
  ASSERT_INT(figures.links, network->figures.links);
  ASSERT_INT(figures.diameter, network->figures.diameter);
  ASSERT_INT(groups != NULL ? groups[hosts - 1] + 1 : 0, network->groups);
}

static void
every_route_is_simgrids_and_has_its_closed_form(void)
{
  EACH_IN_CHILD(check_network, networks);
}

/* More pairs of switch and target than the cache has slots. */
static void
check_collisions(gconstpointer data)
{
  const Network *network = data;
  Platform *platform = load_beside_simgrid(network->platform);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < 20000; i++) {
    const int source = g_rand_int_range(random, 0, 1024);
    check_route(network, platform, source, (source + g_rand_int_range(random, 1, 1024)) % 1024);
  }
}

static void
routes_stay_right_when_the_cache_is_too_small(void)
{
  scratch_folder();
  in_child(check_collisions,
           &(Network){.platform = TOPOLOGY("FLAT", "", "0-1023", "limiter_link='1GBps'")});
}

typedef struct {
  const char *platform;
  int source, target;
  const char *classes; /* along the route: Host, Local, Global */
} Crossing;

static void
check_classes(gconstpointer data)
{
  const Crossing *crossing = data;
  Platform *platform = load_platform(crossing->platform, "");
  const Route route = platform_route(platform, crossing->source, crossing->target);
  const LinkTable *links = platform_links(platform);

  ASSERT_INT(route.length, strlen(crossing->classes));
  for (int i = 0; i < route.length; i++)
    ASSERT_INT("HLG"[link_table_get(links, route.links[i])->link_class], crossing -> classes[i]);
}

static void
links_have_their_classes(void)
{
  static const Crossing crossings[] = {
      {"star:4", 0, 3, "HH"},
      {"torus:4x4", 0, 5, "HH"},
      {"fattree.xml", 0, 31, "HGGH"},
      {"fattree:2x2x2", 0, 7, "HLGGLH"},
      {"dragonfly.xml", 0, 63, "HLGLH"},
      {"dragonfly:1x2x5", 0, 9, "HLGLH"},
      {"dragonfly+:2x3x4", 0, 2, "HLLH"},
      {"dragonfly+:2x3x4", 0, 23, "HLGLH"},
      {two_clusters, 0, 6, "HLHHH"},
  };
  EACH_IN_CHILD(check_classes, crossings);
}

static void
check_torus_layout(gconstpointer data)
{
  const Layout layout = platform_layout(load_platform(*(const char *const *) data, ""));
  ASSERT_INT(layout.dimensions, 2);
  ASSERT_INT(layout.sides[0], 3);
  ASSERT_INT(layout.sides[1], 4);
}

static void
a_torus_has_its_sides_in_the_layout(void)
{
  static const char *const tori[] = {
      "torus:3x1x4",
      ZONE("Full", CLUSTER("n", COSTS "topology='TORUS' topo_parameters='3,4' radical='1-12'"))};
  EACH_IN_CHILD(check_torus_layout, tori);
}

static void
check_taper(gconstpointer data)
{
  const double taper = *(const double *) data;
  g_autofree char *settings = g_strdup_printf("link.bandwidth=1GB/s link.taper=%g", taper);
  const LinkTable *links = platform_links(load_platform("fattree:8x2x2", settings));
  double total[LINK_CLASS_COUNT] = {0};

  for (guint32 i = 0; i < links->count; i++)
    total[link_table_get(links, i)->link_class] += link_table_get(links, i)->bandwidth;
  ASSERT_NEAR(total[LINK_HOST], 2 * 32e9, 1);
  ASSERT_NEAR(total[LINK_LOCAL], 2 * 32e9 / taper, 1);
  ASSERT_NEAR(total[LINK_GLOBAL], 2 * 32e9 / taper / taper, 1);
}

static void
each_level_has_the_bandwidth_below_it_over_the_taper(void)
{
  static const double tapers[] = {1, 2, 3, 16};
  EACH_IN_CHILD(check_taper, tapers);
}

TEST_MAIN(TEST(every_route_is_simgrids_and_has_its_closed_form),
          TEST(routes_stay_right_when_the_cache_is_too_small), TEST(links_have_their_classes),
          TEST(a_torus_has_its_sides_in_the_layout),
          TEST(each_level_has_the_bandwidth_below_it_over_the_taper))
