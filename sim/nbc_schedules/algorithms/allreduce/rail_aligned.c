/* Data crosses the network only between ranks with the same place on their hosts, so on a
 * rail-optimised tree it stays on one rail. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/rails.h"
#include "sim/nbc_schedules/patterns/ring.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const Level host = level_of_host(args);
  const Line ring = {.size = host.args.size,
                     .own = host.args.rank,
                     .stride = 1,
                     .direction = 1,
                     .rank_at = host.peers.table};
  const Parts input = parts_even(sched_input(args), ring.size, args->element);
  const Parts output = parts_in(input, sched_output(args));
  const Buf own = parts_one(&output, ring.own);
  const StepId reduced = ring_reduce_scatter(sched, &ring, &input, own, STEP_NONE);

  ring_allgather(sched, &ring, &output, rail_allreduce(sched, args, own, reduced));
}

const CollAlgorithm allreduce_rail_aligned = {
    .name = "rail-aligned",
    .collectives = "iallreduce",
    .summary = "a reduce-scatter in each host, an allreduce on each rail, an allgather",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .lacks = rails_lack,
    .works_in_place = true,
};
