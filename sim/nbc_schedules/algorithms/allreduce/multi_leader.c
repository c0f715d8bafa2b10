/* A host has a leader for each of its NICs, or coll.radix of them if it has one NIC. Each leader
 * takes a share of the vector through the steps of `hierarchical`, all at once. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/rails.h"

static void
build(Sched *sched, const CollArgs *args)
{
  const int nics = args->topology->nics_per_host;
  Level host = level_of_host(args);
  const int leaders = MIN(host.args.size, nics > 1 ? nics : args->radix);

  for (int leader = 0; leader < leaders; leader++) {
    const Buf output = sched_part(args, sched_output(args), leader, leaders);
    host.args.bytes = output.length;
    StepId done =
        level_run(sched, &host, COLL_REDUCE, leader,
                  sched_part(args, sched_input(args), leader, leaders), output, STEP_NONE);
    if (host.args.rank == leader)
      done = rail_allreduce(sched, args, output, done);
    level_run(sched, &host, COLL_BCAST, leader, BUF_EMPTY, output, done);
  }
}

const CollAlgorithm allreduce_multi_leader = {
    .name = "multi-leader",
    .collectives = "iallreduce",
    .summary = "hierarchical, with a leader and a share of the vector for each NIC",
    .build = build,
    .needs = NEEDS_COMMUTATIVE,
    .lacks = rails_lack,
    .works_in_place = true,
};
