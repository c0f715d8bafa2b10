/* The port graphs under every routing policy: what must hold of any route. */

#include "sim/platform/router.h"
#include "tests/unit/platform/platform_support.h"

#define CHASSIS                                                                                    \
  PLATFORM(                                                                                        \
      CLUSTER("n", COSTS "topology='DRAGONFLY' topo_parameters='3,2;2,1;3,1;2' radical='0-35'"))
#define CABLES                                                                                     \
  PLATFORM(CLUSTER("n", COSTS "topology='FAT_TREE' topo_parameters='2;3,3;2,2;2,3' "               \
                              "radical='0-8'"))

typedef struct {
  const char *platform, *settings;
  int most_minimal; /* links on a route of static or ecmp */
  int most;         /* under any policy */
} Case;

static const Case platforms[] = {
    {"star:5", "node.nics=3", 2, 2},
    {"torus:4x3x2", "node.nics=2", 4, 4},
    {"fattree:3x2x3", "link.taper=2", 6, 6},
    {"fattree:2x3", "node.nics=2 node.rails=rail-optimised", 4, 4},
    {"dragonfly:2x3x7", "link.global_cables=1", 5, 7},
    {"dragonfly:1x4x3", "link.global_cables=6", 4, 6},
    {"dragonfly+:2x3x4", "node.nics=2 node.rails=rail-optimised", 5, 6},
    {"dragonfly+:1x4x5", "link.global_cables=1", 5, 8},
    {CABLES, "node.nics=1", 4, 4},
    {CHASSIS, "node.nics=1", 7, 10},
};

static Time
random_backlog(gpointer random, G_GNUC_UNUSED guint32 link)
{
  return g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, 100) * TIME_US;
}

static Router *
new_router(Platform *platform, int routing, GRand *random, GError **error)
{
  Settings settings;

  settings_init(&settings);
  settings.link_routing = routing;
  return router_new(&(RouterConfig){.platform = platform,
                                    .settings = &settings,
                                    .model_name = "this",
                                    .backlog = random != NULL ? random_backlog : NULL,
                                    .model = random},
                    error);
}

/* Returns the route's length, after checking that each port starts where the last one ended. */
static int
walk(Router *router, int source, int target)
{
  const PortGraph *graph = router->graph;
  RouteCursor cursor = router_start(router, source, target, target);
  int length = 0;

  for (; !cursor_has_arrived(&cursor) && length < 100; length++) {
    const RouteCursor before = cursor;
    const Hop hop = graph->kind->next_hop(graph, &router->steering, &cursor);
    const Cable cable = graph->kind->cable(graph, hop.port / 2);
    CU_ASSERT(hop.port < 2 * graph->cables && hop.to < graph->vertices);
    ASSERT_INT(before.at, hop.port % 2 == 0 ? cable.lower : cable.upper);
    ASSERT_INT(hop.to, hop.port % 2 == 0 ? cable.upper : cable.lower);
    CU_ASSERT(cursor.channel >= before.channel);
    cursor.at = hop.to;
  }
  return length;
}

static void
check_case(gconstpointer data)
{
  const Case *tried = data;
  Platform *platform = load_platform(tried->platform, tried->settings);
  const int per_host = platform_nics_per_host(platform), nics = platform_hosts(platform) * per_host;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int routing = LINK_ROUTING_STATIC; routing <= LINK_ROUTING_ADAPTIVE; routing++) {
    Router *router = new_router(platform, routing, random, NULL);
    int longest = 0;
    for (int pair = 0; router->graph != NULL && pair < 3 * nics * nics; pair++) {
      const int source = pair / nics % nics, target = pair % nics;
      const int length = source / per_host != target / per_host ? walk(router, source, target) : 0;
      longest = MAX(longest, length);
    }
    CU_ASSERT(longest <= (routing <= LINK_ROUTING_ECMP ? tried->most_minimal : tried->most));
    CU_ASSERT(routing == LINK_ROUTING_STATIC || longest >= tried->most_minimal);
    router_free(router);
  }
}

