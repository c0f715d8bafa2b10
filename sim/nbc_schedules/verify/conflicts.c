/* Steps wait only for earlier ones, so the order of their ids is one in which they can run. */
#include "sim/base/error.h"
#include "sim/nbc_schedules/analysis/describe.h"
#include "sim/nbc_schedules/verify/accesses.h"
#include "sim/nbc_schedules/verify/bits.h"
#include "sim/nbc_schedules/verify/proofs.h"

/* The table of ancestors is quadratic: 512 MiB for so many. */
#define MAX_STEPS 65536

typedef struct {
  const ScheduleSet *set;
  StepRef current;
  BitSets *ancestors; /* a step is one of its own */
  GError **error;
} Search;

static gboolean
check_ordered(gpointer data, StepId earlier, Buf buf)
{
  const Search *search = data;

  if (bit_sets_has(search->ancestors, (gsize) search->current.id, (gsize) earlier))
    return TRUE;
  const int rank = search->current.rank;
  g_autofree char *other = describe_step(search->set, (StepRef){rank, earlier});
  g_autofree char *bytes = describe_buf(search->set, rank, buf);
  return fail_at_step(search->set, search->current, search->error,
                      "conflicts with %s on %s, and does not wait for it", other, bytes);
}

gboolean
prove_no_conflicts(const ScheduleSet *set, int rank, GError **error)
{
  const Schedule *schedule = set->schedules[rank];
  const int steps = schedule_step_count(schedule);
  if (steps > MAX_STEPS)
    return error_input(error, "%s gives rank %d %d steps, and at most %d can be verified",
                       set->algorithm->name, rank, steps, MAX_STEPS);

  g_auto(BitSets) ancestors = bit_sets_new((gsize) steps, (gsize) steps);
  g_auto(AccessLog) log;
  access_log_init(&log, schedule);

  for (StepId id = 0; id < steps; id++) {
    const Step step = schedule_step(schedule, id);
    Search search = {set, {rank, id}, &ancestors, error};
    bit_sets_add(&ancestors, (gsize) id, (gsize) id);
    if (!access_log_step(&log, &(Accessor){id, check_ordered, &search}, &step))
      return FALSE;
    int count;
    const Successor *successors = schedule_successors(schedule, id, &count);
    for (int i = 0; i < count; i++)
      bit_sets_merge(&ancestors, successors[i].step, (gsize) id);
  }
  return TRUE;
}
