/* Keeps rank order for any blocks and any number of ranks. After each round a rank has the sums,
 * over its aligned run of ranks, of its own block and of all blocks outside the run. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/exchange.h"
#include "sim/nbc_schedules/patterns/relay.h"

typedef struct {
  Sched *sched;
  Parts held, sums;
  Buf outgoing, incoming;
} Doubling;

static StepId
send_all_but(const Doubling *doubling, int first, int count, int peer, StepId after)
{
  Sched *sched = doubling->sched;
  const int end = first + count;
  const Buf below = parts_range(&doubling->held, 0, first);
  const Buf above = parts_range(&doubling->held, end, doubling->held.fold->groups - end);
  if (below.length == 0 || above.length == 0)
    return sched_send(sched, below.length > 0 ? below : above, peer, after);

  const Buf packed = sched_slice(doubling->outgoing, 0, below.length + above.length);
  after = sched_copy(sched, below, sched_slice(packed, 0, below.length), after);
  after = sched_copy(sched, above, sched_slice(packed, below.length, above.length), after);
  return sched_send(sched, packed, peer, after);
}

/* Adds what came for some parts. The message has all that is held but `missing`. */
static void
add_parts(const Doubling *doubling, int first, int count, Buf missing, gboolean from_below,
          Buf result, StepId after)
{
  const Buf own = parts_range(&doubling->held, first, count);
  const gsize skipped = own.offset > missing.offset ? missing.length : 0;
  const Buf theirs = sched_slice(doubling->incoming,
                                 own.offset - doubling->held.whole.offset - skipped, own.length);
  sched_reduce(doubling->sched, from_below ? theirs : own, from_below ? own : theirs, result,
               after);
}

static StepId
double_run(const Doubling *doubling, int run, Buf result, StepId after)
{
  Sched *sched = doubling->sched;
  const Fold *fold = doubling->held.fold;
  const int own = fold_own_group(fold), other = own ^ run;
  const int first = own & -2 * run, end = MIN(first + 2 * run, fold->groups);
  const int rest = fold->groups - end;
  const Buf missing =
      parts_range(&doubling->held, other & -run, MIN(run, fold->groups - (other & -run)));
  const Buf message =
      sched_slice(doubling->incoming, 0, doubling->held.whole.length - missing.length);

  if (other < fold->groups) {
    const int peer = fold_agent(fold, other), count = MIN(run, fold->groups - (own & -run));
    const StepId received = sched_recv(sched, message, peer, after);
    after = sched_join(sched, received, send_all_but(doubling, own & -run, count, peer, after));
  }
  if (fold->groups == fold->line.size)
    after = relay_to_unpaired(sched, &fold->line, run, message, message, after);
  const StepId mark = sched_mark(sched);
  add_parts(doubling, 0, first, missing, other < own, parts_range(&doubling->sums, 0, first),
            after);
  add_parts(doubling, end, rest, missing, other < own, parts_range(&doubling->sums, end, rest),
            after);
  add_parts(doubling, own, 1, missing, other < own, result, after);
  return sched_join_since(sched, mark);
}

static StepId
double_runs(Sched *sched, Parts input, Buf result, StepId after)
{
  const gsize length = input.whole.length;
  Doubling doubling = {sched, input, .sums = parts_in(input, sched_scratch(sched, length))};
  doubling.outgoing = sched_scratch(sched, length);
  doubling.incoming = sched_scratch(sched, length);
  const Buf own_sum = parts_one(&doubling.sums, fold_own_group(input.fold));

  for (int run = 1; run < input.fold->groups; run *= 2) {
    if (((fold_own_group(input.fold) ^ run) & -run) >= input.fold->groups)
      continue;
    after = double_run(&doubling, run, 2 * run >= input.fold->groups ? result : own_sum, after);
    doubling.held = doubling.sums;
  }
  return after;
}

static void
double_on(Sched *sched, const CollArgs *args, Fold fold)
{
  const Buf result = fold_output_buffer(sched, args, &fold);
  Parts held = parts_by_group(parts_of_input(args), &fold);

  StepId done = fold_input(sched, args, &fold, &held.whole);
  if (fold.groups == 1)
    done = sched_copy(sched, held.whole, result, done);
  else if (!fold_sits_out(&fold))
    done = double_runs(sched, held, result, done);
  fold_scatter_output(sched, args, &fold, result, done);
}

static void
build(Sched *sched, const CollArgs *args)
{
  double_on(sched, args, fold_new(line_from(args, 0), 2));
}

const CollAlgorithm reduce_scatter_recursive_doubling = {
    .name = "recursive-doubling",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .summary = "swaps all but its group's blocks with the rank 1, 2, 4... away",
    .build = build,
};

/* Neither library folds. */
static void
build_unfolded(Sched *sched, const CollArgs *args)
{
  double_on(sched, args, fold_none(line_from(args, 0)));
}

const CollAlgorithm reduce_scatter_recursive_doubling_unfolded = {
    .name = "recursive-doubling",
    .collectives = "ireduce_scatter_block,ireduce_scatter",
    .build = build_unfolded,
};
