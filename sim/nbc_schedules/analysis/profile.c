#include "sim/nbc_schedules/analysis/profile.h"

#include "sim/nbc_schedules/analysis/schedule_set.h"

static void
tally(RankTally *tally, guint64 of_rank)
{
  tally->total += of_rank;
  tally->most = MAX(tally->most, of_rank);
}

static void
tally_rank(CollectiveProfile *profile, const Schedule *schedule)
{
  guint64 messages = 0, bytes[STEP_KIND_COUNT] = {0};
  for (StepId id = 0; id < schedule_step_count(schedule); id++) {
    const Step step = schedule_step(schedule, id);
    messages += step.peer >= 0 && step.kind != STEP_RECV && step.kind != STEP_WAIT;
    bytes[step.kind] += step.kind == STEP_SWITCH ? step.from.length : step.bytes;
  }
  tally(&profile->messages, messages);
  tally(&profile->bytes_sent,
        bytes[STEP_SEND] + bytes[STEP_PUT] + bytes[STEP_GET] + bytes[STEP_SWITCH]);
  tally(&profile->bytes_copied, bytes[STEP_COPY]);
  tally(&profile->bytes_reduced, bytes[STEP_REDUCE]);
  tally(&profile->scratch, schedule_slot_length(schedule, SLOT_SCRATCH));
}

typedef struct {
  const ScheduleSet *set;
  GPtrArray *depths; /* of each step: the most messages in a chain that leads to it */
  int deepest;
} Chains;

static int *
depth_of(const Chains *chains, StepRef ref)
{
  return (int *) g_ptr_array_index(chains->depths, ref.rank) + ref.id;
}

static void
deepen(Chains *chains, StepRef ref, int depth)
{
  *depth_of(chains, ref) = MAX(*depth_of(chains, ref), depth);
  chains->deepest = MAX(chains->deepest, depth);
}

/* Twice round the members, so that each is as deep as the deepest. */
static void
level_members(Chains *chains, StepRef leader)
{
  StepRef member = leader;

  for (int laps = 0; laps < 2; laps += member.rank == leader.rank) {
    const int depth = *depth_of(chains, member);
    member = schedule_set_partner(chains->set, member);
    deepen(chains, member, depth);
  }
}

static void
extend_chains(StepRef ref, gpointer data)
{
  Chains *chains = data;
  const StepKind kind = schedule_set_step(chains->set, ref).kind;
  if (schedule_set_leads_switch(chains->set, ref))
    level_members(chains, ref);
  /* A get is there and back. A put travels with the signal behind it. */
  const int depth = *depth_of(chains, ref) + (kind == STEP_GET ? 2 : kind == STEP_SWITCH);
  deepen(chains, ref, depth);
  if (kind == STEP_SEND || kind == STEP_SIGNAL)
    deepen(chains, schedule_set_partner(chains->set, ref), depth + 1);

  int count;
  const Successor *next = schedule_successors(chains->set->schedules[ref.rank], ref.id, &count);
  for (int i = 0; i < count; i++)
    deepen(chains, (StepRef){ref.rank, (StepId) next[i].step}, depth);
}

gboolean
collective_profile(const CollAlgorithm *algorithm, const CallSource *call,
                   CollectiveProfile *profile, GError **error)
{
  g_autoptr(ScheduleSet) set = schedule_set_new(algorithm, call, error);
  if (set == NULL)
    return FALSE;
  g_autoptr(GPtrArray) depths = schedule_set_new_table(set, sizeof(int));
  Chains chains = {set, depths, 0};
  if (!schedule_set_walk(set, SENDS_BUFFERED, extend_chains, &chains, error))
    return FALSE;

  *profile = (CollectiveProfile){.rounds = chains.deepest};
  for (int rank = 0; rank < call->size; rank++)
    tally_rank(profile, set->schedules[rank]);
  return TRUE;
}
