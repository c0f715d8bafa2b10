/* Folding any number of ranks onto a power of a radix. Consecutive members of a line form groups,
 * so that rank order is kept: first groups of `radix`, then single ones. The last member of each
 * group acts for it, and the others sit out. */
#pragma once

#include "sim/nbc_schedules/patterns/line.h"

typedef struct {
  Line line;
  int radix;
  int groups;
  int chosen;           /* a member that acts for its group in place of the last */
  gboolean first_acts;  /* in every other group, the first acts in place of the last */
  gboolean skips_empty; /* a reduce-scatter sends no message for empty parts */
  int substitute;       /* unless 0, the rank that has taken over group 0 */
} Fold;

Fold fold_new(Line line, int radix);
/* Every member is a group of its own, whatever their number. */
Fold fold_none(Line line);

/* The group's first member; for one past the last group, the line's size. */
int fold_first(const Fold *fold, int group);
int fold_group_of(const Fold *fold, int member);
/* The rank that acts for the group. */
int fold_agent(const Fold *fold, int group);

int fold_own_group(const Fold *fold);
gboolean fold_sits_out(const Fold *fold);
/* How many others this rank acts for. Unless it was chosen, they are just below it. */
int fold_followers(const Fold *fold);

/* Reduces the group's `*vector` at its agent. If that has followers, the result is in `sum`, which
 * may be the vector, and `*vector` is set to it. */
StepId fold_reduce(Sched *sched, const Fold *fold, Buf *vector, Buf sum, StepId after);
/* The same as Open MPI does it, in radix 2: each of a pair reduces one half. Those that sit out
 * need no `sum`. */
StepId fold_reduce_halves(Sched *sched, const CollArgs *args, const Fold *fold, Buf *vector,
                          Buf sum);
/* Copies the agent's `vector` to its followers. */
StepId fold_bcast(Sched *sched, const Fold *fold, Buf vector, StepId after);
