/* What a platform's routes add up to: its diameter, and which hosts they join. */

#include "sim/platform/loaded.h"
#include "sim/platform/simgrid.h"

/* Past about this many pairs of switches, the diameter is sought from a sample of them. */
#define SURVEYED_ROUTES 250000

static Route
route_between_hosts(Platform *platform, int source, int target)
{
  const int nics = platform->nics_per_host;
  return platform_route(platform, source * nics, target * nics);
}

/* Returns the route's length. */
static int
survey_route(Platform *platform, int source, int target, PlatformFigures *figures)
{
  if (source == target)
    return 0;

  const Route route = route_between_hosts(platform, source, target);
  figures->diameter = MAX(figures->diameter, route.length);
  if (route.is_missing && !figures->lacks_routes) {
    figures->lacks_routes = TRUE;
    figures->unrouted_source = source;
    figures->unrouted_target = target;
  }
  return route.length;
}

/* Surveys the routes from `source`, and returns the longest one's target. */
static int
find_farthest(Platform *platform, int source, const GArray *targets, PlatformFigures *figures)
{
  int farthest = source, longest = 0;
  for (guint i = 0; i < targets->len; i++) {
    const int target = g_array_index(targets, int, i);
    const int length = survey_route(platform, source, target, figures);
    if (length >= longest) {
      longest = length;
      farthest = target;
    }
  }
  return farthest;
}

/* Returns the first host of each switch. A switch's other hosts are as far from all else as its
 * first, but not from each other. */
static GArray *
survey_switches(Platform *platform, PlatformFigures *figures)
{
  const Description *description = platform->source.description;
  GArray *leaders = description != NULL ? description_switch_leaders(description)
                                        : g_array_new(FALSE, FALSE, sizeof(int));

  for (int host = 0; host < platform_hosts(platform); host++) {
    const guint leaf = description != NULL
                           ? description_host(description, host)->switch_id
                           : host / wiring_hosts_per_switch(&platform->source.shape->wiring);
    if (leaf == leaders->len)
      g_array_append_val(leaders, host);
    survey_route(platform, host, g_array_index(leaders, int, leaf), figures);
  }
  return leaders;
}

static void
survey_routes(Platform *platform, PlatformFigures *figures)
{
  const PortGraph *graph = platform->graph;

  if (graph != NULL && graph->wiring.kind == WIRING_TORUS) {
    for (int i = 0; i < graph->wiring.levels; i++)
      figures->diameter += graph->wiring.sizes[i] / 2;
    return;
  }

  g_autoptr(GArray) leaders = survey_switches(platform, figures);
  const gsize count = leaders->len;
  const gsize stride = 1 + count * count / SURVEYED_ROUTES;
  /* From one rail to another. */
  if (platform->nics_per_host > 1 && figures->hosts > 1)
    figures->diameter =
        MAX(figures->diameter, platform_route(platform, 0, platform->nics_per_host + 1).length);
  for (gsize i = 0; i < count; i += stride) {
    const int farthest = find_farthest(platform, g_array_index(leaders, int, i), leaders, figures);
    if (stride > 1)
      find_farthest(platform, farthest, leaders, figures);
  }
}

PlatformFigures
platform_figures(Platform *platform)
{
  PlatformFigures figures = {.hosts = platform_hosts(platform)};

  survey_routes(platform, &figures);
  if (!platform->has_simgrid_links) {
    figures.links = (int) platform->graph->cables;
    return figures;
  }
  for (int i = 0; i < (int) platform->links.count; i++) {
    const char *name = simgrid_link(i).name;
    figures.links += !g_str_has_suffix(name, "_DOWN") ||
                     g_hash_table_contains(platform->source.description->links, name);
  }
  return figures;
}

/* The first of the ranks' hosts on each switch that has any. */
static GArray *
leaders_in_use(const Description *description, const int *host_of_rank, int ranks)
{
  g_autofree gboolean *seen = g_new0(gboolean, description->switches);
  GArray *leaders = g_array_new(FALSE, FALSE, sizeof(int));

  for (int rank = 0; rank < ranks; rank++) {
    const int switch_id = description_host(description, host_of_rank[rank])->switch_id;
    if (!seen[switch_id])
      g_array_append_val(leaders, host_of_rank[rank]);
    seen[switch_id] = TRUE;
  }
  return leaders;
}

/* Whether a host that reaches another also reaches all that the other does, both ways. */
static gboolean
routes_are_transitive(const Element *zone)
{
  if (strcmp(element_get(zone, "routing"), "Floyd") != 0)
    return FALSE;
  for (guint i = 0; i < zone->children->len; i++) {
    const Element *child = zone->children->pdata[i];
    if (element_is(child, "zone") || g_str_has_prefix(child->tag, "bypass") ||
        strcmp(element_get(child, "symmetrical"), "NO") == 0)
      return FALSE;
  }
  return TRUE;
}

gboolean
platform_check_joined(Platform *platform, const int *host_of_rank, int ranks, GError **error)
{
  if (platform->source.description == NULL || platform->source.description->cluster != NULL)
    return TRUE;

  g_autoptr(GArray) leaders = leaders_in_use(platform->source.description, host_of_rank, ranks);
  int *hosts = (int *) leaders->data;
  guint joined = 1; /* they are moved to the front */

  /* SimGrid is slow to say that Floyd has no route, and there the first host speaks for all. */
  const guint sources = routes_are_transitive(platform->source.description->top) ? 1 : leaders->len;

  for (guint from = 0; from < MIN(joined, sources); from++) {
    for (guint to = joined; to < leaders->len; to++) {
      const int host = hosts[to];
      if (!route_between_hosts(platform, hosts[from], host).is_missing ||
          !route_between_hosts(platform, host, hosts[from]).is_missing) {
        hosts[to] = hosts[joined];
        hosts[joined++] = host;
      }
    }
  }
  if (joined < leaders->len)
    report_missing_route(platform->source.description, hosts[0], hosts[joined], error);
  return joined == leaders->len;
}

/* Where neither way has a route, the words do not depend on who sent first. */
void
platform_explain_missing_route(Platform *platform, int source, int target, GError **error)
{
  const gboolean swaps =
      target < source && route_between_hosts(platform, target, source).is_missing;
  report_missing_route(platform->source.description, swaps ? target : source,
                       swaps ? source : target, error);
}
