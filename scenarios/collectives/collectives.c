#include "scenarios/collectives/collectives.h"

#include "scenarios/collectives/exchange.h"
#include "sim/base/error.h"
#include "sim/nbc_schedules/catalogue.h"

/* Leaves room in 63 bits for uneven blocks and for an algorithm's scratch. */
#define VECTOR_LIMIT ((guint64) 1 << 56)

typedef struct {
  CollForm kind;
  const char *call;
} Details;

CollForm
collective_scenario_call(const Scenario *scenario)
{
  return ((const Details *) scenario->details)->kind;
}

CollArgs
collective_run_shape(Collective collective, const RunOutline *run)
{
  const CollectiveInfo *info = collective_info(collective);
  CollArgs shape = coll_args_init(collective, 0, run->ranks, run->settings);

  shape.root = info->rooted ? run->workload->root : 0;
  shape.bytes = info->output != SIDE_NONE ? run->workload->bytes : 0;
  shape.element = info->reduces ? sizeof(guint32) : 1;
  shape.in_place = info->has_in_place && run->settings->coll_in_place;
  return shape;
}

static CollArgs
shape_of(const Scenario *scenario, const RunOutline *run)
{
  const CollForm kind = collective_scenario_call(scenario);
  CollArgs shape = collective_run_shape(kind.collective, run);

  shape.blocking = kind.blocking;
  return shape;
}

static gboolean
makes_sense(const CollArgs *shape, const Settings *settings, GError **error)
{
  const CollectiveInfo *info = collective_info(shape->collective);
  const char *name = call_name((CollForm){shape->collective, shape->blocking});

  if (shape->root < 0 || shape->root >= shape->size)
    return error_input(error, "the root is %d, but the ranks are 0 to %d", shape->root,
                       shape->size - 1);
  if (shape->bytes % shape->element != 0)
    return error_input(error,
                       "%s sums 32-bit integers, so its size must be a multiple of 4, not %zu",
                       name, shape->bytes);
  if (shape->bytes > VECTOR_LIMIT / shape->size)
    return error_input(error, "the size times the ranks may be at most 64 PiB");
  if (info->output == SIDE_PER_NEIGHBOR && settings->coll_in_place)
    return error_input(error, "%s cannot run with coll.in_place=yes", name);
  return TRUE;
}

gboolean
collective_admit(const Scenario *scenario, const RunOutline *run, Estimate *estimate,
                 GError **error)
{
  const CollArgs shape = shape_of(scenario, run);
  const CollAlgorithm *named =
      run->algorithms != NULL ? run->algorithms->named[shape.collective] : NULL;

  return makes_sense(&shape, run->settings, error) &&
         (named == NULL || algorithm_admits(named, &shape, error)) &&
         estimate_run(&shape, run, estimate, error);
}

static gboolean
admit(const Scenario *scenario, const RunOutline *run, guint64 *memory, GError **error)
{
  Estimate estimate;

  if (!collective_admit(scenario, run, &estimate, error))
    return FALSE;
  *memory = estimate_memory(&estimate);
  return TRUE;
}

static gboolean
run_collective(const Scenario *scenario, Job *job, const Workload *workload,
               Measurement *measurement, GError **error)
{
  const Details *details = scenario->details;
  const Process *first = job_process(job, 0);
  const RunOutline outline = {
      .workload = workload, .settings = first->settings, .ranks = first->size};
  const CollArgs shape = shape_of(scenario, &outline);

  return makes_sense(&shape, first->settings, error) &&
         exchange_run(job, details->call, &shape, workload, measurement, error);
}

#define SCENARIO(collective, blocking, own_name, call, more_axes, text)                            \
  &(const Scenario){.name = (own_name),                                                            \
                    .summary = (text),                                                             \
                    .kind = SCENARIO_COLLECTIVE,                                                   \
                    .axes = AXIS_ALGORITHM | (more_axes),                                          \
                    .details = &(const Details){{collective, blocking}, call},                     \
                    .admit = admit,                                                                \
                    .run = run_collective},

static const Scenario *const scenarios[] = {
#define ROW(collective, name, call, axes, text)                                                    \
  SCENARIO(collective, FALSE, "i" name, "MPI_I" name, AXIS_OVERLAP | (axes), text)
#include "scenarios/collectives/collectives.def"
#define ROW(collective, name, call, axes, text)                                                    \
  SCENARIO(collective, TRUE, name, "MPI_" call, axes, "the blocking call: " text)
#include "scenarios/collectives/collectives.def"
    NULL,
};

const Scenario *const *
collective_scenarios(void)
{
  return scenarios;
}
