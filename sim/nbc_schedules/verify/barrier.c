/* A barrier has no data. What must spread is the news that each rank has entered it. */
#include "sim/nbc_schedules/analysis/describe.h"
#include "sim/nbc_schedules/analysis/schedule_set.h"
#include "sim/nbc_schedules/verify/bits.h"
#include "sim/nbc_schedules/verify/proofs.h"

typedef struct {
  const ScheduleSet *set;
  const gsize *first_set; /* of each rank's steps; the sets before them all are the ranks' own */
  BitSets *heard;
} News;

static gsize
set_of(const News *news, StepRef ref)
{
  return news->first_set[ref.rank] + (gsize) ref.id;
}

/* Twice round the members, so that each hears from all. */
static void
spread_through_switches(News *news, StepRef leader)
{
  StepRef member = leader;

  for (int laps = 0; laps < 2; laps += member.rank == leader.rank) {
    const StepRef next = schedule_set_partner(news->set, member);
    bit_sets_add(news->heard, set_of(news, member), (gsize) member.rank);
    bit_sets_merge(news->heard, set_of(news, next), set_of(news, member));
    member = next;
  }
}

/* A sender hears nothing from its receiver: the send might have been buffered. */
static void
spread(StepRef ref, gpointer data)
{
  News *news = data;
  const gsize own = set_of(news, ref);
  const StepKind kind = schedule_set_step(news->set, ref).kind;
  if (schedule_set_leads_switch(news->set, ref))
    spread_through_switches(news, ref);
  bit_sets_add(news->heard, own, (gsize) ref.rank);
  bit_sets_merge(news->heard, (gsize) ref.rank, own);
  if (kind == STEP_SEND || kind == STEP_SIGNAL)
    bit_sets_merge(news->heard, set_of(news, schedule_set_partner(news->set, ref)), own);

  int count;
  const Successor *next = schedule_successors(news->set->schedules[ref.rank], ref.id, &count);
  for (int i = 0; i < count; i++)
    bit_sets_merge(news->heard, set_of(news, (StepRef){ref.rank, (StepId) next[i].step}), own);
}

gboolean
prove_barrier(const ScheduleSet *set, GError **error)
{
  const int size = set->call.size;
  g_autofree gsize *first_set = g_new(gsize, size + 1);
  first_set[0] = (gsize) size;
  for (int rank = 0; rank < size; rank++)
    first_set[rank + 1] = first_set[rank] + (gsize) schedule_step_count(set->schedules[rank]);

  g_auto(BitSets) heard = bit_sets_new(first_set[size], (gsize) size);
  if (!schedule_set_walk(set, SENDS_SYNCHRONOUS, spread, &(News){set, first_set, &heard}, error))
    return FALSE;

  for (int rank = 0; rank < size; rank++)
    for (int other = 0; other < size; other++)
      if (other != rank && !bit_sets_has(&heard, (gsize) rank, (gsize) other))
        return fail_at_rank(set, rank, error,
                            "after its last step, may leave before rank %d has entered: no chain "
                            "of messages leads from there",
                            other);
  return TRUE;
}
