#include "sim/nbc_schedules/patterns/hierarchy.h"

#include "sim/nbc_schedules/topology.h"

Level
level_of_all(const CollArgs *args)
{
  return (Level){*args, .member = TRUE, .kind = hierarchy_of(args)};
}

Level
level_of_host(const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  const int host = topology->host_of_rank[args->rank];
  Level level = {
      *args, {.table = topology->ranks_by_host + topology->host_start[host]}, TRUE, HIERARCHY_NODE};
  level.args.rank = topology->index_on_host[args->rank];
  level.args.size = topology->host_start[host + 1] - topology->host_start[host];
  level.args.topology = NULL;
  return level;
}

Level
level_of_leaders(const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  Level level = {*args,
                 {.table = topology->leader_of_host},
                 topology->index_on_host[args->rank] == 0,
                 HIERARCHY_NODE_ROOTS};
  level.args.rank = topology->host_of_rank[args->rank];
  level.args.size = topology->hosts;
  level.args.topology = topology_of_leaders(topology);
  return level;
}

Level
level_of_leaders_with_root(const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  const int root_host = topology->host_of_rank[args->root];
  Level level = level_of_leaders(args);
  level.peers.replaced = topology->leader_of_host[root_host];
  level.peers.replacement = args->root;
  if (level.args.rank == root_host)
    level.member = args->rank == args->root;
  return level;
}

int
host_root(const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  const gboolean has_root =
      topology->host_of_rank[args->rank] == topology->host_of_rank[args->root];
  return has_root ? topology->index_on_host[args->root] : 0;
}

StepId
level_run(Sched *sched, const Level *level, Collective collective, int root, Buf input, Buf output,
          StepId after)
{
  if (!level->member)
    return after;
  CollArgs args = level->args;
  args.collective = collective;
  args.root = root;
  args.in_place = sched_share_memory(sched, input, output);
  const Phase phase = {rules_choose_phase(&args, level->kind), &args, input, output, level->peers};
  return sched_phase(sched, &phase, after);
}
