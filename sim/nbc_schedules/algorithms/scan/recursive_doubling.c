/* A rank keeps two sums: the total of its aligned run of ranks, which it swaps, and its own
 * prefix within that run. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/buffers.h"

static gboolean
has_peer_beyond(const CollArgs *args, gint64 run)
{
  for (run *= 2; run < args->size; run *= 2)
    if ((args->rank ^ run) < args->size)
      return TRUE;
  return FALSE;
}

static void
build(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args), output = sched_output(args);
  const Buf spare = sched_scratch(sched, args->bytes),
            own_total = sched_scratch(sched, args->bytes);
  gboolean has_prefix = args->collective == COLL_SCAN;
  Buf total = input, prefix = input;
  StepId done = STEP_NONE;

  for (gint64 run = 1; run < args->size; run *= 2) {
    const int peer = (int) (args->rank ^ run);
    if (peer >= args->size)
      continue;
    const gboolean from_below = peer < args->rank;
    const Buf incoming = from_below && !has_prefix && !args->in_place ? output : spare;
    const gboolean total_is_prefix = from_below && has_prefix && buf_equal(total, prefix);
    done = sched_exchange(sched, total, peer, incoming, peer, done);

    if (!total_is_prefix && has_peer_beyond(args, run)) {
      done = sched_reduce(sched, from_below ? incoming : total, from_below ? total : incoming,
                          own_total, done);
      total = own_total;
    }
    if (from_below) {
      done = has_prefix ? sched_reduce(sched, incoming, prefix, output, done)
                        : sched_copy(sched, incoming, output, done);
      has_prefix = TRUE;
      prefix = output;
      total = total_is_prefix ? output : total;
    }
  }
  if (has_prefix)
    sched_copy(sched, prefix, output, done);
}

const CollAlgorithm scan_recursive_doubling = {
    .name = "recursive-doubling",
    .collectives = "iscan,iexscan",
    .summary = "swaps totals with the rank 1, 2, 4... away",
    .build = build,
    .works_in_place = true,
};
