#include "sim/nbc_schedules/algorithms/barrier/rounds.h"

void
disseminate(Sched *sched, const CollArgs *args, int radix)
{
  StepId done = STEP_NONE;
  for (gint64 weight = 1; weight < args->size; weight *= radix) {
    const StepId mark = sched_mark(sched);
    for (gint64 distance = weight; distance < MIN(radix * weight, args->size); distance += weight) {
      sched_recv(sched, BUF_EMPTY, sched_wrap(args->rank - distance, args->size), done);
      sched_send(sched, BUF_EMPTY, sched_wrap(args->rank + distance, args->size), done);
    }
    done = sched_join_since(sched, mark);
  }
}
