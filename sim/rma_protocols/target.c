#include "sim/rma_protocols/target.h"

#include "sim/rma_protocols/origin.h"

/* Under --seed, the longest that operations are kept back unless the program waits for them. */
#define LONGEST_DELAY (8 * TIME_US)

typedef struct TargetState {
  gconstpointer owner;
  struct TargetState *next;
  max_align_t bytes[];
} TargetState;

static void
target_free(gpointer data)
{
  Target *target = data;
  for (TargetState *state = target->states, *next; state != NULL; state = next) {
    next = state->next;
    g_free(state);
  }
  g_free(target);
}

void
targets_init(Targets *targets)
{
  *targets = (Targets){.used = g_ptr_array_new(), .backlog = g_ptr_array_new()};
}

void
targets_clear(Targets *targets)
{
  while (!g_queue_is_empty(&targets->operations))
    rma_op_free(g_queue_peek_head(&targets->operations));
  id_map_clear(&targets->by_rank, target_free);
  g_ptr_array_unref(targets->used);
  g_ptr_array_unref(targets->backlog);
}

Target *
target_find(const Window *window, int rank)
{
  return id_map_find(&window->targets.by_rank, rank);
}

Target *
target_of(Window *window, int rank)
{
  Target *target = target_find(window, rank);
  if (target == NULL) {
    target = g_new(Target, 1);
    *target = (Target){.window = window, .rank = rank};
    id_map_set(&window->targets.by_rank, rank, target);
  }
  return target;
}

Target *
target_use(Window *window, int rank)
{
  Target *target = target_of(window, rank);
  if (!target->is_used)
    g_ptr_array_add(window->targets.used, target);
  target->is_used = TRUE;
  return target;
}

void *
target_state(Target *target, gconstpointer owner, gsize size)
{
  TargetState **place = &target->states;
  while (*place != NULL && (*place)->owner != owner)
    place = &(*place)->next;
  if (*place == NULL) {
    *place = g_malloc0(sizeof(TargetState) + size);
    (*place)->owner = owner;
  }
  return (*place)->bytes;
}

/* ---- Sending ---- */

/* The target cannot see RDMA, so that must be complete before it hears that the epoch is over. */
static gboolean
ending_is_due(const Target *target)
{
  return target->ending != 0 && target->unsent.length == 0 &&
         (target->rdma_in_flight == 0 || target->ending == AM_FLUSH);
}

static guint
flush_if_needed(Target *target)
{
  if (target->last_without_reply <= target->flushed)
    return 0;
  target->flushed = target->last_sent;
  return AM_FLUSH;
}

static guint
take_ending(Target *target)
{
  const guint ending = target->ending;
  target->ending = 0;
  return (ending & ~AM_FLUSH) | (ending & AM_FLUSH ? flush_if_needed(target) : 0);
}

static void
send_ending(Target *target, guint flags)
{
  if (flags == 0)
    return;
  AmHeader header = {.handle = target_on_ending,
                     .flags = flags,
                     .number = target->last_sent,
                     .closing = target->closing};
  am_send_control(target->window, target->rank, &header,
                  flags & AM_CLOSES ? target->closing->label : "flush");
}

static void
number_message(Target *target, RmaOp *op, guint flags)
{
  op->number = ++target->last_sent;
  op->flags |= flags;
  if (op->flags & AM_IN_FENCE)
    target->fence_messages++;
  if (!rma_kind_fetches(op->kind)) {
    target->last_without_reply = op->number;
    /* With no reply to bring the grant, an acknowledgement must. */
    if (flags & AM_LOCK)
      op->flags |= flush_if_needed(target);
  }
  op->closing = target->closing;
  if (ending_is_due(target) && !(target->ending & AM_ALONE))
    op->flags |= take_ending(target);
}

void
target_issue_next(Target *target, guint flags)
{
  Endpoint *endpoint = target->window->endpoint;
  RmaOp *op = g_queue_pop_head_link(&target->unsent)->data;
  ordering_note_issued(&target->accumulates, op);
  target->in_flight++;
  if (route_is_by_message(op->route))
    number_message(target, op, flags);
  else
    target->rdma_in_flight++;

  const OpId outer = endpoint->op;
  endpoint->op = op->id;
  op->route->issue(op);
  endpoint->op = outer;
}

