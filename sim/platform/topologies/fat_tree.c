/* A fat tree, of which a star is the case of one level. A route climbs to the lowest level whose
 * subtree holds the target and then descends, so one virtual channel is enough. */
#include "sim/platform/graph.h"

/* The terminals are level 0. A level's nodes are numbered subtree by subtree. */
typedef struct {
  guint32 first_vertex;
  guint32 first_cable; /* of those to the level above, which go node by node, parent by parent */
  guint32 span;        /* terminals in a subtree */
  guint32 roots;       /* nodes at the top of a subtree */
  guint32 parents, cables;
  guint64 per_span, per_roots; /* their reciprocals */
} Level;

#define DESCENDING 0x40

/* A hop takes a chain of divisions, and multiplying is several times as fast. The quotient is exact
 * while dividend times divisor is below 2^63. */
static guint64
reciprocal(guint32 divisor)
{
  return ((guint64) 1 << 63) / divisor + 1;
}

static inline guint32
quotient(guint32 dividend, guint64 per_divisor)
{
  return (guint32) (__extension__(unsigned __int128) dividend * per_divisor >> 63);
}

static gpointer
number(PortGraph *graph)
{
  const Wiring *tree = &graph->wiring;
  Level *levels = g_new0(Level, tree->levels + 1);

  levels[0].span = levels[0].roots = 1;
  for (int i = 0; i < tree->levels; i++) {
    Level *level = &levels[i];
    const guint32 nodes = graph->terminals / level->span * level->roots;
    level->parents = tree->parents[i];
    level->cables = tree->cables[i];
    level[1] = (Level){.first_vertex = level->first_vertex + nodes,
                       .first_cable = level->first_cable + nodes * level->parents * level->cables,
                       .span = level->span * tree->sizes[i],
                       .roots = level->roots * level->parents};
  }
  for (Level *level = levels; level <= levels + tree->levels; level++) {
    level->per_span = reciprocal(level->span);
    level->per_roots = reciprocal(level->roots);
  }
  graph->vertices = levels[tree->levels].first_vertex + levels[tree->levels].roots;
  graph->cables = levels[tree->levels].first_cable;
  return levels;
}

/* The cables by which a node reaches its parents, or a parent one child. */
typedef struct {
  guint32 first_port;
  guint32 first_end, end_stride; /* the vertices at their far ends */
  guint32 cables;                /* to each of those */
} Bundle;

static inline Hop
way_in_bundle(gconstpointer ways, guint32 way)
{
  const Bundle *bundle = ways;
  const guint32 end = bundle->cables == 1 ? way : way / bundle->cables;
  return (Hop){bundle->first_port + 2 * way, bundle->first_end + end * bundle->end_stride};
}

static inline Bundle
bundle_up(const Level *level, guint32 node)
{
  const guint32 subtree = quotient(node, level->per_roots), root = node - subtree * level->roots;
  const guint32 subtree_above = quotient(subtree * level->span, level[1].per_span);
  return (Bundle){2 * (level->first_cable + node * level->parents * level->cables),
                  level[1].first_vertex + subtree_above * level[1].roots + root, level->roots,
                  level->cables};
}

static inline Bundle
bundle_down(const Level *level, guint32 node, guint32 target)
{
  const Level *below = level - 1;
  const guint32 root = node - quotient(node, level->per_roots) * level->roots;
  const guint32 parent = quotient(root, below->per_roots);
  const guint32 child = (quotient(target, below->per_span) - parent) * below->roots + root;
  const guint32 first = (child * below->parents + parent) * below->cables;
  return (Bundle){2 * (below->first_cable + first) + 1, below->first_vertex + child, 0,
                  below->cables};
}

static Cable
cable(const PortGraph *graph, guint32 cable)
{
  const Level *levels = graph->numbering;
  int i = 0;

  while (cable >= levels[i + 1].first_cable)
    i++;
  const guint32 ways = levels[i].parents * levels[i].cables;
  const guint32 offset = cable - levels[i].first_cable;
  const Bundle bundle = bundle_up(&levels[i], offset / ways);
  const LinkClass above_leaves = i == graph->wiring.levels - 1 ? LINK_GLOBAL : LINK_LOCAL;
  return (Cable){levels[i].first_vertex + offset / ways, way_in_bundle(&bundle, offset % ways).to,
                 i == 0 ? LINK_HOST : above_leaves, graph->wiring.widths[i]};
}

/* SimGrid counts its switches down from twice the hosts. */
static int
simgrid_id(const PortGraph *graph, guint32 vertex)
{
  return vertex < graph->terminals ? (int) vertex : 3 * (int) graph->terminals - 1 - (int) vertex;
}

static char *
cable_name(const PortGraph *graph, guint32 index)
{
  const Cable ends = cable(graph, index);

  if (graph->wiring.kind == WIRING_FLAT)
    return g_strdup_printf("%s_link_%u", graph->id, index);
  return g_strdup_printf("link_from_%d_%d_%u", simgrid_id(graph, ends.lower),
                         simgrid_id(graph, ends.upper), index);
}

/* The way up is a digit of the target's number (d-mod-k), or of the packet's entropy. The stage is
 * the level. */
G_NO_INLINE static Hop
climb_or_descend(const PortGraph *graph, Steering *steering, RouteCursor *cursor)
{
  const guint32 height = cursor->stage & ~DESCENDING;
  const Level *level = (const Level *) graph->numbering + height;
  const guint32 node = cursor->at - level->first_vertex;
  const guint32 key = steering_uses_entropy(steering) ? cursor->entropy : cursor->target;

  if ((cursor->stage & DESCENDING) ||
      quotient(node, level->per_roots) == quotient(cursor->target, level->per_span)) {
    const Bundle down = bundle_down(level, node, cursor->target);
    cursor->stage = (height - 1) | DESCENDING;
    if (down.cables == 1)
      return (Hop){down.first_port, down.first_end};
    /* The digit that picks among cables on the way up. A lower one has picked this switch, and is
     * the same for all its packets. */
    return steering_choose(steering, down.cables, key / level->roots % down.cables, way_in_bundle,
                           &down);
  }
  const Bundle up = bundle_up(level, node);
  const guint32 count = level->parents * level->cables,
                digit = quotient(key, level->per_roots) % count;
  cursor->stage++;
  const guint32 preferred =
      level->cables == 1 ? digit : digit % level->parents * level->cables + digit / level->parents;
  return steering_choose(steering, count, preferred, way_in_bundle, &up);
}

/* Half of all hops are over a terminal's only cable, and need little arithmetic. */
static Hop
next_hop(const PortGraph *graph, Steering *steering, RouteCursor *cursor)
{
  const Level *leaves = (const Level *) graph->numbering + 1;

  if (leaves->first_cable == leaves->first_vertex) {
    if (cursor->stage == (1 | DESCENDING))
      return (Hop){2 * cursor->target + 1, cursor->target};
    if (cursor->stage == 0) {
      cursor->stage = 1;
      return (Hop){2 * cursor->at, leaves->first_vertex + quotient(cursor->at, leaves->per_span)};
    }
  }
  return climb_or_descend(graph, steering, cursor);
}

const GraphKind fat_tree_topology = {number, cable, cable_name, next_hop};
