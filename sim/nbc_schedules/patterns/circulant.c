/* A rank's base is the one segment that reaches it in the phase in which the root sends it. In the
 * next phase it collects the others, each from the ranks behind it that have it as their base. */
#include "sim/nbc_schedules/patterns/circulant.h"

typedef guint32 BaseSet;
#define BASE(number) ((BaseSet) 1 << (number))

Circulant
circulant_new(int size)
{
  Circulant graph = {size, size > 1 ? (int) g_bit_storage((gulong) size - 1) : 0, {0}};
  for (int round = graph.rounds; round >= 0; round--, size -= size / 2)
    graph.skip[round] = size;
  return graph;
}

/* Of those ranks from `first` to `last` that the first `rounds` reach. Round k gives base k to rank
 * skip[k], and the ranks beyond that one have the bases of those skip[k] behind them. */
static BaseSet
bases_reached(const Circulant *graph, int rounds, gint64 first, gint64 last)
{
  last = MIN(last, graph->skip[rounds] - 1);
  if (MAX(first, 1) > last)
    return 0;
  if (first <= 1 && last == graph->skip[rounds] - 1)
    return BASE(rounds) - 1;
  const int skip = graph->skip[rounds - 1];
  return bases_reached(graph, rounds - 1, first, last) |
         (first <= skip && skip <= last ? BASE(rounds - 1) : 0) |
         bases_reached(graph, rounds - 1, first - skip, last - skip);
}

/* Of the ranks from `nearest` to `farthest` behind one, round the ring. */
static BaseSet
bases_behind(const Circulant *graph, int rank, gint64 nearest, gint64 farthest)
{
  const gint64 first = rank - farthest, last = rank - nearest;
  return bases_reached(graph, graph->rounds, first, last) |
         bases_reached(graph, graph->rounds, first + graph->size, last + graph->size);
}

void
circulant_receipts(const Circulant *graph, int rank, int segments[CIRCULANT_MAX_ROUNDS])
{
  const BaseSet own = bases_behind(graph, rank, 0, 0);
  BaseSet missing = (BASE(graph->rounds) - 1) & ~own;
  gint64 reach = 0;

  for (int round = 0; round < graph->rounds; round++) {
    const int skip = graph->skip[round], next_skip = graph->skip[round + 1];
    reach += skip;
    if (skip <= rank && rank < next_skip) {
      segments[round] = g_bit_nth_msf(own, -1);
      continue;
    }
    BaseSet offered = missing & bases_behind(graph, rank, skip, next_skip - 1);
    if (offered == 0)
      offered = missing & bases_behind(graph, rank, next_skip, reach);
    const int base = g_bit_nth_msf(offered, -1);
    missing &= ~BASE(base);
    segments[round] = base - graph->rounds;
  }
}
