#include "sim/trace/profile/profiler.h"

#include "sim/base/event_repeats.h"
#include "sim/runtime/group.h"
#include "sim/trace/event_bytes.h"
#include "sim/trace/profile/calls.h"
#include "sim/trace/profile/holders.h"

typedef struct {
  RankCall call;
  const CallSite *lock_site; /* where it last took a lock */
  Stall last_stall;          /* of the packet that it is handling, which a match may follow */
} RankState;

struct Profiler {
  Profile *profile;
  Operations *operations;
  Holders *holders;
  RankState *ranks;
  int rank_count;
};

static RankCall *
call_of(const Profiler *profiler, int rank)
{
  return &profiler->ranks[rank].call;
}

/* The call that the rank is in, as something that others may have waited for. */
static Delay
arrival_of(const Profiler *profiler, int rank, WaitCause cause)
{
  const RankCall *call = call_of(profiler, rank);
  return (Delay){.to = call->began, .culprit = {cause, rank, call->site}};
}

/* ---- Operations ---- */

static void
count_bytes(Profiler *profiler, const Operation *operation, guint64 bytes)
{
  operation->site->totals.bytes += bytes;
  profile_rank(profiler->profile, operation->rank)->bytes += bytes;
}

static void
note_needed(RankCall *call, Operation *operation)
{
  if (operation->needed_in != call->number)
    g_array_append_val(call->operations, operation->id);
  operation->needed_in = call->number;
}

/* NULL outside any call. One that is not `is_open` ends with its call. */
static Operation *
start_operation(Profiler *profiler, const Event *event, OperationKind kind, gboolean is_open,
                guint64 bytes)
{
  RankCall *call = call_of(profiler, event->rank);
  Operation *operation = operations_find(profiler->operations, event->op);

  if (operation != NULL || !call->is_open || event->op == 0)
    return operation;
  operation = operations_add(profiler->operations, event->op);
  operation->kind = kind;
  operation->rank = event->rank;
  operation->site = call->site;
  operation->bytes = bytes;
  operation->began = operation->active_until = call->began;
  operation->began_in = call->number;
  operation->is_open = is_open;
  operation->outside_at_start = operation->outside_at_end = call->outside;
  note_needed(call, operation);
  count_bytes(profiler, operation, bytes);
  return operation;
}

static void
on_send(Profiler *profiler, const Event *event)
{
  const gboolean has_peer = event->message->peer >= 0;
  Operation *send = start_operation(profiler, event, OPERATION_SEND, TRUE,
                                    has_peer ? typed_buffer_bytes(&event->message->buffer) : 0);

  if (send != NULL)
    send->is_unmatched = has_peer;
}

static void
on_start(Profiler *profiler, const Event *event)
{
  if (event->kind == EVENT_FILE_ACCESS)
    start_operation(profiler, event, OPERATION_FILE, TRUE,
                    typed_buffer_bytes(&event->file->buffer));
  else if (event->kind == EVENT_RECEIVE)
    start_operation(profiler, event, OPERATION_RECEIVE, TRUE, 0);
  else if (event->kind == EVENT_SCHEDULE)
    start_operation(profiler, event, OPERATION_COLLECTIVE, FALSE, 0);
  else
    start_operation(profiler, event, OPERATION_COLLECTIVE, TRUE,
                    collective_side_bytes(event->collective->send.count > 0
                                              ? &event->collective->send
                                              : &event->collective->receive));
}

static void
on_await(Profiler *profiler, const Event *event)
{
  Operation *operation = operations_find(profiler->operations, event->op);
  RankCall *call = call_of(profiler, event->rank);

  if (operation == NULL)
    return;
  if (call->is_open && event->kind != EVENT_REQUEST_FREE)
    note_needed(call, operation);
  if (event->kind == EVENT_AWAIT)
    operation->active_until = MAX(operation->active_until, event->time);
  else
    operations_close(profiler->operations, operation);
}

