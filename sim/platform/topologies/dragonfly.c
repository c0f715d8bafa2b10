/* A dragonfly. A group is a grid of routers, as on a Cray XC: a green cable joins each two in a
 * chassis, and a black one each two at the same place in their chassis. A shape has one chassis. */
#include "sim/platform/topologies/groups.h"

typedef struct {
  Groups groups;
  guint32 chassis, blades; /* in a group, and routers in a chassis */
  guint32 first_black;     /* the green cables follow the terminals' */
} Dragonfly;

static Hop
local_hop(const Stop *stop, guint32 router)
{
  const Dragonfly *dragonfly = (const Dragonfly *) stop->groups;
  const guint32 blades = dragonfly->blades;
  const gboolean is_grid = dragonfly->chassis > 1;
  const guint32 chassis = is_grid ? stop->router / blades : 0,
                blade = stop->router - chassis * blades;
  const guint32 other = is_grid ? router % blades : router;

  if (other != blade) {
    const guint32 green = (stop->group * dragonfly->chassis + chassis) * pair_count(blades) +
                          pair_number(blade, other, blades);
    return (Hop){2 * (stop->groups->terminals + green) + (blade > other),
                 groups_vertex(stop->groups, stop->group, chassis * blades + other)};
  }
  const guint32 pair = stop->group * pair_count(dragonfly->chassis) +
                       pair_number(chassis, router / blades, dragonfly->chassis);
  return (Hop){2 * (dragonfly->first_black + pair * blades + blade) + (stop->router > router),
               groups_vertex(stop->groups, stop->group, router)};
}

static gpointer
number(PortGraph *graph)
{
  const int *sizes = graph->wiring.sizes;
  const guint32 count = sizes[DRAGONFLY_GROUPS], chassis = sizes[DRAGONFLY_CHASSIS];
  const guint32 blades = sizes[DRAGONFLY_ROUTERS];
  const guint32 first_black = graph->terminals + count * chassis * pair_count(blades);
  const Groups groups = {.count = count,
                         .routers = chassis * blades,
                         .terminals = graph->terminals,
                         .terminals_per_leaf = sizes[DRAGONFLY_HOSTS],
                         .leaves = chassis * blades,
                         .holders = blades,
                         .cables = graph->wiring.cables[DRAGONFLY_GROUPS],
                         .first_global = first_black + count * pair_count(chassis) * blades,
                         .local_hop = local_hop,
                         .has_local_detours = TRUE};

  groups_count(&groups, graph);
  return g_memdup2(&(Dragonfly){groups, chassis, blades, first_black}, sizeof(Dragonfly));
}

static Cable
cable(const PortGraph *graph, guint32 cable)
{
  const Dragonfly *dragonfly = graph->numbering;
  const Groups *groups = &dragonfly->groups;
  const guint32 blades = dragonfly->blades;

  if (cable < groups->terminals)
    return groups_terminal_cable(groups, cable);
  if (cable < dragonfly->first_black) {
    const guint32 green = cable - groups->terminals;
    const guint32 first = groups->terminals + green / pair_count(blades) * blades;
    const Pair pair = pair_at(green % pair_count(blades), blades);
    return (Cable){first + pair.lower, first + pair.upper, LINK_LOCAL,
                   graph->wiring.widths[DRAGONFLY_ROUTERS]};
  }
  if (cable < groups->first_global) {
    const guint32 black = cable - dragonfly->first_black, pairs = pair_count(dragonfly->chassis);
    const guint32 first = groups_vertex(groups, black / blades / pairs, black % blades);
    const Pair pair = pair_at(black / blades % pairs, dragonfly->chassis);
    return (Cable){first + pair.lower * blades, first + pair.upper * blades, LINK_LOCAL,
                   graph->wiring.widths[DRAGONFLY_CHASSIS]};
  }
  Cable global = groups_global_cable(groups, cable);
  global.width = graph->wiring.widths[DRAGONFLY_GROUPS];
  return global;
}

/* SimGrid's cluster has no more groups than routers. A larger shape has these names in the file
 * that is written for it. */
static char *
name_among_many_groups(const Groups *groups, guint32 index, Cable ends)
{
  const guint32 upper = ends.upper - groups->terminals;
  const guint32 group = upper / groups->routers, router = upper % groups->routers;

  if (ends.link_class == LINK_HOST)
    return g_strdup_printf("g%u_r%u_link_%u", group, router, index);
  return g_strdup_printf("local_g%u_r%u_r%u", group,
                         (ends.lower - groups->terminals) % groups->routers, router);
}

static char *
cable_name(const PortGraph *graph, guint32 index)
{
  const Dragonfly *dragonfly = graph->numbering;
  const Groups *groups = &dragonfly->groups;
  const Cable ends = cable(graph, index);
  const guint32 a = ends.lower - groups->terminals, b = ends.upper - groups->terminals;
  const guint32 blades = dragonfly->blades, routers = groups->routers;

  if (ends.link_class == LINK_GLOBAL && (groups->count > blades || groups->cables > 1))
    return groups_global_name(groups, index);
  if (groups->count > blades)
    return name_among_many_groups(groups, index, ends);
  if (index < groups->terminals)
    return g_strdup_printf("local_link_from_router_%u_to_node_%u_%u", b,
                           index % groups->terminals_per_leaf, index);
  if (index < dragonfly->first_black)
    return g_strdup_printf("green_link_in_chassis_%u_between_routers_%u_and_%u_%u",
                           a % routers / blades, a % blades, b % blades, index);
  if (index < groups->first_global)
    return g_strdup_printf("black_link_in_group_%u_between_chassis_%u_and_%u_blade_%u_%u",
                           a / routers, a % routers / blades, b % routers / blades, a % blades,
                           index);
  return g_strdup_printf("blue_link_between_group_%u_and_%u_routers_%u_and_%u_%u", a / routers,
                         b / routers, a, b, index);
}

const GraphKind dragonfly_topology = {number, cable, cable_name, groups_next_hop};
