#include "sim/hosts/progress.h"

#include "sim/hosts/calls.h"
#include "sim/hosts/work.h"

static void
arm(Node *node, Agent *agent, Time time)
{
  if (agent->armed)
    return;
  agent->armed = TRUE;
  engine_set(&node->machine->engine, &agent->timer, MAX(time, node->machine->engine.now));
}

static gboolean
has_thread(const Node *node)
{
  return node->machine->config.progress == PROGRESS_THREAD;
}

static gboolean
is_inside_mpi(const Node *node)
{
  return node->call_depth > 0 || node->phase == PHASE_ALIGNING || node->phase == PHASE_ENDED;
}

/* The agent that may run handlers now, if any. */
static Agent *
serving_agent(Node *node)
{
  const Progress progress = node->machine->config.progress;

  if (progress != PROGRESS_OFFLOAD && is_inside_mpi(node))
    return &node->cpu;
  return progress == PROGRESS_POLLING ? NULL : &node->helper;
}

static void
run_received(Node *node, Agent *agent, Item *item)
{
  const Costs *costs = &node->machine->costs;
  /* Unless the item lay waiting for an MPI call, a busy agent is what held it up. */
  const gboolean queued =
      agent->free_at > item->ready && (agent != &node->cpu || node->since <= item->ready);
  Time cost = item->is_packet ? costs_per_packet(costs, agent->kind) : 0;
  Time transfer = 0;

  if (G_UNLIKELY(costs->paced) && item->is_packet) {
    cost = time_add(cost, costs_past_first_byte(costs->receive_per_byte, item->length));
    transfer = costs_past_first_byte(costs->receive_per_byte - costs->send_per_byte, item->length);
    node->receive_gate = node_gate_after(node, node_now(node), item->length);
  }
  node->endpoint.cause = queued ? agent->last_event : item->cause;
  const Time start = work_reserve(node, cost);
  if (events_wanted(node->endpoint.events, EVENT_WORK))
    work_report(node, start,
                (WorkEvent){.kind = WORK_RECEIVE,
                            .arrival = item->cause,
                            .ready = item->ready,
                            .transfer = transfer});
  item->run(node, item);
}

static void
run_own(Node *node, Agent *agent, Item *item)
{
  node->endpoint.op = item->op;
  node->endpoint.cause = MAX(agent->last_event, item->cause);
  item->run(node, item);
}

/* A gate has a timer of its own, as a packet may give the agent work before it opens. */
static void
wake_at_gate(Node *node, Time time)
{
  if (node->gate_timer_at > node->machine->engine.now && node->gate_timer_at <= time)
    return;
  node->gate_timer_at = time;
  engine_set(&node->machine->engine, &node->gate_timer, time);
}

static Time
opens_at(const Node *node, const ItemQueue *queue)
{
  if (queue->head == NULL)
    return G_MAXINT64;
  if (queue == &node->held)
    return node->send_gate;
  return queue->head->is_packet ? node->receive_gate : 0;
}

/* A packet that arrives at this very moment may be older than the node's own work, though its timer
 * is yet to fire. If there may be one, the node is woken again behind it. */
static gboolean
waits_for_arrivals(Node *node)
{
  const Time now = node->machine->engine.now;

  if (node->inbox.head != NULL || node->last_due < now || node->arrivals_seen_at == now)
    return FALSE;
  node->arrivals_seen_at = now;
  wake_at_gate(node, now);
  return TRUE;
}

/* NULL if the NIC lets nothing through yet; the node is then woken when it does. */
static ItemQueue *
oldest_open_queue(Node *node, gboolean may_receive)
{
  ItemQueue *const queues[] = {&node->held, &node->chores, &node->postings, &node->inbox};
  ItemQueue *oldest = NULL;
  Time first_opening = G_MAXINT64;

  for (gsize i = 0; i < G_N_ELEMENTS(queues) - !may_receive; i++) {
    const Time opening = opens_at(node, queues[i]);
    if (opening > node->machine->engine.now)
      first_opening = MIN(first_opening, opening);
    else if (oldest == NULL || queues[i]->head->age < oldest->head->age)
      oldest = queues[i];
  }
  if (oldest == NULL && first_opening != G_MAXINT64)
    wake_at_gate(node, first_opening);
  return oldest != NULL && may_receive && waits_for_arrivals(node) ? NULL : oldest;
}