/* ---- What holds operations up ---- */

static void
depend_on(Operation *operation, const Operation *other, WaitCause cause)
{
  Delay latest = {.to = other->began, .culprit = {cause, other->rank, other->site}};

  /* In a collective it passes on from rank to rank. */
  if (other->kind >= OPERATION_COLLECTIVE && other->lateness.to > latest.to)
    latest = other->lateness;
  if (latest.to > operation->lateness.to && latest.culprit.rank != operation->rank)
    operation->lateness = latest;
}

/* An operation whose packet lies waiting is not under way, whatever its rank does meanwhile. */
static void
credit_stall(Profiler *profiler, Operation *operation, Delay stall)
{
  RankCall *call = call_of(profiler, operation->rank);
  const Time from = MAX(stall.from, MAX(operation->stalled_until, operation->began));

  if (stall.culprit.rank != operation->rank)
    rank_call_note_stall(call, (Stall){stall, operation->id});
  if (from < stall.to) {
    operation->stalled += rank_call_outside(call, stall.to) - rank_call_outside(call, from);
    operation->stalled_until = stall.to;
  }
}

static void
on_match(Profiler *profiler, const Event *event)
{
  const Stall *stall = &profiler->ranks[event->rank].last_stall;
  Operation *receive = event->match.is_probe
                           ? start_operation(profiler, event, OPERATION_RECEIVE, FALSE, 0)
                           : operations_find(profiler->operations, event->op);
  Operation *send = operations_find(profiler->operations, event->match.send_op);

  if (receive == NULL || send == NULL)
    return;

  const WaitCause together = receive->kind == OPERATION_ONE_SIDED ? WAIT_FENCE : WAIT_COLLECTIVE;
  const gboolean is_message = receive->kind == OPERATION_RECEIVE;
  depend_on(receive, send, is_message ? WAIT_LATE_SENDER : together);
  receive->active_until = MAX(receive->active_until, event->time);
  receive->outside_at_end = rank_call_outside(call_of(profiler, event->rank), event->time);
  if (stall->op == send->id)
    credit_stall(profiler, receive, stall->delay);
  if (event->match.is_probe)
    return;
  depend_on(send, receive, is_message ? WAIT_LATE_RECEIVER : together);
  if (is_message) {
    count_bytes(profiler, receive, send->bytes);
    send->partner = receive->id;
    receive->partner = send->id;
    operations_note_match(profiler->operations, send);
  }
}

/* Tells the ranks of the group that are waiting for this call that it has come. */
static void
release_group(Profiler *profiler, const Event *event)
{
  const SyncEvent *sync = event->sync;
  const gboolean is_post = sync->kind == SYNC_POST;
  const Delay arrival =
      arrival_of(profiler, event->rank, is_post ? WAIT_LATE_POST : WAIT_LATE_SENDER);

  for (int i = 0; i < group_size(sync->group); i++) {
    RankCall *call = call_of(profiler, group_world_rank(sync->group, i));
    const gboolean is_access = call->sync == SYNC_START || call->sync == SYNC_COMPLETE;
    if (call->is_open && call->window == sync->window &&
        (is_post ? is_access : call->sync == SYNC_WAIT))
      rank_call_note_lateness(call, arrival);
  }
}

static void
on_one_sided(Profiler *profiler, const Event *event)
{
  RankState *rank = &profiler->ranks[event->rank];

  if (event->kind == EVENT_RMA) {
    start_operation(profiler, event, OPERATION_ONE_SIDED, event->rma->has_request,
                    event->rma->length);
    rank->call.window = event->rma->window;
    rank->call.sync = SYNC_START; /* like that call, an operation may have to wait for a post */
    return;
  }
  start_operation(profiler, event, OPERATION_ONE_SIDED, FALSE, 0);
  rank->call.window = event->sync->window;
  rank->call.sync = event->sync->kind;
  if (event->sync->kind == SYNC_LOCK || event->sync->kind == SYNC_LOCK_ALL)
    rank->lock_site = rank->call.site;
  if (event->sync->kind == SYNC_POST || event->sync->kind == SYNC_COMPLETE)
    release_group(profiler, event);
}

