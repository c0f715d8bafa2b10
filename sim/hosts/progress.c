#include "sim/hosts/progress.h"

#include "sim/hosts/pacing.h"
#include "sim/hosts/spin.h"
#include "sim/hosts/work.h"

static inline void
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
static inline Agent *
serving_agent(Node *node)
{
  const Progress progress = node->machine->config.progress;

  if (progress != PROGRESS_OFFLOAD && is_inside_mpi(node))
    return &node->cpu;
  return progress == PROGRESS_POLLING ? NULL : &node->helper;
}

static inline void
run_received(Node *node, Agent *agent, Item *item)
{
  const Costs *costs = &node->machine->costs;
  /* Unless the item lay waiting for an MPI call, a busy agent is what held it up. */
  const gboolean queued =
      agent->free_at > item->ready && (agent != &node->cpu || node->since <= item->ready);
  Time cost = item->is_packet ? costs_of_agent(costs, agent->kind)->per_packet : 0;
  const gsize paced_length =
      node->pacing != NULL && item->is_packet ? transfer_length(transfer_of_item(item)) : 0;

  if (node->pacing != NULL && item->is_packet) {
    cost = time_add(cost, costs_past_first_byte(costs->receive_per_byte, paced_length));
    node->pacing->receive_gate = pacing_gate_after(node->machine, node_now(node), paced_length);
  }
  node->endpoint.op = item->op;
  node->endpoint.cause = queued ? agent->last_event : item->cause;
  const Time start = work_reserve(node, cost);
  if (G_UNLIKELY(events_wanted(node->endpoint.events, EVENT_WORK)))
    work_report(node, start,
                (WorkEvent){.kind = WORK_RECEIVE,
                            .arrival = item->cause,
                            .ready = item->ready,
                            .transfer = costs_past_first_byte(
                                costs->receive_per_byte - costs->send_per_byte, paced_length)});
  item->run(node, item);
}

static inline void
run_from_inbox(Node *node, Agent *agent)
{
  node->inbox_length--;
  node->budget -= agent == &node->cpu && node->budget > 0;
  run_received(node, agent, item_queue_pop(&node->inbox));
}

static inline void
run_own(Node *node, Agent *agent, Item *item)
{
  node->endpoint.op = item->op;
  node->endpoint.cause = MAX(agent->last_event, item->cause);
  (item->is_packet ? node->machine->start_queued_send : item->run)(node, item);
}

static gboolean
run_paced(Node *node, Agent *agent, gboolean may_receive)
{
  ItemQueue *queue = pacing_next(node, may_receive);
  ItemQueue *receives = &node->pacing->queues[PACED_RECEIVES];

  if (queue == NULL)
    return FALSE;
  node->running = agent;
  if (queue == &node->inbox)
    run_from_inbox(node, agent);
  else
    run_own(node, agent, item_queue_pop(queue));
  while (receives->head != NULL && receives->head->ready <= node->machine->engine.now)
    run_own(node, agent, item_queue_pop(receives));
  node->running = &node->cpu;
  return TRUE;
}

/* Runs the next item. The agent is free. FALSE if there is none yet. */
static inline gboolean
run_one(Node *node, Agent *agent, gboolean may_receive)
{
  if (node->pacing != NULL)
    return (node->inbox.head != NULL || pacing_has_work(node)) &&
           run_paced(node, agent, may_receive);
  if (!may_receive || node->inbox.head == NULL)
    return FALSE;
  node->running = agent;
  run_from_inbox(node, agent);
  node->running = &node->cpu;
  return TRUE;
}

static void
serve_beside_rank(Node *node)
{
  Agent *helper = &node->helper;

  while ((node->inbox.head != NULL || pacing_has_work(node)) && serving_agent(node) == helper) {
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
static inline gboolean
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
      node->budget = node->inbox_length;
    return node->budget == 0 && !pacing_has_work(node);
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
  if (phase == PHASE_LEAVING) {
    work_report_call(node, EVENT_CALL_END);
    node->call_depth = 0;
  }
  /* Only now is its length known: a progress thread may have taken some of the core. */
  if (phase == PHASE_COMPUTING && node_now(node) > node->since &&
      events_wanted(node->endpoint.events, EVENT_WORK))
    work_report(node, node->since, (WorkEvent){.kind = WORK_COMPUTE});
  if (phase == PHASE_LEAVING && has_thread(node) && node->inbox.head != NULL) {
    node->thread_awake_at = time_add(node_now(node), node->endpoint.settings->thread_wakeup);
    arm(node, &node->helper, node->thread_awake_at);
  }
}

static void
resume_rank(Node *node)
{
  Machine *machine = node->machine;

  if (node->stack != NULL) {
    end_phase(node);
    machine->on_stack = node;
    callback_run(node->stack->program.resumed);
    fiber_resume(node->stack->fiber);
    callback_run(node->stack->program.suspended);
    machine->on_stack = NULL;
    return;
  }
  /* A loop and not a recursion, however many phases are over at once. */
  do {
    machine->goes_on = FALSE;
    end_phase(node);
    callback_run(node->then);
  } while (machine->goes_on && !machine->engine.halted);
}

void
progress_serve(Node *node)
{
  Machine *machine = node->machine;

  if (machine->config.progress != PROGRESS_POLLING)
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
        !run_one(node, &node->cpu, !is_poll || node->budget > 0 || pacing_awaits_own_turn(node)))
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
    node->machine->goes_on = !on_stack;
    return;
  }
  node->progressed = TRUE;
  if (phase != PHASE_WAITING || node->inbox.head != NULL || pacing_has_work(node) ||
      node->cpu.free_at > node->machine->engine.now)
    arm(node, &node->cpu, node->cpu.free_at);
  if (on_stack)
    fiber_suspend(node->stack->fiber);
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
  spin_note_post(node->machine);
  item_queue_push(&node->inbox, item);
  node->inbox_length++;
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
  progress_run_on(node, agent, item, TRUE);
  progress_serve(node);
}

void
progress_run_on(Node *node, Agent *agent, Item *item, gboolean has_arrived)
{
  node->running = agent;
  (has_arrived ? run_received : run_own)(node, agent, item);
  node->running = &node->cpu;
}

void
progress_post_to_nic(Node *node, Item *item)
{
  Agent nic = {.kind = AGENT_NIC};

  if (node->helper.kind == AGENT_NIC) {
    progress_post(node, item);
    return;
  }
  item->ready = node->machine->engine.now;
  progress_run_on(node, &nic, item, TRUE);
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
  progress_serve(TIMER_OWNER(timer, Pacing, timer)->node);
}

void
progress_init(Node *node)
{
  const gboolean offloads = node->machine->config.progress == PROGRESS_OFFLOAD;

  node->cpu = (Agent){.timer = {on_cpu_free}, .kind = AGENT_CPU};
  node->helper = (Agent){.timer = {on_helper_free}, .kind = offloads ? AGENT_NIC : AGENT_THREAD};
  node->running = &node->cpu;
  if (node->pacing != NULL)
    *node->pacing = (Pacing){.timer = {on_gate_open}, .node = node};
}
