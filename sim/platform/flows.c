#include "sim/platform/flows.h"

#include "sim/platform/loaded.h"
#include "sim/platform/simgrid.h"

typedef struct {
  void (*done)(gpointer data, Time when);
  gpointer data;
} Flow;

void
flows_start(Platform *platform, int source, int target, guint64 bytes,
            void (*done)(gpointer data, Time when), gpointer data)
{
  FlowClock *clock = &platform->flows;
  Flow *flow = g_new(Flow, 1);

  *flow = (Flow){done, data};
  if (clock->under_way++ == 0)
    clock->origin = (FlowOrigin){clock->now, simgrid_clock()};
  simgrid_start_flow(source, target, bytes, flow);
}

void
flows_advance(Platform *platform, Time limit)
{
  FlowClock *clock = &platform->flows;
  if (limit <= clock->now)
    return;
  if (clock->under_way == 0) {
    clock->now = limit;
    return;
  }

  const FlowOrigin origin = clock->origin;
  const double goal =
      limit == G_MAXINT64 ? -1 : origin.seconds + time_to_seconds(limit - origin.time);
  while (clock->ended->len == 0 && (goal < 0 || simgrid_clock() < goal))
    simgrid_step(goal, clock->ended);

  const Time reached = origin.time + time_from_seconds(simgrid_clock() - origin.seconds);
  clock->now = clock->ended->len == 0 ? limit : CLAMP(reached, clock->now, limit);
  clock->under_way -= clock->ended->len;
  for (guint i = 0; i < clock->ended->len; i++) {
    g_autofree Flow *flow = clock->ended->pdata[i];
    flow->done(flow->data, clock->now);
  }
  g_ptr_array_set_size(clock->ended, 0);
}
