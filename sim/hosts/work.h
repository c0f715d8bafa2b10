/* Charging time to the agent that is running. */
#pragma once

#include "sim/hosts/node.h"

/* Advances the running agent's clock, and returns when the work starts. It reports nothing. */
Time work_reserve(Node *node, Time duration);
/* Reports what the running agent did since `start`, as the cause of whatever it does next. It fills
 * in the work's agent and what that did before. */
void work_report(Node *node, Time start, WorkEvent work);

static inline void
work_charge(Node *node, WorkKind kind, Time duration)
{
  if (duration == 0)
    return;
  const Time start = work_reserve(node, duration);
  if (events_wanted(node->endpoint.events, EVENT_WORK))
    work_report(node, start, (WorkEvent){.kind = kind});
}
