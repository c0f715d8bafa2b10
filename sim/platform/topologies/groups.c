#include "sim/platform/topologies/groups.h"

#include <math.h>

/* UGAL weighs each way's queues by its links between routers. */
#define MINIMAL_HOPS 3
#define DETOUR_HOPS 5
/* A queue of fewer packets than this is chance, and no reason for a detour. */
#define TOLERATED_PACKETS 4

enum {
  AT_TERMINAL,
  AT_FIRST_ROUTER,
  UNDER_WAY
};

Pair
pair_at(guint32 number, guint32 count)
{
  const guint32 from_end = pair_count(count) - 1 - number;
  const guint32 lower = count - 2 - (guint32) ((sqrt(8.0 * from_end + 1) - 1) / 2);
  return (Pair){lower, lower + 1 + number - pair_number(lower, lower + 1, count)};
}

void
groups_count(const Groups *groups, PortGraph *graph)
{
  graph->vertices = groups_vertex(groups, groups->count, 0);
  graph->cables = groups->first_global + pair_count(groups->count) * groups->cables;
}

Cable
groups_terminal_cable(const Groups *groups, guint32 cable)
{
  const guint32 leaf = cable / groups->terminals_per_leaf;
  return (Cable){cable, groups_vertex(groups, leaf / groups->leaves, leaf % groups->leaves),
                 LINK_HOST, 1};
}

/* A group deals its cables to the other groups, in their order, round its holders. While there are
 * holders enough it keeps a place for itself too, as SimGrid does. Returns a number of a holder. */
static guint32
holder_of(const Groups *groups, guint32 group, guint32 other, guint32 cable)
{
  const guint32 place = other - (groups->count > groups->holders && other > group);
  const guint32 dealt = place * groups->cables + cable;
  return dealt < groups->holders ? dealt : dealt % groups->holders;
}

static Hop
global_hop(const Groups *groups, guint32 group, guint32 other, guint32 cable)
{
  const guint32 first = pair_number(group, other, groups->count) * groups->cables;
  return (Hop){
      2 * (groups->first_global + first + cable) + (group > other),
      groups_vertex(groups, other, groups->first_holder + holder_of(groups, other, group, cable))};
}

Cable
groups_global_cable(const Groups *groups, guint32 cable)
{
  const guint32 offset = cable - groups->first_global, parallel = offset % groups->cables;
  const Pair pair = pair_at(offset / groups->cables, groups->count);
  return (Cable){global_hop(groups, pair.upper, pair.lower, parallel).to,
                 global_hop(groups, pair.lower, pair.upper, parallel).to, LINK_GLOBAL, 1};
}

char *
groups_global_name(const Groups *groups, guint32 cable)
{
  const guint32 offset = cable - groups->first_global;
  const Pair pair = pair_at(offset / groups->cables, groups->count);

  if (groups->cables == 1)
    return g_strdup_printf("global_g%u_g%u", pair.lower, pair.upper);
  return g_strdup_printf("global_g%u_g%u_c%u", pair.lower, pair.upper, offset % groups->cables);
}

/* ---- The shortest ways to another group ---- */

typedef struct {
  const Stop *stop;
  guint32 goal;
  guint32 first_held, held; /* of the cables to the goal, those at this router */
} Exits;

static Exits
exits_at(const Stop *stop, guint32 router, guint32 goal)
{
  const Groups *groups = stop->groups;
  const guint32 holder = router - groups->first_holder;
  Exits exits = {stop, goal, 0, 0};

  if (holder >= groups->holders)
    return exits;
  exits.first_held =
      (holder + groups->holders - holder_of(groups, stop->group, goal, 0)) % groups->holders;
  if (exits.first_held < groups->cables)
    exits.held = (groups->cables - exits.first_held - 1) / groups->holders + 1;
  return exits;
}

static Hop
way_by_own_cable(gconstpointer ways, guint32 way)
{
  const Exits *exits = ways;
  const Groups *groups = exits->stop->groups;
  return global_hop(groups, exits->stop->group, exits->goal,
                    exits->first_held + way * groups->holders);
}

static Hop
way_to_holder(gconstpointer ways, guint32 way)
{
  const Exits *exits = ways;
  const Groups *groups = exits->stop->groups;
  return groups->local_hop(
      exits->stop, groups->first_holder + holder_of(groups, exits->stop->group, exits->goal, way));
}

static Hop
towards_group(const Stop *stop, guint32 goal)
{
  const Groups *groups = stop->groups;

  if (groups->cables == 1) {
    const guint32 holder = groups->first_holder + holder_of(groups, stop->group, goal, 0);
    return holder == stop->router ? global_hop(groups, stop->group, goal, 0)
                                  : groups->local_hop(stop, holder);
  }
  const Exits exits = exits_at(stop, stop->router, goal);
  const guint32 holders = MIN(groups->cables, groups->holders);
  const guint32 count = exits.held > 0 ? exits.held : holders;
  const gboolean is_spine = groups->first_holder > 0 && exits.held > 0;
  const guint32 preferred =
      steering_prefer(stop->steering, stop->cursor, count, is_spine ? holders : 1);

  if (exits.held > 0)
    return steering_choose(stop->steering, count, preferred, way_by_own_cable, &exits);
  return steering_choose(stop->steering, count, preferred, way_to_holder, &exits);
}

