#include "sim/nbc_schedules/analysis/schedule_set.h"

#include "sim/nbc_schedules/analysis/describe.h"
#include "sim/nbc_schedules/meetings.h"

static gboolean
is_sent(const Step *step)
{
  return step->kind == STEP_SEND || step->kind == STEP_SIGNAL;
}

static gboolean
is_awaited(const Step *step)
{
  return step->kind == STEP_RECV || step->kind == STEP_WAIT;
}

static gboolean
has_partner(const Step *step)
{
  return is_sent(step) || is_awaited(step) || step->kind == STEP_SWITCH;
}

gboolean
schedule_set_leads_switch(const ScheduleSet *set, StepRef ref)
{
  const Step step = schedule_set_step(set, ref);
  return step.kind == STEP_SWITCH && meeting_member(step.tag, 0) == ref.rank;
}

GPtrArray *
schedule_set_new_table(const ScheduleSet *set, gsize size)
{
  GPtrArray *table = g_ptr_array_new_full((guint) set->call.size, g_free);
  for (int rank = 0; rank < set->call.size; rank++)
    g_ptr_array_add(table, g_malloc0_n((gsize) schedule_step_count(set->schedules[rank]), size));
  return table;
}

/* ---- Pairing ---- */

typedef struct {
  int source, tag;
  StepId id;
} PostedReceive;

/* Signals count apart from messages, and a switch step is known by its tag alone. */
static PostedReceive
receive_for(const Step *step, int source, StepId id)
{
  if (step->kind == STEP_SWITCH)
    return (PostedReceive){-1, step->tag, id};
  const gboolean is_signal = step->kind == STEP_SIGNAL || step->kind == STEP_WAIT;
  return (PostedReceive){source, is_signal ? -1 - step->tag : step->tag, id};
}

static int
compare_receives(gconstpointer one_receive, gconstpointer other_receive)
{
  const PostedReceive *one = one_receive, *other = other_receive;
  return one->source != other->source ? one->source - other->source : one->tag - other->tag;
}

static GArray *
sorted_receives(const Schedule *schedule)
{
  GArray *receives = g_array_new(FALSE, FALSE, sizeof(PostedReceive));
  for (StepId id = 0; id < schedule_step_count(schedule); id++) {
    const Step step = schedule_step(schedule, id);
    const PostedReceive receive = receive_for(&step, step.peer, id);
    if (is_awaited(&step) || step.kind == STEP_SWITCH)
      g_array_append_val(receives, receive);
  }
  g_array_sort(receives, compare_receives);
  return receives;
}

static void
pair_sends_of(ScheduleSet *set, int rank, const GPtrArray *receives)
{
  for (StepId id = 0; id < schedule_step_count(set->schedules[rank]); id++) {
    const Step step = schedule_step(set->schedules[rank], id);
    set->has_remote_accesses |= step.kind == STEP_PUT || step.kind == STEP_GET;
    if (!is_sent(&step) && step.kind != STEP_SWITCH)
      continue;
    GArray *posted = g_ptr_array_index(receives, step.peer);
    const PostedReceive sought = receive_for(&step, rank, 0);
    guint index;
    if (g_array_binary_search(posted, &sought, compare_receives, &index)) {
      set->partners[rank][id] = g_array_index(posted, PostedReceive, index).id;
      if (step.kind != STEP_SWITCH)
        set->partners[step.peer][set->partners[rank][id]] = id;
    }
  }
}

static gboolean
check_paired(const ScheduleSet *set, StepRef ref, GError **error)
{
  static const char *const counterparts[] = {[STEP_SEND] = "receive",
                                             [STEP_RECV] = "send",
                                             [STEP_SIGNAL] = "wait",
                                             [STEP_WAIT] = "signal",
                                             [STEP_SWITCH] = "switch step"};
  const Step step = schedule_set_step(set, ref);
  if (!has_partner(&step))
    return TRUE;
  const StepRef partner = schedule_set_partner(set, ref);
  if (partner.id == STEP_NONE)
    return fail_at_step(set, ref, error, "has no matching %s at rank %d", counterparts[step.kind],
                        step.peer);

  const gsize bytes = schedule_set_step(set, partner).bytes;
  if (bytes == step.bytes)
    return TRUE;
  g_autofree char *other = describe_step(set, partner);
  return fail_at_step(set, ref, error, "has %zu bytes, but meets rank %d's %s, which has %zu",
                      step.bytes, partner.rank, other, bytes);
}

static gboolean
pair_messages(ScheduleSet *set, GError **error)
{
  g_autoptr(GPtrArray) receives = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
  for (int rank = 0; rank < set->call.size; rank++) {
    const int steps = schedule_step_count(set->schedules[rank]);
    g_ptr_array_add(receives, sorted_receives(set->schedules[rank]));
    set->partners[rank] = g_new(StepId, steps);
    for (StepId id = 0; id < steps; id++)
      set->partners[rank][id] = STEP_NONE;
  }
  for (int rank = 0; rank < set->call.size; rank++)
    pair_sends_of(set, rank, receives);

  for (StepRef ref = {0}; ref.rank < set->call.size; ref.rank++)
    for (ref.id = 0; ref.id < schedule_step_count(set->schedules[ref.rank]); ref.id++)
      if (!check_paired(set, ref, error))
        return FALSE;
  return TRUE;
}