static void
every_route_is_a_short_path_of_the_graph(void)
{
  EACH_IN_CHILD(check_case, platforms);
}

static void
dragonfly_plus_has_a_cable_from_each_spine_to_each_group(void)
{
  const PlatformFigures figures = platform_figures(load_platform("dragonfly+:10x18x20", ""));

  ASSERT_INT(figures.hosts, 3600);
  ASSERT_INT(figures.links, 3600 + 20 * 18 * 18 + 20 * 19 / 2 * 18);
  ASSERT_INT(figures.diameter, 5);
}

static void
global_links_have_their_number_and_latency(void)
{
  Platform *platform =
      load_platform("dragonfly:2x4x3", "link.global_cables=2 link.global_latency=1us");
  const LinkTable *links = platform_links(platform);
  int global = 0;

  for (guint32 i = 0; i < links->count; i++) {
    const Link *link = link_table_get(links, i);
    global += link->link_class == LINK_GLOBAL;
    ASSERT_INT(link->latency, link->link_class == LINK_GLOBAL ? TIME_US : 125 * TIME_NS);
  }
  ASSERT_INT(global, 2 * 2 * 3);
}

static void
rails_join_the_same_nic_of_neighbouring_hosts(void)
{
  Platform *same = load_platform("fattree:4x2", "node.nics=2");
  Platform *rails = load_platform("fattree:4x2", "node.nics=2 node.rails=rail-optimised");

  for (int nic = 2; nic < 16; nic++) {
    ASSERT_INT(platform_route(same, 1, nic).length, nic < 8 ? 2 : 4);
    ASSERT_INT(platform_route(rails, 1, nic).length, nic < 8 && nic % 2 == 1 ? 2 : 4);
  }
  /* Either way the tree keeps its full bisection. */
  ASSERT_INT(platform_figures(same).links, 2 * 16);
  ASSERT_INT(platform_figures(rails).links, 2 * 16);
}

static void
check_refusals(G_GNUC_UNUSED gconstpointer data)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GError) of_file = NULL;
  g_autoptr(GError) of_model = NULL;
  g_autoptr(GError) of_rails = NULL;
  Platform *file = load_platform(
      ZONE("Full", HOST("a") HOST("b") "<link id='l' bandwidth='1GBps'/>" ROUTE("a", "b", "l")),
      "");

  CU_ASSERT_PTR_NULL(new_router(file, LINK_ROUTING_ADAPTIVE, random, &of_file));
  ASSERT_CONTAINS(of_file->message, "link.routing=adaptive needs a shape");
  CU_ASSERT_PTR_NULL(new_router(load_platform("torus:4", ""), LINK_ROUTING_SPRAY, NULL, &of_model));
  ASSERT_CONTAINS(of_model->message, "needs --network fifo or packet");
  CU_ASSERT_PTR_NULL(try_platform("torus:4", "node.nics=2 node.rails=rail-optimised", &of_rails));
  ASSERT_CONTAINS(of_rails->message, "needs leaves below spines");
}

static void
what_a_platform_cannot_have_is_refused(void)
{
  scratch_folder();
  in_child(check_refusals, NULL);
}

static void
a_million_hosts_have_routes(void)
{
  Platform *platform = load_platform("torus:128x128x64", "");

  ASSERT_INT(platform_route(platform, 0, 64 + 128 * (64 + 128 * 32)).length, 160);
  CU_ASSERT_PTR_NULL(platform_links(platform)->kind_of);
  CU_ASSERT_STRING_EQUAL(platform_host_name(platform, 1048575), "node-1048575");
}

TEST_MAIN(TEST(every_route_is_a_short_path_of_the_graph),
          TEST(dragonfly_plus_has_a_cable_from_each_spine_to_each_group),
          TEST(global_links_have_their_number_and_latency),
          TEST(rails_join_the_same_nic_of_neighbouring_hosts),
          TEST(what_a_platform_cannot_have_is_refused), TEST(a_million_hosts_have_routes))
