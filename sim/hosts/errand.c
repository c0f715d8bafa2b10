#include "sim/hosts/errand.h"

#include "sim/base/pool.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/spin.h"

typedef struct {
  Item item;
  Timer timer;
  Node *node;
  Callback callback;
} Errand;

static void
run_errand(G_GNUC_UNUSED Node *node, Item *item)
{
  callback_run(((Errand *) item)->callback);
  pool_free(item, sizeof(Errand));
}

static Errand *
errand_new(Node *node, Callback callback, OpId op, EventId cause)
{
  Errand *errand = pool_alloc(sizeof *errand);
  *errand = (Errand){
      .item = {.run = run_errand, .op = op, .cause = cause}, .node = node, .callback = callback};
  return errand;
}

void
errand_post(Node *node, Callback callback, OpId op, EventId cause)
{
  if (callback.run != NULL)
    progress_post(node, &errand_new(node, callback, op, cause)->item);
}

void
errand_in_turn(Endpoint *endpoint, TurnKind turn, Callback work)
{
  Node *node = node_of(endpoint);
  Item *item = &errand_new(node, work, endpoint->op, endpoint->cause)->item;
  ItemQueue *const queues[] = {[TURN_AFTER_OLDER_WORK] = &node->chores,
                               [TURN_AFTER_THIS_WORK] = &node->postings,
                               [TURN_WITH_LAST_SEND] = &node->held};

  item->age = ++node->machine->last_age;
  item->ready = node_now(node);
  item_queue_push(queues[turn], item);
  progress_wake(node);
}

static void
set_errand(Node *node, Callback callback, void (*fire)(Timer *), Time time)
{
  Errand *errand = errand_new(node, callback, node->endpoint.op, node->endpoint.cause);
  errand->timer.fire = fire;
  engine_set(&node->machine->engine, &errand->timer, time);
}

static void
on_timer(Timer *timer)
{
  Errand *errand = TIMER_OWNER(timer, Errand, timer);
  progress_post(errand->node, &errand->item);
}

void
errand_post_next(Node *node, Callback callback, OpId op, EventId cause)
{
  if (callback.run == NULL)
    return;
  Errand *errand = errand_new(node, callback, op, cause);
  errand->timer.fire = on_timer;
  engine_set(&node->machine->engine, &errand->timer, node->machine->engine.now);
}

void
errand_after_delay(Endpoint *endpoint, Time delay, Callback callback)
{
  Node *node = node_of(endpoint);
  set_errand(node, callback, on_timer, time_add(node_now(node), delay));
}

static void
on_work_done(Timer *timer)
{
  Errand *errand = TIMER_OWNER(timer, Errand, timer);
  Node *node = errand->node;

  spin_note_offloaded(node->machine, -1);
  node->endpoint.cause = errand->item.cause;
  run_errand(node, &errand->item);
  progress_serve(node);
}

/* A progress thread needs no such delay: it holds the lock that every MPI call takes. */
void
errand_after_work(Endpoint *endpoint, Callback publish)
{
  Node *node = node_of(endpoint);

  if (node->running->kind != AGENT_NIC || node->helper.free_at <= node->machine->engine.now) {
    callback_run(publish);
    return;
  }
  spin_note_offloaded(node->machine, 1);
  set_errand(node, publish, on_work_done, node->helper.free_at);
}
