#include "sim/hosts/deferred.h"

#include "sim/hosts/pacing.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/spin.h"
#include "sim/hosts/streams.h"

typedef struct {
  Item item;
  Callback callback;
} DeferredCall;

typedef struct {
  Timer timer;
  Node *node;
  Item *call;
} Delay;

static void
run_deferred(G_GNUC_UNUSED Node *node, Item *item)
{
  callback_run(((DeferredCall *) item)->callback);
  pool_free(item, sizeof(DeferredCall));
}

static Item *
deferred_new(Callback callback, OpId op, EventId cause)
{
  DeferredCall *call = pool_alloc(sizeof *call);

  *call = (DeferredCall){{.run = run_deferred, .op = op, .cause = cause}, callback};
  return &call->item;
}

static void
post(Node *node, Item *call)
{
  if (G_UNLIKELY(node->machine->streams != NULL))
    streams_run_free(node, call);
  else
    progress_post(node, call);
}

void
deferred_post(Node *node, Callback callback, OpId op, EventId cause)
{
  if (callback.run != NULL)
    post(node, deferred_new(callback, op, cause));
}

void
deferred_post_to_nic(Node *node, Callback callback, OpId op, EventId cause)
{
  progress_post_to_nic(node, deferred_new(callback, op, cause));
}

void
deferred_queue(Endpoint *endpoint, DeferKind kind, Callback work)
{
  Node *node = node_of(endpoint);
  Item *item = deferred_new(work, endpoint->op, endpoint->cause);
  static const LaneKind lanes[] = {[DEFER_RECEIVE] = LANE_RECEIVES,
                                   [DEFER_COMPUTATION] = LANE_COMPUTATIONS,
                                   [DEFER_TO_LAST_SEND] = LANE_SENDS};
  static const PacedQueue queues[] = {[DEFER_RECEIVE] = PACED_RECEIVES,
                                      [DEFER_COMPUTATION] = PACED_COMPUTATIONS,
                                      [DEFER_TO_LAST_SEND] = PACED_SENDS};

  if (G_UNLIKELY(node->machine->streams != NULL)) {
    streams_queue(node, endpoint->stream, lanes[kind], item);
    return;
  }
  item->ready = node_now(node);
  pacing_push(node, queues[kind], item);
  progress_wake(node);
}

static void
set_delay(Node *node, Item *call, void (*fire)(Timer *), Time time)
{
  Delay *delay = pool_alloc(sizeof *delay);

  *delay = (Delay){{fire}, node, call};
  spin_note_delay(node->machine, 1);
  engine_set(&node->machine->engine, &delay->timer, time);
}

static Delay
take_delay(Timer *timer)
{
  const Delay delay = *(Delay *) timer;

  pool_free(timer, sizeof delay);
  spin_note_delay(delay.node->machine, -1);
  return delay;
}

static void
on_timer(Timer *timer)
{
  const Delay delay = take_delay(timer);
  post(delay.node, delay.call);
}

void
deferred_post_at(Node *node, Callback callback, OpId op, EventId cause, Time time)
{
  set_delay(node, deferred_new(callback, op, cause), on_timer, time);
}

void
deferred_after_delay(Endpoint *endpoint, Time duration, Callback callback)
{
  Node *node = node_of(endpoint);
  Item *call = deferred_new(callback, endpoint->op, endpoint->cause);

  if (node->machine->streams != NULL)
    call->age = ++node->machine->last_age;
  set_delay(node, call, on_timer, time_add(node_now(node), duration));
}

static void
on_work_done(Timer *timer)
{
  const Delay delay = take_delay(timer);

  spin_note_offloaded(delay.node->machine, -1);
  delay.node->endpoint.cause = delay.call->cause;
  run_deferred(delay.node, delay.call);
  progress_serve(delay.node);
}

/* A progress thread needs no such delay: it holds the lock that every MPI call takes. */
void
deferred_after_work(Endpoint *endpoint, Callback publish)
{
  Node *node = node_of(endpoint);

  if (node->running->kind != AGENT_NIC || node->helper.free_at <= node->machine->engine.now) {
    callback_run(publish);
    return;
  }
  spin_note_offloaded(node->machine, 1);
  set_delay(node, deferred_new(publish, endpoint->op, endpoint->cause), on_work_done,
            node->helper.free_at);
}