ScheduleSet *
schedule_set_new(const CollAlgorithm *algorithm, const CallSource *call, GError **error)
{
  g_autoptr(ScheduleSet) set = g_new(ScheduleSet, 1);
  *set = (ScheduleSet){*call, algorithm, g_new0(Schedule *, call->size),
                       g_new0(StepId *, call->size), FALSE};
  for (int rank = 0; rank < call->size; rank++) {
    const CollArgs args = call_source_args(call, rank);
    set->schedules[rank] = schedule_build(algorithm, &args, error);
    if (set->schedules[rank] == NULL)
      return NULL;
  }
  return pair_messages(set, error) ? g_steal_pointer(&set) : NULL;
}

void
schedule_set_free(ScheduleSet *set)
{
  if (set == NULL)
    return;
  for (int rank = 0; rank < set->call.size; rank++) {
    schedule_free(set->schedules[rank]);
    g_free(set->partners[rank]);
  }
  g_free(set->schedules);
  g_free(set->partners);
  g_free(set);
}

/* ---- Walking ---- */

/* A step's progress counts the dependencies that are met, and then is one of these. */
enum {
  STARTED = -1,
  VISITED = -2,
};

typedef struct {
  const ScheduleSet *set;
  SendMode mode;
  StepVisitor visit;
  gpointer data;
  GPtrArray *progress;
  GArray *ready;
} Walk;

static int *
progress_of(const Walk *walk, StepRef ref)
{
  return (int *) g_ptr_array_index(walk->progress, ref.rank) + ref.id;
}

static void
finish(Walk *walk, StepRef ref)
{
  const Schedule *schedule = walk->set->schedules[ref.rank];
  walk->visit(ref, walk->data);
  *progress_of(walk, ref) = VISITED;

  int count;
  const Successor *successors = schedule_successors(schedule, ref.id, &count);
  for (int i = 0; i < count; i++) {
    const StepRef next = {ref.rank, (StepId) successors[i].step};
    if (++*progress_of(walk, next) == schedule_wait_count(schedule, next.id))
      g_array_append_val(walk->ready, next);
  }
}

/* The first other member that has not started, or the step itself. */
static StepRef
absent_member(const Walk *walk, StepRef own)
{
  StepRef member = schedule_set_partner(walk->set, own);

  while (member.rank != own.rank && *progress_of(walk, member) < 0)
    member = schedule_set_partner(walk->set, member);
  return member;
}

static void
finish_switch(Walk *walk, StepRef member)
{
  while (!schedule_set_leads_switch(walk->set, member))
    member = schedule_set_partner(walk->set, member);
  for (; *progress_of(walk, member) != VISITED; member = schedule_set_partner(walk->set, member))
    finish(walk, member);
}

static void
start(Walk *walk, StepRef ref)
{
  const Step step = schedule_set_step(walk->set, ref);
  const gboolean is_buffered =
      walk->mode == SENDS_BUFFERED || step.kind == STEP_SIGNAL || step.kind == STEP_WAIT;

  *progress_of(walk, ref) = STARTED;
  if (!has_partner(&step) || (is_sent(&step) && is_buffered))
    finish(walk, ref);
  if (step.kind == STEP_SWITCH && absent_member(walk, ref).rank == ref.rank)
    finish_switch(walk, ref);
  if (!is_sent(&step) && !is_awaited(&step))
    return;

  const StepRef partner = schedule_set_partner(walk->set, ref);
  if (*progress_of(walk, partner) >= 0)
    return;
  if (!is_buffered)
    finish(walk, is_sent(&step) ? ref : partner);
  finish(walk, is_sent(&step) ? partner : ref);
}

static gboolean
check_all_visited(const Walk *walk, GError **error)
{
  const ScheduleSet *set = walk->set;
  for (StepRef ref = {0}; ref.rank < set->call.size; ref.rank++)
    for (ref.id = 0; ref.id < schedule_step_count(set->schedules[ref.rank]); ref.id++) {
      if (*progress_of(walk, ref) != STARTED)
        continue;
      const StepRef partner = schedule_set_step(set, ref).kind == STEP_SWITCH
                                  ? absent_member(walk, ref)
                                  : schedule_set_partner(set, ref);
      g_autofree char *other = describe_step(set, partner);
      return fail_at_step(set, ref, error, "deadlocks%s: rank %d never starts its %s",
                          walk->mode == SENDS_SYNCHRONOUS ? " when sends are synchronous" : "",
                          partner.rank, other);
    }
  return TRUE;
}

gboolean
schedule_set_walk(const ScheduleSet *set, SendMode mode, StepVisitor visit, gpointer data,
                  GError **error)
{
  g_autoptr(GPtrArray) progress = schedule_set_new_table(set, sizeof(int));
  g_autoptr(GArray) ready = g_array_new(FALSE, FALSE, sizeof(StepRef));
  Walk walk = {set, mode, visit, data, progress, ready};

  for (StepRef ref = {0}; ref.rank < set->call.size; ref.rank++)
    for (ref.id = 0; ref.id < schedule_step_count(set->schedules[ref.rank]); ref.id++)
      if (schedule_wait_count(set->schedules[ref.rank], ref.id) == 0)
        g_array_append_val(ready, ref);
  while (ready->len > 0) {
    const StepRef ref = g_array_index(ready, StepRef, ready->len - 1);
    g_array_set_size(ready, ready->len - 1);
    start(&walk, ref);
  }
  return check_all_visited(&walk, error);
}
