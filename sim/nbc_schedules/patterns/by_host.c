#include "sim/nbc_schedules/patterns/by_host.h"

HostBlocks
host_blocks_new(Sched *sched, const CollArgs *args, Parts by_rank)
{
  return (HostBlocks){args, by_rank,
                      args->topology->hosts_in_rank_order
                          ? by_rank.whole
                          : sched_scratch(sched, by_rank.whole.length)};
}

/* The blocks of `count` ranks, from place `first` in the order of the hosts. */
static gsize
length_of_ranks(const CollArgs *args, const Parts *by_rank, int first, int count)
{
  if (by_rank->offsets == NULL)
    return (gsize) count * args->bytes;
  gsize length = 0;
  for (int place = first; place < first + count; place++)
    length += parts_one(by_rank, args->topology->ranks_by_host[place]).length;
  return length;
}

size_t *
offsets_of_hosts(const CollArgs *args, const Parts *by_rank)
{
  const int *start = args->topology->host_start;
  size_t *offsets = g_new0(size_t, args->topology->hosts + 1);
  for (int host = 0; host < args->topology->hosts; host++)
    offsets[host + 1] =
        offsets[host] + length_of_ranks(args, by_rank, start[host], start[host + 1] - start[host]);
  return offsets;
}

size_t *
offsets_on_host(const CollArgs *args, const Parts *by_rank)
{
  const int *start = args->topology->host_start + args->topology->host_of_rank[args->rank];
  const int residents = start[1] - start[0];
  size_t *offsets = g_new0(size_t, residents + 1);
  for (int i = 0; i < residents; i++)
    offsets[i + 1] = offsets[i] + length_of_ranks(args, by_rank, start[0] + i, 1);
  return offsets;
}

static StepId
copy_blocks(Sched *sched, const HostBlocks *blocks, gboolean to_hosts, StepId after)
{
  const CollTopology *topology = blocks->args->topology;
  const StepId mark = sched_mark(sched);
  gsize offset = 0;
  for (int place = 0; !topology->hosts_in_rank_order && place < blocks->args->size; place++) {
    const Buf of_rank = parts_one(&blocks->by_rank, topology->ranks_by_host[place]);
    const Buf on_host = sched_slice(blocks->by_host, offset, of_rank.length);
    sched_copy(sched, to_hosts ? of_rank : on_host, to_hosts ? on_host : of_rank, after);
    offset += of_rank.length;
  }
  return sched_end_round(sched, mark, after);
}

StepId
sort_by_host(Sched *sched, const HostBlocks *blocks, StepId after)
{
  return copy_blocks(sched, blocks, TRUE, after);
}

StepId
sort_by_rank(Sched *sched, const HostBlocks *blocks, StepId after)
{
  return copy_blocks(sched, blocks, FALSE, after);
}
