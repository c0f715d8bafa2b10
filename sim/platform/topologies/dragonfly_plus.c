/* Dragonfly+. A group is a fat tree of two levels, whose spines hold the global cables. Its routers
 * are the leaves and then the spines, and its local cables go leaf by leaf. */
#include "sim/platform/topologies/groups.h"

/* From a leaf to a spine, or back. */
static Hop
across(gconstpointer at, guint32 way)
{
  const Stop *stop = at;
  const Groups *groups = stop->groups;
  const gboolean is_spine = stop->router >= groups->leaves;
  const guint32 leaf = is_spine ? way : stop->router;
  const guint32 spine = is_spine ? stop->router - groups->leaves : way;
  const guint32 local = (stop->group * groups->leaves + leaf) * groups->holders + spine;

  return (Hop){2 * (groups->terminals + local) + is_spine,
               groups_vertex(groups, stop->group, is_spine ? leaf : groups->leaves + spine)};
}

static Hop
local_hop(const Stop *stop, guint32 router)
{
  const Groups *groups = stop->groups;
  const gboolean from_spine = stop->router >= groups->leaves, to_spine = router >= groups->leaves;

  if (from_spine != to_spine)
    return across(stop, to_spine ? router - groups->leaves : router);
  const guint32 count = from_spine ? groups->leaves : groups->holders;
  return steering_choose(stop->steering, count,
                         steering_prefer(stop->steering, stop->cursor, count, 1), across, stop);
}

static gpointer
number(PortGraph *graph)
{
  const Wiring *wiring = &graph->wiring;
  const guint32 count = wiring->sizes[DRAGONFLY_GROUPS], leaves = wiring->sizes[DRAGONFLY_ROUTERS];
  const guint32 spines = wiring->parents[DRAGONFLY_ROUTERS];
  const Groups groups = {.count = count,
                         .routers = leaves + spines,
                         .terminals = graph->terminals,
                         .terminals_per_leaf = wiring->sizes[DRAGONFLY_HOSTS],
                         .leaves = leaves,
                         .first_holder = leaves,
                         .holders = spines,
                         .cables = wiring->cables[DRAGONFLY_GROUPS],
                         .first_global = graph->terminals + count * leaves * spines,
                         .local_hop = local_hop};

  groups_count(&groups, graph);
  return g_memdup2(&groups, sizeof groups);
}

static Cable
cable(const PortGraph *graph, guint32 cable)
{
  const Groups *groups = graph->numbering;

  if (cable < groups->terminals)
    return groups_terminal_cable(groups, cable);
  if (cable >= groups->first_global)
    return groups_global_cable(groups, cable);
  const guint32 local = cable - groups->terminals, leaf = local / groups->holders;
  const guint32 first = groups_vertex(groups, leaf / groups->leaves, 0);
  return (Cable){first + leaf % groups->leaves, first + groups->leaves + local % groups->holders,
                 LINK_LOCAL, 1};
}

static char *
cable_name(const PortGraph *graph, guint32 index)
{
  const Groups *groups = graph->numbering;
  const Cable ends = cable(graph, index);
  const guint32 upper = ends.upper - groups->terminals, group = upper / groups->routers;

  if (ends.link_class == LINK_GLOBAL)
    return groups_global_name(groups, index);
  if (ends.link_class == LINK_HOST)
    return g_strdup_printf("g%u_l%u_link_%u", group, upper % groups->routers, index);
  return g_strdup_printf("local_g%u_l%u_s%u", group,
                         (ends.lower - groups->terminals) % groups->routers,
                         upper % groups->routers - groups->leaves);
}

const GraphKind dragonfly_plus_topology = {number, cable, cable_name, groups_next_hop};
