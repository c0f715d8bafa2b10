#include "sim/nbc_schedules/patterns/fold.h"

Fold
fold_new(Line line, int radix)
{
  return (Fold){line, radix, largest_power(radix, line.size)};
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

int
fold_agent(const Fold *fold, int group)
{
  return line_rank(&fold->line, fold_first(fold, group + 1) - 1);
}

int
fold_own_group(const Fold *fold)
{
  return fold_group_of(fold, fold->line.own);
}

gboolean
fold_sits_out(const Fold *fold)
{
  return fold->line.own != fold_first(fold, fold_own_group(fold) + 1) - 1;
}

int
fold_followers(const Fold *fold)
{
  return fold_sits_out(fold) ? 0 : fold->line.own - fold_first(fold, fold_own_group(fold));
}

StepId
fold_reduce(Sched *sched, const Fold *fold, Buf *vector, Buf sum, StepId after)
{
  if (fold_sits_out(fold))
    return sched_send(sched, *vector, fold_agent(fold, fold_own_group(fold)), after);

  StepId reduced = STEP_NONE;
  for (int below = 1; below <= fold_followers(fold); below++) {
    const Buf incoming = sched_scratch(sched, vector->length);
    const int follower = line_rank(&fold->line, fold->line.own - below);
    const StepId received = sched_recv(sched, incoming, follower, after);
    reduced =
        sched_also_after(sched, sched_reduce(sched, incoming, *vector, sum, received), reduced);
    *vector = sum;
  }
  return reduced != STEP_NONE ? reduced : after;
}

StepId
fold_bcast(Sched *sched, const Fold *fold, Buf vector, StepId after)
{
  if (fold_sits_out(fold))
    return sched_recv(sched, vector, fold_agent(fold, fold_own_group(fold)), after);

  const StepId mark = sched_mark(sched);
  for (int below = 1; below <= fold_followers(fold); below++)
    sched_send(sched, vector, line_rank(&fold->line, fold->line.own - below), after);
  return sched_end_round(sched, mark, after);
}