/* Runs the oldest item that the NIC lets through. The agent is free. FALSE if there is none yet. */
static gboolean
run_one(Node *node, Agent *agent, gboolean may_receive)
{
  ItemQueue *queue = G_LIKELY(!node->machine->costs.paced)
                         ? (may_receive && node->inbox.head != NULL ? &node->inbox : NULL)
                         : oldest_open_queue(node, may_receive);
  if (queue == NULL)
    return FALSE;
  Item *item = item_queue_pop(queue);

  node->running = agent;
  node->endpoint.op = item->op;
  if (queue != &node->inbox) {
    run_own(node, agent, item);
  } else {
    node->budget -= agent == &node->cpu && node->budget > 0;
    run_received(node, agent, item);
  }
  while (node->postings.head != NULL && node->postings.head->ready <= node->machine->engine.now)
    run_own(node, agent, item_queue_pop(&node->postings));
  node->running = &node->cpu;
  return TRUE;
}

static void
serve_beside_rank(Node *node)
{
  Agent *helper = &node->helper;

  while ((node->inbox.head != NULL || node_has_work_in_turn(node)) &&
         serving_agent(node) == helper) {
    const Time ready = MAX(helper->free_at, node->thread_awake_at);
    if (ready > node->machine->engine.now) {
      arm(node, helper, ready);
      return;
    }
    if (!run_one(node, helper, TRUE))
      return;
  }
}

/* The CPU is free. */
static gboolean
phase_is_over(Node *node)
{
  switch (node->phase) {
  case PHASE_WAITING:
    return node->condition(node->condition_data);
  case PHASE_POLLING:
  case PHASE_LEAVING:
    if (serving_agent(node) != &node->cpu)
      return TRUE;
    /* Only what is there now, or a busy target would never get out. */
    if (node->budget == BUDGET_UNCOUNTED)
      node->budget = (int) node->inbox.length;
    return node->budget == 0 && !node_has_work_in_turn(node);
  case PHASE_STARTING:
  case PHASE_COMPUTING:
    return TRUE;
  default:
    return FALSE;
  }
}

static void
end_phase(Node *node)
{
  const Phase phase = node->phase;

  /* A CPU that sat idle was woken by the latest thing that happened at its node. */
  if (phase == PHASE_WAITING && node->cpu.free_at < node->machine->engine.now)
    node->cpu.last_event = node->endpoint.cause;
  node->phase = PHASE_RUNNING;
  node->endpoint.op = node->own_op;
  node->endpoint.cause = node->cpu.last_event;
  calls_end_phase(node, phase);
  if (phase == PHASE_LEAVING && has_thread(node) && node->inbox.head != NULL) {
    node->thread_awake_at = time_add(node_now(node), node->endpoint.settings->thread_wakeup);
    arm(node, &node->helper, node->thread_awake_at);
  }
}

static void
resume_rank(Node *node)
{
  Machine *machine = node->machine;

  if (node->fiber != NULL) {
    end_phase(node);
    machine->on_stack = node;
    callback_run(node->resumed);
    fiber_resume(node->fiber);
    callback_run(node->suspended);
    machine->on_stack = NULL;
    return;
  }
  /* A loop and not a recursion, however many phases are over at once. */
  do {
    node->goes_on = FALSE;
    end_phase(node);
    callback_run(node->then);
  } while (node->goes_on && !machine->engine.halted);
}

/* A call that stays for its own operation's sake takes packets meanwhile, as LogGOPSim would. */
static gboolean
awaits_own_turn(const Node *node)
{
  return (node->held.head != NULL && node->held.head->op == node->own_op) ||
         (node->postings.head != NULL && node->postings.head->op == node->own_op) ||
         (node->chores.head != NULL && node->chores.head->op == node->own_op);
}