/* ---- Detours, which a packet's first router decides on ---- */

/* The queues from the stop out of its group, by a way that starts with `hop`. A group's routers
 * tell each other of their global links' queues, as those of real dragonflies do. */
static Time
backlog_out_of_group(const Stop *stop, Hop hop, guint32 goal)
{
  const guint32 first_vertex = groups_vertex(stop->groups, stop->group, 0);
  Stop next = *stop;
  Time backlog = steering_backlog(stop->steering, hop.port);

  while (hop.port / 2 < stop->groups->first_global) {
    next.router = hop.to - first_vertex;
    hop = towards_group(&next, goal);
    backlog = MIN(backlog + steering_backlog(stop->steering, hop.port), TIME_LIMIT);
  }
  return backlog;
}

static gboolean
is_worth_detour(const Steering *steering, Time minimal, Time detour)
{
  const double packet = (double) MAX(steering->bytes, steering->full_bytes) * steering->pace;
  return ((double) minimal - TOLERATED_PACKETS * packet) * MINIMAL_HOPS >
         (double) detour * DETOUR_HOPS;
}

/* A random one of `count` things that is not `own`. */
static guint32
draw_other(Steering *steering, guint32 count, guint32 own)
{
  return (own + 1 + steering_draw(steering, count - 1)) % count;
}

/* Valiant's routing visits a random group first, and UGAL does where the queues speak for it. */
static Hop
first_hop_to_group(const Stop *stop, guint32 goal, RouteCursor *cursor)
{
  Steering *steering = stop->steering;
  const Hop minimal = towards_group(stop, goal);
  const gboolean is_adaptive = steering->routing == LINK_ROUTING_ADAPTIVE;
  const Time backlog = is_adaptive ? backlog_out_of_group(stop, minimal, goal) : 0;

  if (is_adaptive && !is_worth_detour(steering, backlog, 0))
    return minimal;
  const guint32 via = draw_other(steering, stop->groups->count, stop->group);
  if (via == goal)
    return minimal;
  const Hop detour = towards_group(stop, via);
  if (is_adaptive && !is_worth_detour(steering, backlog, backlog_out_of_group(stop, detour, via)))
    return minimal;
  cursor->detour = via + 1;
  return detour;
}

static Hop
first_hop_in_group(const Stop *stop, guint32 leaf)
{
  Steering *steering = stop->steering;
  const Groups *groups = stop->groups;
  const Hop minimal = groups->local_hop(stop, leaf);

  if (!groups->has_local_detours)
    return minimal;
  const Hop detour = groups->local_hop(stop, draw_other(steering, groups->routers, stop->router));
  return steering->routing == LINK_ROUTING_SPRAY ||
                 is_worth_detour(steering, steering_backlog(steering, minimal.port),
                                 steering_backlog(steering, detour.port))
             ? detour
             : minimal;
}

/* Each hop takes the next virtual channel. */
Hop
groups_next_hop(const PortGraph *graph, Steering *steering, RouteCursor *cursor)
{
  const Groups *groups = graph->numbering;

  if (cursor->stage == AT_TERMINAL) {
    cursor->stage = AT_FIRST_ROUTER;
    return (Hop){2 * cursor->at, groups_terminal_cable(groups, cursor->at).upper};
  }

  const guint32 router = cursor->at - groups->terminals;
  const Stop stop = {groups, steering, cursor, router / groups->routers, router % groups->routers};
  const guint32 leaf = cursor->target / groups->terminals_per_leaf, goal = leaf / groups->leaves;
  const gboolean may_detour =
      cursor->stage == AT_FIRST_ROUTER &&
      (steering->routing == LINK_ROUTING_SPRAY || steering->routing == LINK_ROUTING_ADAPTIVE);

  cursor->stage = UNDER_WAY;
  cursor->channel++;
  if (cursor->detour == stop.group + 1)
    cursor->detour = 0;
  if (cursor->detour != 0)
    return towards_group(&stop, cursor->detour - 1);
  if (stop.group != goal)
    return may_detour ? first_hop_to_group(&stop, goal, cursor) : towards_group(&stop, goal);
  if (stop.router == leaf % groups->leaves)
    return (Hop){2 * cursor->target + 1, cursor->target};
  return may_detour ? first_hop_in_group(&stop, leaf % groups->leaves)
                    : groups->local_hop(&stop, leaf % groups->leaves);
}