static gboolean
all_issued_are_complete(const Target *target)
{
  return target->in_flight == 0 && target->confirmed >= target->last_without_reply;
}

static void
issue_unsent(Target *target)
{
  const RmaOp *op;
  while ((op = g_queue_peek_head(&target->unsent)) != NULL) {
    if (all_issued_are_complete(target))
      target->accumulates = (Unconfirmed){0};
    if (ordering_must_wait(&target->accumulates, op)) {
      target->window->endpoint->op = op->id;
      send_ending(target, flush_if_needed(target));
      return;
    }
    target_issue_next(target, 0);
  }
  target->hurried = FALSE;
}

static gboolean
awaits_more_for_bundle(const Target *target)
{
  const RmaOp *last = target->unsent.tail != NULL ? target->unsent.tail->data : NULL;
  return last != NULL && route_is_by_message(last->route) &&
         bundle_has_room(target->window->settings, target->unsent.length, typed_size(last->origin));
}

static void
send_what_may_go(Target *target)
{
  Window *window = target->window;
  if (window->targets.held || target->awaits_post)
    return;
  if ((target->delayed || awaits_more_for_bundle(target)) && !target->hurried &&
      target->ending == 0)
    return;
  if (target->lock == TARGET_DEFERRED)
    target->ask_if_due(target);
  if (target->lock == TARGET_DEFERRED || target->lock == TARGET_REQUESTED)
    return;
  issue_unsent(target);
  if (ending_is_due(target)) {
    window->endpoint->op = target->ending_op;
    send_ending(target, take_ending(target));
  }
}

void
target_advance(Target *target)
{
  /* Sending can complete things at once, which calls this again. */
  target->changed = TRUE;
  if (target->advancing)
    return;
  Endpoint *endpoint = target->window->endpoint;
  const OpId outer = endpoint->op;
  Bundle bundle = {.endpoint = endpoint}, *outer_bundle = target->window->bundle;
  if (G_UNLIKELY(endpoint->settings->rma_bundle > 0)) {
    if (outer_bundle != NULL)
      bundle_send(outer_bundle);
    bundle.peer = window_world_rank(target->window, target->rank);
    target->window->bundle = &bundle;
  }
  target->advancing = TRUE;
  while (target->changed) {
    target->changed = FALSE;
    send_what_may_go(target);
  }
  bundle_send(&bundle);
  target->window->bundle = outer_bundle;
  target->advancing = FALSE;
  endpoint->op = outer;
}

static void
end_delay(gpointer data)
{
  Target *target = data;
  target->window->callbacks_due--;
  target->delayed = FALSE;
  target_advance(target);
}

/* Under --seed an operation may leave late, and before earlier ones that MPI does not order. */
static void
enqueue_freely(Target *target, RmaOp *op)
{
  Endpoint *endpoint = target->window->endpoint;
  GList *before = target->unsent.tail;
  while (before != NULL && !ordering_binds(before->data, op) &&
         transport_choose(endpoint, CHOICE_RMA_PASSES, 2) == 1)
    before = before->prev;
  g_queue_insert_after_link(&target->unsent, before, &op->place);

  if (target->delayed || transport_choose(endpoint, CHOICE_RMA_DELAYED, 2) == 0)
    return;
  target->delayed = TRUE;
  target->window->callbacks_due++;
  transport_timer(endpoint, 1 + transport_choose(endpoint, CHOICE_RMA_DELAY, LONGEST_DELAY - 1),
                  (Callback){end_delay, target});
}

void
target_submit(Target *target, RmaOp *op)
{
  Window *window = target->window;
  if (window->endpoint->has_choices)
    enqueue_freely(target, op);
  else
    g_queue_push_tail_link(&target->unsent, &op->place);
  if (op->request != NULL || op->flags & AM_NOTIFIES)
    target->hurried = TRUE;
  target_advance(target);
  if (target->unsent.length > 0 && !target->in_backlog) {
    target->in_backlog = TRUE;
    g_ptr_array_add(window->targets.backlog, target);
  }
}

