#include "sim/nbc_schedules/patterns/bucket.h"

#include "sim/nbc_schedules/patterns/ring.h"

static Line
ring_of_turn(const Port *port, int turn)
{
  const Line ring = port_ring(port, port_dimension(port, turn));
  return port->backwards ? line_reversed(ring) : ring;
}

/* A place has the rank's index in each ring as a digit, the first turn's being the highest. */
static int
own_place(const Port *port)
{
  int place = 0;
  for (int turn = 0; turn < port->dimensions; turn++) {
    const Line ring = ring_of_turn(port, turn);
    place = place * ring.size + ring.own;
  }
  return place;
}

static int
owner(const Port *port, int place)
{
  int position = 0;
  for (int turn = port->dimensions - 1; turn >= 0; turn--) {
    const int dimension = port_dimension(port, turn), side = port->sides[dimension];
    const int index = place % side;
    position += sched_wrap(port->backwards ? -index : index, side) * port_stride(port, dimension);
    place /= side;
  }
  return port_rank_at(port, position);
}

/* The range that a turn's ring shares, with a part for each member. */
typedef struct {
  Line ring;
  Parts parts;
  size_t *offsets;
} Turn;

static void
turn_clear(Turn *turn)
{
  g_free(turn->offsets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turn, turn_clear)

static Turn
turn_new(const Port *port, const Parts *places, int number)
{
  int span = port->size;
  for (int earlier = 0; earlier < number; earlier++)
    span /= port->sides[port_dimension(port, earlier)];
  const int first = own_place(port) / span * span;

  Turn turn = {.ring = ring_of_turn(port, number)};
  turn.offsets = g_new(size_t, turn.ring.size + 1);
  for (int member = 0; member <= turn.ring.size; member++)
    turn.offsets[member] = parts_range(places, first, span / turn.ring.size * member).length;
  turn.parts = (Parts){parts_range(places, first, span), turn.ring.size, .offsets = turn.offsets};
  return turn;
}

static StepId
reduce_scatter(Sched *sched, const Port *port, const Parts *input, Buf result, StepId after)
{
  Buf held = input->whole;
  for (int number = 0; number < port->dimensions; number++) {
    g_auto(Turn) turn = turn_new(port, input, number);
    turn.parts.whole = held;
    held = parts_one(&turn.parts, turn.ring.own);
    if (number == port->dimensions - 1)
      held = result;
    else if (number == 0)
      held = sched_scratch(sched, held.length);
    after = ring_reduce_scatter(sched, &turn.ring, &turn.parts, held, after);
  }
  return after;
}

static StepId
allgather(Sched *sched, const Port *port, const Parts *vector, StepId after)
{
  for (int number = port->dimensions - 1; number >= 0; number--) {
    g_auto(Turn) turn = turn_new(port, vector, number);
    after = ring_allgather(sched, &turn.ring, &turn.parts, after);
  }
  return after;
}

const PortScheme bucket_scheme = {own_place, owner, reduce_scatter, allgather};
