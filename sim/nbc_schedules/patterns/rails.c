#include "sim/nbc_schedules/patterns/rails.h"

const char *
rails_lack(const CollArgs *args)
{
  return args->topology->ranks_per_host > 0 ? NULL : "as many ranks on every host";
}

StepId
rail_allreduce(Sched *sched, const CollArgs *args, Buf part, StepId after)
{
  const CollTopology *topology = args->topology;
  g_autofree int *ranks = g_new(int, topology->hosts);
  Level rail = level_of_leaders(args);

  for (int host = 0; host < topology->hosts; host++)
    ranks[host] =
        topology->ranks_by_host[topology->host_start[host] + topology->index_on_host[args->rank]];
  rail.peers.table = ranks;
  rail.member = TRUE;
  rail.args.bytes = part.length;
  return level_run(sched, &rail, COLL_ALLREDUCE, 0, part, part, after);
}
