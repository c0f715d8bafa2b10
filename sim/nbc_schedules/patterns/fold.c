#include "sim/nbc_schedules/patterns/fold.h"

Fold
fold_new(Line line, int radix)
{
  return (Fold){line, radix, largest_power(radix, line.size), .chosen = line.size - 1};
}

Fold
fold_none(Line line)
{
  return (Fold){line, 2, line.size, .chosen = line.size - 1};
}

static int
excess(const Fold *fold)
{
  return fold->line.size - fold->groups;
}

int
fold_first(const Fold *fold, int group)
{
  return group + (int) MIN((gint64) group * (fold->radix - 1), excess(fold));
}

int
fold_group_of(const Fold *fold, int member)
{
  return MAX(member / fold->radix, member - excess(fold));
}

static int
acting_member(const Fold *fold, int group)
{
  if (group == fold_group_of(fold, fold->chosen))
    return fold->chosen;
  return fold->first_acts ? fold_first(fold, group) : fold_first(fold, group + 1) - 1;
}

int
fold_agent(const Fold *fold, int group)
{
  if (group == 0 && fold->substitute != 0)
    return fold->substitute;
  return line_rank(&fold->line, acting_member(fold, group));
}

int
fold_own_group(const Fold *fold)
{
  return fold_group_of(fold, fold->line.own);
}

gboolean
fold_sits_out(const Fold *fold)
{
  return fold->line.own != acting_member(fold, fold_own_group(fold));
}

int
fold_followers(const Fold *fold)
{
  const int group = fold_own_group(fold);
  return fold_sits_out(fold) ? 0 : fold_first(fold, group + 1) - fold_first(fold, group) - 1;
}

/* Counting from 1: those below the agent, nearest first, and then those above. */
static int
follower_member(const Fold *fold, int number)
{
  const int first = fold_first(fold, fold_own_group(fold));
  return number <= fold->line.own - first ? fold->line.own - number : first + number;
}

StepId
fold_reduce(Sched *sched, const Fold *fold, Buf *vector, Buf sum, StepId after)
{
  if (fold_sits_out(fold))
    return sched_send(sched, *vector, fold_agent(fold, fold_own_group(fold)), after);

  StepId reduced = STEP_NONE;
  for (int number = 1; number <= fold_followers(fold); number++) {
    const Buf incoming = sched_scratch(sched, vector->length);
    const int follower = follower_member(fold, number);
    const gboolean below = follower < fold->line.own;
    const StepId received = sched_recv(sched, incoming, line_rank(&fold->line, follower), after);
    const StepId added =
        sched_reduce(sched, below ? incoming : *vector, below ? *vector : incoming, sum, received);
    reduced = sched_also_after(sched, added, reduced);
    *vector = sum;
  }
  return reduced != STEP_NONE ? reduced : after;
}

StepId
fold_reduce_halves(Sched *sched, const CollArgs *args, const Fold *fold, Buf *vector, Buf sum)
{
  const gboolean acts = !fold_sits_out(fold);
  if (acts && fold_followers(fold) == 0)
    return STEP_NONE;

  const int half = fold->line.own % 2, peer = line_rank(&fold->line, fold->line.own ^ 1);
  const Buf own = sched_part(args, *vector, half, 2), incoming = sched_scratch(sched, own.length);
  const Buf result = acts ? sched_part(args, sum, half, 2) : incoming;
  StepId done =
      sched_exchange(sched, sched_part(args, *vector, !half, 2), peer, incoming, peer, STEP_NONE);
  done = sched_reduce(sched, half == 0 ? own : incoming, half == 0 ? incoming : own, result, done);
  if (!acts)
    return sched_send(sched, result, peer, done);
  *vector = sum;
  return sched_recv(sched, sched_part(args, sum, !half, 2), peer, done);
}

StepId
fold_bcast(Sched *sched, const Fold *fold, Buf vector, StepId after)
{
  if (fold_sits_out(fold))
    return sched_recv(sched, vector, fold_agent(fold, fold_own_group(fold)), after);

  const StepId mark = sched_mark(sched);
  for (int number = 1; number <= fold_followers(fold); number++)
    sched_send(sched, vector, line_rank(&fold->line, follower_member(fold, number)), after);
  return sched_end_round(sched, mark, after);
}
