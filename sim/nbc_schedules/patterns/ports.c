#include "sim/nbc_schedules/patterns/ports.h"

static gboolean
on_torus(const CollArgs *args)
{
  return args->topology != NULL && args->topology->dimensions > 0;
}

int
port_count(const CollArgs *args, PortUse use)
{
  if (use == ONE_PORT || !on_torus(args))
    return 1;
  return (int) CLAMP(args->bytes / args->element, 1, 2 * (gsize) args->topology->dimensions);
}

Port
port_new(const CollArgs *args, int index)
{
  Port port = {args->size, args->rank, 1, {args->size}, .position = args->rank};
  if (on_torus(args)) {
    const CollTopology *torus = args->topology;
    port.dimensions = torus->dimensions;
    for (int dimension = 0; dimension < torus->dimensions; dimension++)
      port.sides[dimension] = torus->sides[dimension];
    port.position = torus->position_of_rank[args->rank];
    port.rank_at = torus->rank_at_position;
  }
  port.first_dimension = index % port.dimensions;
  port.backwards = index >= port.dimensions;
  return port;
}

int
port_dimension(const Port *port, int turn)
{
  return (port->first_dimension + turn) % port->dimensions;
}

int
port_stride(const Port *port, int dimension)
{
  int stride = 1;
  for (int below = 0; below < dimension; below++)
    stride *= port->sides[below];
  return stride;
}

int
port_rank_at(const Port *port, int position)
{
  return port->rank_at != NULL ? port->rank_at[position] : position;
}

Line
port_ring(const Port *port, int dimension)
{
  const int stride = port_stride(port, dimension);
  const int own = port->position / stride % port->sides[dimension];
  return (Line){.size = port->sides[dimension],
                .own = own,
                .first = port->position - own * stride,
                .stride = stride,
                .direction = 1,
                .rank_at = port->rank_at};
}

StepId
ports_allreduce(Sched *sched, const CollArgs *args, const PortScheme *scheme, PortUse use,
                int places, Buf input, StepId after)
{
  const int ports = port_count(args, use);
  const StepId mark = sched_mark(sched);
  for (int index = 0; index < ports; index++) {
    const Port port = port_new(args, index);
    const Parts in = parts_even(sched_part(args, input, index, ports), places, args->element);
    const Parts out = parts_in(in, sched_part(args, sched_output(args), index, ports));
    const Buf own = parts_one(&out, scheme->own_place(&port));
    scheme->allgather(sched, &port, &out, scheme->reduce_scatter(sched, &port, &in, own, after));
  }
  return sched_end_round(sched, mark, after);
}

/* A port's share of every block, in the order of the places. */
typedef struct {
  Port port;
  const PortScheme *scheme;
  gsize block;
  Buf share; /* of block 0 */
} PortShare;

static PortShare
port_share(const CollArgs *args, const PortScheme *scheme, int index, int ports)
{
  const Buf block = {SLOT_NONE, 0, args->bytes};
  return (PortShare){port_new(args, index), scheme, args->bytes,
                     sched_part(args, block, index, ports)};
}

static gsize
share_offset(gconstpointer context, gsize place)
{
  const PortShare *share = context;
  return (gsize) share->scheme->owner(&share->port, (int) place) * share->block +
         share->share.offset;
}

static Pieces
share_pieces(const PortShare *share)
{
  return (Pieces){share->share.length, share_offset, share, sizeof *share};
}

static Parts
share_scratch(Sched *sched, const PortShare *share)
{
  const int places = share->port.size;
  return parts_even(sched_scratch(sched, places * share->share.length), places, 1);
}

void
ports_reduce_scatter(Sched *sched, const CollArgs *args, const PortScheme *scheme, PortUse use)
{
  const int ports = port_count(args, use);
  for (int index = 0; index < ports; index++) {
    const PortShare share = port_share(args, scheme, index, ports);
    const Pieces pieces = share_pieces(&share);
    const Parts placed = share_scratch(sched, &share);
    const StepId packed = sched_pack(sched, sched_input(args), placed.whole, &pieces, STEP_NONE);
    scheme->reduce_scatter(sched, &share.port, &placed,
                           sched_part(args, sched_output(args), index, ports), packed);
  }
}

void
ports_allgather(Sched *sched, const CollArgs *args, const PortScheme *scheme, PortUse use)
{
  const int ports = port_count(args, use);
  for (int index = 0; index < ports; index++) {
    const PortShare share = port_share(args, scheme, index, ports);
    const Pieces pieces = share_pieces(&share);
    const Parts placed = share_scratch(sched, &share);
    StepId done = sched_copy(sched, sched_part(args, sched_input(args), index, ports),
                             parts_one(&placed, scheme->own_place(&share.port)), STEP_NONE);
    done = scheme->allgather(sched, &share.port, &placed, done);
    sched_unpack(sched, placed.whole, sched_output(args), &pieces, done);
  }
}