static void
on_lock(Profiler *profiler, const Event *event)
{
  RankState *rank = &profiler->ranks[event->rank];

  if (event->lock.change == LOCK_RELEASED)
    holders_note_release(
        profiler->holders, &event->lock,
        (Delay){.to = event->time, .culprit = {WAIT_LOCK_HELD, event->rank, rank->lock_site}});
  if (event->lock.change != LOCK_GRANTED || rank->call.window != event->lock.window)
    return;

  const Delay held = holders_last_conflict(profiler->holders, &event->lock);
  if (held.culprit.rank != event->rank && held.to > rank->call.lock.to)
    rank->call.lock = held;
}

static void
on_window(Profiler *profiler, const Event *event)
{
  if (event->window->change == WINDOW_FREED)
    holders_forget(profiler->holders, event->window->id);
}

/* ---- Progress ---- */

/* Empty unless the work takes a packet that came while the rank was outside MPI. */
static Delay
stall_before(const Profiler *profiler, const Event *event)
{
  const RankCall *call = call_of(profiler, event->rank);

  if (event->kind != EVENT_WORK || event->work.kind != WORK_RECEIVE ||
      event->work.agent != AGENT_CPU)
    return (Delay){0};
  return (Delay){event->work.ready, call->began, {WAIT_NO_PROGRESS, event->rank, call->site}};
}

static void
on_activity(Profiler *profiler, const Event *event)
{
  if (event->kind == EVENT_WORK &&
      (event->work.kind == WORK_COMPUTE || event->work.kind == WORK_POLL))
    return;

  Operation *own = operations_find(profiler->operations, event->op);
  Operation *const both[] = {own, own != NULL ? operations_find(profiler->operations, own->partner)
                                              : NULL};
  const Delay stall = stall_before(profiler, event);

  if (stall.from < stall.to)
    profiler->ranks[event->rank].last_stall = (Stall){stall, event->op};
  for (gsize i = 0; i < G_N_ELEMENTS(both) && both[i] != NULL; i++) {
    if (stall.from < stall.to)
      credit_stall(profiler, both[i], stall);
    if (both[i]->rank != event->rank)
      continue;
    both[i]->active_until = MAX(both[i]->active_until, event->time);
    both[i]->outside_at_end = MAX(both[i]->outside_at_end,
                                  rank_call_outside(call_of(profiler, event->rank), event->time));
  }
}

/* ---- Calls ---- */

static void
settle_operation(RankCall *call, Operation *operation)
{
  const gboolean began_here = operation->began_in == call->number;

  operation->exposed += (began_here || operation->is_open
                             ? call->ended
                             : CLAMP(operation->active_until, call->began, call->ended)) -
                        call->began;
  if (operation->is_open)
    return;
  /* A send that was buffered had finished before its receiver came. */
  if (operation->lateness.to <= operation->active_until)
    rank_call_note_lateness(call, operation->lateness);
  if (!began_here) {
    operation->site->exposed += (TimeSum) operation->exposed;
    operation->site->hidden += (TimeSum) MAX(
        operation->outside_at_end - operation->outside_at_start - operation->stalled, 0);
  }
}

static void
end_call(Profiler *profiler, int rank, Time now)
{
  RankCall *call = call_of(profiler, rank);

  if (!call->is_open)
    return;
  call->is_open = FALSE;
  call->ended = MAX(now, call->began);
  for (guint i = 0; i < call->operations->len; i++) {
    Operation *operation =
        operations_find(profiler->operations, g_array_index(call->operations, OpId, i));
    if (operation != NULL)
      settle_operation(call, operation);
  }
  rank_call_account(call, rank, profiler->operations, profiler->profile);
}