void
target_end(Target *target, guint flags, const Closing *closing)
{
  if (closing != NULL) {
    target->ending |= AM_CLOSES;
    target->closing = closing;
  }
  target->ending |= flags;
  target->ending_op = target->window->endpoint->op;
  target_advance(target);
}

void
target_note_retired(Target *target, const RmaRoute *route)
{
  target->in_flight--;
  if (!route_is_by_message(route))
    target->rdma_in_flight--;
  if (target->unsent.length > 0 || target->ending != 0)
    target_advance(target);
}

/* ---- Endings and their answers ---- */

static void
carry_out_ending(Window *window, const Am *message)
{
  const AmHeader *asked = message->header;
  /* An operation that fetches has its reply to bring the grant. */
  const gboolean grants = asked->flags & AM_LOCK && !rma_kind_fetches(asked->kind);
  if (asked->flags & AM_FLUSH) {
    AmHeader answer = {
        .handle = target_on_answer, .flags = grants ? AM_GRANT : 0, .number = asked->number};
    am_send_control(window, asked->source, &answer,
                    grants && !(asked->flags & AM_CLOSES) ? "grant+ack" : "ack");
  }
  if (asked->flags & AM_CLOSES)
    asked->closing->carry_out(window, message);
}

void
target_on_ending(Window *window, const Am *message)
{
  origin_after_operations(window, message, carry_out_ending);
}

void
target_count_lock_wait(Target *target)
{
  const Time now = transport_now(target->window->endpoint);
  target->window->process->counters.lock_wait += now - target->lock_wait_began;
  target->lock_wait_began = now;
}

void
target_on_answer(Window *window, const Am *message)
{
  Target *target = target_of(window, message->header->source);
  target->confirmed = MAX(target->confirmed, message->header->number);
  if (message->header->flags & AM_GRANT) {
    target->lock = TARGET_HELD;
    target_count_lock_wait(target);
  }
  target_advance(target);
}

/* ---- Completion ---- */

gboolean
target_has_sent_all(gconstpointer data)
{
  const Target *target = data;
  return target->unsent.length == 0 && target->ending == 0 && target->rdma_in_flight == 0;
}

gboolean
target_is_locally_complete(gconstpointer data)
{
  const Target *target = data;
  return target_has_sent_all(target) && target->locally_incomplete == 0;
}

gboolean
target_is_complete(gconstpointer data)
{
  const Target *target = data;
  return target_has_sent_all(target) && all_issued_are_complete(target) &&
         target->lock != TARGET_REQUESTED;
}

void
target_assume_confirmed(Target *target)
{
  target->flushed = target->confirmed = target->last_sent;
}

void
target_flush(Target *target)
{
  target_end(target, AM_FLUSH, NULL);
  window_wait(target->window, target_is_complete, target);
}

void
target_hurry(Target *target)
{
  if (target->unsent.length == 0)
    return;
  target->hurried = TRUE;
  target_advance(target);
}

void
target_flush_local(Target *target)
{
  target_hurry(target);
  window_wait(target->window, count_is_zero, &target->locally_incomplete);
}

void
targets_flush(Window *window)
{
  const GPtrArray *used = window->targets.used;
  for (guint i = 0; i < used->len; i++)
    target_end(used->pdata[i], AM_FLUSH, NULL);
  for (guint i = 0; i < used->len; i++)
    window_wait(window, target_is_complete, used->pdata[i]);
  targets_forget_used(window);
}

void
targets_flush_local(Window *window)
{
  GPtrArray *backlog = window->targets.backlog;
  for (guint i = 0; i < backlog->len; i++) {
    Target *target = backlog->pdata[i];
    target->in_backlog = FALSE;
    target_hurry(target);
  }
  g_ptr_array_set_size(backlog, 0);
  window_wait(window, count_is_zero, &window->targets.locally_incomplete);
}

void
targets_forget_used(Window *window)
{
  GPtrArray *used = window->targets.used;
  for (guint i = 0; i < used->len; i++) {
    Target *target = used->pdata[i];
    target->is_used = FALSE;
    target->fence_messages = 0;
  }
  g_ptr_array_set_size(used, 0);
}