void
progress_serve(Node *node)
{
  Machine *machine = node->machine;

  serve_beside_rank(node);
  while (node->phase != PHASE_RUNNING && !machine->engine.halted) {
    if (node->cpu.free_at > machine->engine.now) {
      arm(node, &node->cpu, node->cpu.free_at);
      return;
    }
    if (phase_is_over(node)) {
      resume_rank(node);
      return;
    }
    const gboolean is_poll = node->phase == PHASE_POLLING || node->phase == PHASE_LEAVING;
    if (serving_agent(node) != &node->cpu ||
        !run_one(node, &node->cpu, !is_poll || node->budget > 0 || awaits_own_turn(node)))
      return;
  }
}

/* Whether the rank can go on with no other event in between, which spares it a suspension. */
static gboolean
is_over_at_once(Node *node)
{
  Engine *engine = &node->machine->engine;

  if (node->machine->engine.halted || node->cpu.free_at >= TIME_LIMIT)
    return FALSE;
  if (node->phase == PHASE_WAITING)
    return node->condition(node->condition_data);
  if (node->cpu.free_at > engine->now && !engine_skip_to(engine, node->cpu.free_at))
    return FALSE;
  return phase_is_over(node);
}

void
progress_suspend(Node *node, Phase phase, Callback then)
{
  const gboolean on_stack = node->machine->on_stack == node;

  node->phase = phase;
  node->then = then;
  node->own_op = node->endpoint.op;
  if (phase != PHASE_STARTING && is_over_at_once(node)) {
    if (on_stack)
      end_phase(node);
    node->goes_on = !on_stack;
    return;
  }
  node->progressed = TRUE;
  if (phase != PHASE_WAITING || node->inbox.head != NULL || node_has_work_in_turn(node) ||
      node->cpu.free_at > node->machine->engine.now)
    arm(node, &node->cpu, node->cpu.free_at);
  if (on_stack)
    fiber_suspend(node->fiber);
}

void
progress_wake(Node *node)
{
  Agent *agent = serving_agent(node);
  if (agent != NULL)
    arm(node, agent, agent->free_at);
}

void
progress_wake_rank(Node *node)
{
  arm(node, &node->cpu, node->cpu.free_at);
}

void
progress_post(Node *node, Item *item)
{
  const Time now = node->machine->engine.now;

  item->ready = now;
  if (has_thread(node) && node->inbox.head == NULL && node->helper.free_at < now)
    node->thread_awake_at = time_add(now, node->endpoint.settings->thread_wakeup);
  item_queue_push(&node->inbox, item);
  progress_serve(node);
}

void
progress_post_free(Node *node, Item *item)
{
  Agent *agent = serving_agent(node);

  if (agent == NULL || agent->kind == AGENT_THREAD) {
    progress_post(node, item);
    return;
  }
  item->ready = node->machine->engine.now;
  node->running = agent;
  node->endpoint.op = item->op;
  run_received(node, agent, item);
  node->running = &node->cpu;
  progress_serve(node);
}

void
progress_run_steps(Endpoint *endpoint, Callback steps)
{
  Node *node = node_of(endpoint);

  if (node->helper.kind != AGENT_NIC || node->running == &node->helper) {
    callback_run(steps);
    return;
  }
  if (node->helper.free_at > node_now(node))
    endpoint->cause = node->helper.last_event;
  else
    node->helper.free_at = node_now(node);
  node->running = &node->helper;
  callback_run(steps);
  node->running = &node->cpu;
  endpoint->cause = node->cpu.last_event;
}

static void
on_cpu_free(Timer *timer)
{
  Node *node = TIMER_OWNER(timer, Node, cpu.timer);
  node->cpu.armed = FALSE;
  progress_serve(node);
}

static void
on_helper_free(Timer *timer)
{
  Node *node = TIMER_OWNER(timer, Node, helper.timer);
  node->helper.armed = FALSE;
  progress_serve(node);
}

static void
on_gate_open(Timer *timer)
{
  progress_serve(TIMER_OWNER(timer, Node, gate_timer));
}

void
progress_init(Node *node)
{
  const gboolean offloads = node->machine->config.progress == PROGRESS_OFFLOAD;

  node->cpu = (Agent){.timer = {on_cpu_free}, .kind = AGENT_CPU};
  node->helper = (Agent){.timer = {on_helper_free}, .kind = offloads ? AGENT_NIC : AGENT_THREAD};
  node->running = &node->cpu;
  node->gate_timer.fire = on_gate_open;
}