static void
on_call(Profiler *profiler, const Event *event)
{
  if (event->kind == EVENT_CALL_END)
    end_call(profiler, event->rank, event->time);
  else
    rank_call_begin(call_of(profiler, event->rank),
                    profile_site(profiler->profile, event->call.name, event->call.site),
                    event->time);
}

static void
on_repeats(Profiler *profiler, const Event *event)
{
  const RepeatsEvent *repeats = (const RepeatsEvent *) event;
  RankCall *call = call_of(profiler, event->rank);
  Totals *const totals[] = {&call->site->totals, profile_rank(profiler->profile, event->rank)};
  const Time count = (Time) repeats->count, spent = count * (call->ended - call->began);
  const Time last = repeats->period > 0 ? call->ended + count * repeats->period : event->time;

  if (count > 1)
    rank_call_repeat(call, count - 1, repeats->period > 0 ? last - repeats->period : event->start);
  rank_call_repeat(call, 1, last);
  for (gsize i = 0; i < G_N_ELEMENTS(totals); i++) {
    totals[i]->calls += count;
    totals[i]->time += (TimeSum) spent;
  }
  for (guint i = 0; i < call->operations->len; i++) {
    Operation *tested =
        operations_find(profiler->operations, g_array_index(call->operations, OpId, i));
    if (tested != NULL && tested->is_open) {
      tested->exposed += spent;
      tested->active_until = MAX(tested->active_until, call->began);
    }
  }
}

static void (*const handlers[EVENT_REPEATS + 1])(Profiler *, const Event *) = {
    [EVENT_CALL_BEGIN] = on_call,    [EVENT_CALL_END] = on_call,  [EVENT_WORK] = on_activity,
    [EVENT_DEPARTURE] = on_activity, [EVENT_SEND] = on_send,      [EVENT_RECEIVE] = on_start,
    [EVENT_COLLECTIVE] = on_start,   [EVENT_SCHEDULE] = on_start, [EVENT_MATCH] = on_match,
    [EVENT_STEP_MATCH] = on_match,   [EVENT_AWAIT] = on_await,    [EVENT_COMPLETION] = on_await,
    [EVENT_REQUEST_FREE] = on_await, [EVENT_RMA] = on_one_sided,  [EVENT_SYNC_BEGIN] = on_one_sided,
    [EVENT_LOCK] = on_lock,          [EVENT_WINDOW] = on_window,  [EVENT_FILE_ACCESS] = on_start,
    [EVENT_REPEATS] = on_repeats,
};

static void
observe(const Event *event, gpointer profiler)
{
  if (event->rank >= 0 && event->rank < ((Profiler *) profiler)->rank_count)
    handlers[event->kind](profiler, event);
}

Profiler *
profiler_new(EventStream *events, int ranks)
{
  Profiler *profiler = g_new(Profiler, 1);
  guint64 kinds = 0;

  *profiler = (Profiler){profile_new(ranks), operations_new(ranks), holders_new(),
                         g_new0(RankState, ranks), ranks};
  for (EventKind kind = 0; kind <= EVENT_REPEATS; kind++)
    kinds |= handlers[kind] != NULL ? EVENT_BIT(kind) : 0;
  events_observe(events, kinds, observe, profiler);
  return profiler;
}

const Profile *
profiler_stop(Profiler *profiler, Time now)
{
  for (int rank = 0; rank < profiler->rank_count; rank++)
    end_call(profiler, rank, now);
  return profiler->profile;
}

void
profiler_free(Profiler *profiler)
{
  for (int rank = 0; rank < profiler->rank_count; rank++)
    rank_call_clear(call_of(profiler, rank));
  g_free(profiler->ranks);
  holders_free(profiler->holders);
  operations_free(profiler->operations);
  profile_free(profiler->profile);
  g_free(profiler);
}
