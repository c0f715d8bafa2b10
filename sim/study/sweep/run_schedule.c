#include "sim/study/sweep/run_schedule.h"

#include "sim/base/hash.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/schedule.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/study/sweep/admission.h"

static guint64
with_buffer(guint64 hash, Buf buffer)
{
  return buffer.length == 0
             ? hash
             : hash_mix(hash_mix(hash_mix(hash, buffer.slot), buffer.offset), buffer.length);
}

/* `ordinal` counts the steps of its kind. */
static guint64
step_hash(const Step *step, int ordinal)
{
  guint64 hash =
      hash_mix(hash_mix(hash_mix(hash_mix(0, step->kind), ordinal), step->peer), step->bytes);

  hash = with_buffer(with_buffer(with_buffer(hash, step->from), step->right), step->to);
  for (gsize i = 0; step->kind == STEP_COPY && i < step_piece_count(step); i++) {
    Buf from, to;
    step_piece(step, i, &from, &to);
    hash = with_buffer(with_buffer(hash, from), to);
  }
  return hash;
}

/* Of the steps and what each waits for, however joins spell that out. */
static guint64
schedule_hash(const Schedule *schedule)
{
  g_autofree guint64 *awaited = g_new0(guint64, schedule_step_count(schedule));
  g_autoptr(GArray) ordinals = g_array_new(FALSE, TRUE, sizeof(int));
  guint64 sum = 0;

  for (StepId id = 0; id < schedule_step_count(schedule); id++) {
    const Step step = schedule_step(schedule, id);
    int count = 0;
    const Successor *successors = schedule_successors(schedule, id, &count);
    g_array_set_size(ordinals, MAX(ordinals->len, step.kind + 1));
    const guint64 own = step.kind == STEP_JOIN
                            ? awaited[id]
                            : step_hash(&step, g_array_index(ordinals, int, step.kind)++);
    for (int i = 0; i < count; i++)
      awaited[successors[i].step] += own;
    if (step.kind != STEP_JOIN)
      sum += hash_mix(own, awaited[id]);
  }
  return sum;
}

static Schedule *
schedule_of(const Run *run, SampleCall *call, int rank)
{
  CollArgs args;

  sample_call_args(call, rank, &args);
  const CollAlgorithm *algorithm =
      algorithm_choose(&run->algorithm->choice, &args, &run->setup->settings, NULL);
  return algorithm != NULL ? schedule_build(algorithm, &args, NULL) : NULL;
}

static gboolean
compare_ranks(const Sweep *sweep, const Run *one, const Run *other, const CollTopology *topology)
{
  const CollArgs shapes[] = {run_call_shape(one, sweep->collective, topology),
                             run_call_shape(other, sweep->collective, topology)};
  g_autoptr(SampleCall) call = sample_call_new(&shapes[0]);
  g_autoptr(SampleCall) other_call = sample_call_new(&shapes[1]);
  gboolean same = TRUE;

  for (int rank = 0; same && rank < one->ranks; rank++) {
    g_autoptr(Schedule) schedule = schedule_of(one, call, rank);
    g_autoptr(Schedule) other_schedule = schedule_of(other, other_call, rank);
    same = schedule != NULL && other_schedule != NULL &&
           schedule_hash(schedule) == schedule_hash(other_schedule);
  }
  return same;
}

gboolean
runs_share_schedules(const Sweep *sweep, const Run *one, const Run *other)
{
  const PlatformSource *source = one->setup->platform->source;

  if (sweep->scenario->kind != SCENARIO_COLLECTIVE || one->ranks > COMPARED_RANKS_LIMIT)
    return FALSE;

  g_autofree int *hosts =
      source != NULL ? placement_assign(&one->placement, source, one->ranks, NULL) : NULL;
  Layout layout = source != NULL ? platform_source_layout(source) : (Layout){0};
  layout.host_of_rank = hosts;
  const CollTopology *topology = topology_acquire(hosts != NULL ? &layout : NULL, one->ranks, NULL);
  const gboolean same = compare_ranks(sweep, one, other, topology);
  topology_release(topology);
  return same;
}
