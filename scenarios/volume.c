#include "scenarios/volume.h"

#include "scenarios/collectives/collectives.h"
#include "scenarios/goal/goal.h"
#include "scenarios/rma/common.h"

/* With its share of the acknowledgements and the synchronisation. */
#define PACKETS_PER_RMA_OPERATION 3

static Volume
of_collective(const Scenario *scenario, const RunOutline *run)
{
  Estimate estimate;

  if (!collective_admit(scenario, run, &estimate, NULL))
    return (Volume){0};
  return (Volume){estimate.packets, estimate.bytes, estimate.in_flight};
}

static Volume
of_goal(const Goal *goal)
{
  Volume volume = {.under_way = goal->rank_count};

  for (guint i = 0; i < goal->operations->len; i++) {
    const GoalOperation *operation = &g_array_index(goal->operations, GoalOperation, i);
    if (operation->kind == STEP_SEND) {
      volume.packets++;
      volume.bytes += (double) operation->amount;
    }
  }
  return volume;
}

static Volume
of_rma(const Scenario *scenario, const RunOutline *run)
{
  const Settings *settings = run->settings;
  const gboolean is_halo = (scenario->axes & AXIS_OVERLAP) != 0;
  const double bytes = scenario->axes & AXIS_SIZE ? (double) run->workload->bytes : 0;
  const double origins = scenario == &scenario_rma_latency ? 1 : run->ranks;
  const double at_once = is_halo ? origins * 2 * (double) settings->workload_dimensions : origins;
  const double operations =
      at_once * (double) (is_halo ? settings->workload_exchanges : settings->workload_iterations);

  return (Volume){operations * PACKETS_PER_RMA_OPERATION, operations * bytes, at_once};
}

Volume
scenario_volume(const Scenario *scenario, const RunOutline *run)
{
  switch (scenario->kind) {
  case SCENARIO_COLLECTIVE:
    return of_collective(scenario, run);
  case SCENARIO_RMA:
    return of_rma(scenario, run);
  case SCENARIO_GOAL:
    return of_goal(scenario->details);
  default:
    return (Volume){0};
  }
}
