/* Charging time to the agent that is running. */
#pragma once

#include "sim/hosts/node.h"

/* For work_reserve, where other things may take from the agent's core, or it from the rank's. */
Time work_reserve_shared(Node *node, Time duration);

/* Advances the running agent's clock, and returns when the work starts. It reports nothing. */
static inline Time
work_reserve(Node *node, Time duration)
{
  if (G_UNLIKELY(node->running != &node->cpu || node->machine->is_noisy))
    return work_reserve_shared(node, duration);
  const Time start = MAX(node->cpu.free_at, node->machine->engine.now);

  node->cpu.free_at = time_add(start, duration);
  return start;
}

/* Reports what the running agent did since `start`, as the cause of whatever it does next. It fills
 * in the work's agent and what that did before. */
void work_report(Node *node, Time start, WorkEvent work);

static inline void
work_charge(Node *node, WorkKind kind, Time duration)
{
  if (duration == 0)
    return;
  const Time start = work_reserve(node, duration);
  if (G_UNLIKELY(events_wanted(node->endpoint.events, EVENT_WORK)))
    work_report(node, start, (WorkEvent){.kind = kind});
}

/* Reports the beginning or the end of the rank's MPI call. */
static inline void
work_report_call(Node *node, EventKind kind)
{
  Endpoint *endpoint = &node->endpoint;

  if (!events_wanted(endpoint->events, kind))
    return;
  Event event = endpoint_event(endpoint, kind);
  event.start = node->since;
  event.call = node->call;
  endpoint->cause = node->cpu.last_event = events_emit(endpoint->events, &event);
}
