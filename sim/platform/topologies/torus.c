/* A torus. Each host is its own switch, and has a cable to the next host in each dimension. */
#include "sim/platform/graph.h"

typedef struct {
  guint32 strides[WIRING_MAX_LEVELS];
} Torus;

static gpointer
number(PortGraph *graph)
{
  Torus *torus = g_new0(Torus, 1);

  for (int i = 0; i < graph->wiring.levels; i++)
    torus->strides[i] = i == 0 ? 1 : torus->strides[i - 1] * graph->wiring.sizes[i - 1];
  graph->vertices = graph->terminals;
  graph->cables = graph->terminals * graph->wiring.levels;
  return torus;
}

/* A vertex and a target, in one dimension. */
typedef struct {
  guint32 dimension, side, stride, from, to;
} Ring;

static inline Ring
ring_of(const PortGraph *graph, guint32 dimension, guint32 vertex, guint32 target)
{
  const guint32 side = graph->wiring.sizes[dimension];
  const guint32 stride = ((const Torus *) graph->numbering)->strides[dimension];
  return (Ring){dimension, side, stride, vertex / stride % side, target / stride % side};
}

static inline gboolean
wraps(const Ring *ring, gboolean up)
{
  return ring->from == (up ? ring->side - 1 : 0);
}

static inline Hop
step(const PortGraph *graph, const Ring *ring, guint32 vertex, gboolean up)
{
  const guint32 stride = wraps(ring, up) ? (1 - ring->side) * ring->stride : ring->stride;
  const guint32 to = up ? vertex + stride : vertex - stride;
  return (Hop){2 * ((up ? vertex : to) * graph->wiring.levels + ring->dimension) + !up, to};
}

static Cable
cable(const PortGraph *graph, guint32 cable)
{
  const guint32 vertex = cable / graph->wiring.levels;
  const Ring ring = ring_of(graph, cable % graph->wiring.levels, vertex, vertex);
  return (Cable){vertex, step(graph, &ring, vertex, TRUE).to, LINK_HOST, 1};
}

static char *
cable_name(const PortGraph *graph, guint32 index)
{
  const Cable ends = cable(graph, index);
  return g_strdup_printf("%s_link_from_%u_to_%u", graph->id, ends.lower, ends.upper);
}

static inline guint32
steps_up(const Ring *ring)
{
  return ring->to > ring->from ? ring->to - ring->from : ring->to + ring->side - ring->from;
}

/* The shorter way round. SimGrid breaks a tie upwards, except from the middle of the ring. */
static inline gboolean
goes_up(const Ring *ring, const Steering *steering)
{
  if (2 * steps_up(ring) != ring->side)
    return 2 * steps_up(ring) < ring->side;
  return steering->splits_ties ? ring->from % 2 == 0 : ring->to != 0;
}

/* The stage is the dimension of the last hop. Packets could wait for each other in a circle only
 * round a ring or by a turn to a lower dimension, so each of those takes the next channel. */
G_NO_INLINE static Hop
in_dimension_order(const PortGraph *graph, const Steering *steering, RouteCursor *cursor)
{
  Ring ring = ring_of(graph, cursor->stage, cursor->at, cursor->target);

  while (ring.from == ring.to)
    ring = ring_of(graph, ++cursor->stage, cursor->at, cursor->target);
  const gboolean up = goes_up(&ring, steering);
  const guint32 last = ring.side - 1;
  const guint32 next = wraps(&ring, up) ? last - ring.from : (up ? ring.from + 1 : ring.from - 1);
  const guint32 turn = up ? (ring.to >= next ? ring.to : last) : (ring.to <= next ? ring.to : 0);
  cursor->straight = (gint32) (turn - next);
  cursor->channel += wraps(&ring, up);
  return step(graph, &ring, cursor->at, up);
}

static Hop
listed_way(gconstpointer ways, guint32 way)
{
  return ((const Hop *) ways)[way];
}

G_NO_INLINE static Hop
by_any_shortest_way(const PortGraph *graph, Steering *steering, RouteCursor *cursor)
{
  Hop ways[2 * WIRING_MAX_LEVELS] = {{0}};
  guint32 count = 0;

  for (int dimension = 0; dimension < graph->wiring.levels; dimension++) {
    const Ring ring = ring_of(graph, dimension, cursor->at, cursor->target);
    if (ring.from == ring.to)
      continue;
    const gboolean up = goes_up(&ring, steering);
    ways[count++] = step(graph, &ring, cursor->at, up);
    if (2 * steps_up(&ring) == ring.side)
      ways[count++] = step(graph, &ring, cursor->at, !up);
  }

  const guint32 preferred = count > 1 && steering_uses_entropy(steering)
                                ? steering_prefer(steering, cursor, count, 1)
                                : 0;
  const Hop hop = steering_choose(steering, count, preferred, listed_way, ways);
  const guint32 dimension = hop.port / 2 % graph->wiring.levels;
  const gboolean wrapped = (hop.port % 2 == 0) != (hop.to > cursor->at);
  if (wrapped || dimension < cursor->stage)
    cursor->channel = MIN(cursor->channel + 1, LAST_CHANNEL);
  cursor->stage = dimension;
  return hop;
}

static Hop
next_hop(const PortGraph *graph, Steering *steering, RouteCursor *cursor)
{
  if (steering->routing != LINK_ROUTING_STATIC)
    return by_any_shortest_way(graph, steering, cursor);
  if (cursor->straight == 0)
    return in_dimension_order(graph, steering, cursor);

  const guint32 dimension = cursor->stage, dimensions = graph->wiring.levels;
  const guint32 stride = ((const Torus *) graph->numbering)->strides[dimension];
  if (cursor->straight > 0) {
    cursor->straight--;
    return (Hop){2 * (cursor->at * dimensions + dimension), cursor->at + stride};
  }
  cursor->straight++;
  return (Hop){2 * ((cursor->at - stride) * dimensions + dimension) + 1, cursor->at - stride};
}

const GraphKind torus_topology = {number, cable, cable_name, next_hop};
