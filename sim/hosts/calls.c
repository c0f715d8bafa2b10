#include "sim/hosts/calls.h"

#include "sim/hosts/aggregation.h"
#include "sim/hosts/deferred.h"
#include "sim/hosts/memory.h"
#include "sim/hosts/packets.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/rdma.h"
#include "sim/hosts/spin.h"

static void
take_thread_lock(Node *node)
{
  if (node->helper.free_at > node_now(node)) {
    node->cpu.free_at = node->helper.free_at;
    node->endpoint.cause = node->cpu.last_event = node->helper.last_event;
  }
  work_charge(node, WORK_LOCK, node->endpoint.settings->thread_lock);
}

/* A user's reduction op runs inside a handler, and may call MPI from there. */
static gboolean
runs_own_code(const Node *node)
{
  return node->phase == PHASE_RUNNING && node->running == &node->cpu;
}

static void
enter(Endpoint *endpoint, const char *name, Site site)
{
  Node *node = node_of(endpoint);

  if (!runs_own_code(node) || node->call_depth++ > 0)
    return;
  node->since = node_now(node);
  node->call = (CallEvent){name, site, node->since};
  node->progressed = FALSE;
  work_report_call(node, EVENT_CALL_BEGIN);
  if (node->machine->config.progress == PROGRESS_THREAD)
    take_thread_lock(node);
}

void
machine_leave_then(Endpoint *endpoint, Callback then)
{
  Node *node = node_of(endpoint);

  if (node->call_depth > 1) {
    g_assert(then.run == NULL);
    node->call_depth--;
    return;
  }
  work_charge(node, WORK_POLL, spin_cost_of_call(node));
  node->budget = node->progressed ? 0 : BUDGET_UNCOUNTED;
  progress_suspend(node, PHASE_LEAVING, then);
}

void
machine_poll_then(Endpoint *endpoint, PollKind kind, Callback then)
{
  Node *node = node_of(endpoint);

  endpoint->counters.polls++;
  work_charge(node, WORK_POLL, spin_cost_of_poll(node, kind));
  node->progressed = TRUE;
  node->budget = BUDGET_UNCOUNTED;
  progress_suspend(node, PHASE_POLLING, then);
}

void
machine_wait_then(Endpoint *endpoint, Condition condition, gconstpointer data, Callback then)
{
  Node *node = node_of(endpoint);

  node->condition = condition;
  node->condition_data = data;
  progress_suspend(node, PHASE_WAITING, then);
}

void
machine_compute_then(Endpoint *endpoint, Time duration, Callback then)
{
  Node *node = node_of(endpoint);

  /* Inside a call, it is a callback of the user's that computes. */
  if (node->call_depth > 0 || !runs_own_code(node)) {
    g_assert(then.run == NULL);
    work_charge(node, WORK_COMPUTE, duration);
    return;
  }
  /* A thread that shares the core finishes its work first. */
  if (node->endpoint.settings->thread_core == THREAD_CORE_SHARED &&
      node->helper.kind == AGENT_THREAD)
    node->cpu.free_at = MAX(node->cpu.free_at, node->helper.free_at);
  node->since = node->machine->engine.now;
  work_reserve(node, MIN(duration, TIME_LIMIT));
  progress_suspend(node, PHASE_COMPUTING, then);
}

static void
leave(Endpoint *endpoint)
{
  if (runs_own_code(node_of(endpoint)))
    machine_leave_then(endpoint, (Callback){0});
}

static void
poll_once(Endpoint *endpoint, PollKind kind)
{
  Node *node = node_of(endpoint);

  if (runs_own_code(node))
    machine_poll_then(endpoint, kind, (Callback){0});
  else
    work_charge(node, WORK_POLL, MAX(node->machine->costs.poll, TIME_NS));
}

static void
wait_until(Endpoint *endpoint, Condition condition, gconstpointer data)
{
  machine_wait_then(endpoint, condition, data, (Callback){0});
}

static void
compute(Endpoint *endpoint, Time duration)
{
  machine_compute_then(endpoint, duration, (Callback){0});
}

static void
charge(Endpoint *endpoint, WorkKind kind, guint64 amount)
{
  Node *node = node_of(endpoint);

  if (kind == WORK_COMPUTE || kind == WORK_SEND)
    work_charge(node, kind, (Time) MIN(amount, (guint64) TIME_LIMIT));
  else
    memory_charge(node, kind, amount);
}

static Time
read_clock(Endpoint *endpoint)
{
  return node_now(node_of(endpoint));
}

static guint
choose(Endpoint *endpoint, ChoiceKind kind, guint count, const OpId *alternatives)
{
  const Node *node = node_of(endpoint);
  const Choice choice = {kind, count, endpoint->rank, endpoint->op, &node->call, alternatives};

  return chooser_answer(node->machine->chooser, &choice);
}

const FabricOps simulated_fabric = {
    .send = packets_send,
    .rdma = rdma_start,
    .expose = rdma_expose,
    .attach = rdma_attach,
    .region = rdma_region,
    .covers = rdma_covers,
    .aggregate = aggregation_start,
};

const ProgressOps simulated_progress = {
    .enter = enter,
    .poll = poll_once,
    .wait = wait_until,
    .leave = leave,
    .run_steps = progress_run_steps,
    .after_work = deferred_after_work,
    .choose = choose,
};

const CostOps simulated_cost = {
    .now = read_clock,
    .charge = charge,
    .compute = compute,
    .timer = deferred_after_delay,
};
