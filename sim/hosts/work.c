#include "sim/hosts/work.h"

#include "sim/hosts/noise.h"

static gboolean
uses_rank_core(const Node *node)
{
  return node->running->kind == AGENT_CPU ||
         (node->running->kind == AGENT_THREAD &&
          node->endpoint.settings->thread_core == THREAD_CORE_SHARED);
}

/* It serves one thing at a time, whichever of its ranks asks. */
static Time
occupy_engine(HostNic *nic, Time start, Time duration)
{
  return nic->engine_free_at = time_add(MAX(start, nic->engine_free_at), duration);
}

Time
work_reserve_shared(Node *node, Time duration)
{
  Machine *machine = node->machine;
  Agent *agent = node->running;
  const Time start = node_now(node);

  if (G_UNLIKELY(machine->is_noisy) && uses_rank_core(node))
    agent->free_at = noise_end_of_work(node, start, duration);
  else if (agent->kind == AGENT_NIC && machine->nics != NULL && duration > 0)
    agent->free_at = occupy_engine(&machine->nics[node->nic], start, duration);
  else
    agent->free_at = time_add(start, duration);

  if (agent->kind != AGENT_CPU) {
    machine->quiet_at = MAX(machine->quiet_at, agent->free_at);
    if (node->phase == PHASE_COMPUTING && uses_rank_core(node))
      node->cpu.free_at = time_add(node->cpu.free_at, agent->free_at - start);
  }
  return start;
}

void
work_report(Node *node, Time start, WorkEvent work)
{
  Endpoint *endpoint = &node->endpoint;
  Event event = endpoint_event(endpoint, EVENT_WORK);

  event.start = start;
  event.work = work;
  event.work.agent = node->running->kind;
  event.work.previous = node->running->last_event;
  endpoint->cause = node->running->last_event = events_emit(endpoint->events, &event);
}
