/* An allreduce out of three other collectives, with a parameter of its own. */
#include <fencepost/schedule.h>

static void
two_level(Sched *sched, const CollArgs *args)
{
  const Buf in = sched_input(args), out = sched_output(args);
  const RankSet host = sched_host_ranks(args), leaders = sched_leader_ranks(args);
  const bool is_long = (double) args->bytes >= sched_parameter(sched, "ring_from");
  const char *between = is_long ? "ring" : "recursive-doubling";
  StepId done = STEP_NONE;

  done = sched_run(sched, (CollPhase){COLL_REDUCE, "binomial", host, in, out, 0}, done);
  done = sched_run(sched, (CollPhase){COLL_ALLREDUCE, between, leaders, out, out, 0}, done);
  sched_run(sched, (CollPhase){COLL_BCAST, "binomial", host, BUF_EMPTY, out, 0}, done);
}

const CollAlgorithm fencepost_algorithms[] = {
    {.name = "two-level",
     .collectives = "iallreduce",
     .build = two_level,
     .needs = NEEDS_COMMUTATIVE,
     .parameters = {{"ring_from", "64KiB", "the length from which the leaders use a ring"}}},
    {0},
};
