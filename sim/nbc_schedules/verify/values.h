/* Symbolic values: one rank's contribution, or the op applied to two values. Equal expressions are
 * one value, so ranks that hold the same value hold the same bits. */
#pragma once

#include "sim/nbc_schedules/analysis/schedule_set.h"

typedef struct Values Values;

/* What memory holds before it is written. */
#define VALUE_UNSET 0

Values *values_new(const ScheduleSet *set);
void values_free(Values *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Values, values_free)

static inline int
value_of_rank(int rank)
{
  return rank + 1;
}

/* `aligned` says that both are of the same elements; if not, the result is spoilt. */
int values_combine(Values *values, int left, int right, gboolean aligned, StepRef step);

/* What a value should be: the contributions of the ranks from `first` to `last`, once each. */
typedef struct {
  int first, last;
  gboolean ordered;
} Contributions;

/* NULL if the value is right, else what is wrong, to follow "the block...": "holds rank 2's
 * contribution twice, since rank 0's step 5 (...)". */
char *values_judge(Values *values, int value, Contributions expected);
