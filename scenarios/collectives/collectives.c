#include "scenarios/collectives/collectives.h"

#include "scenarios/collectives/exchange.h"
#include "sim/base/error.h"
#include "sim/nbc_schedules/catalogue.h"

/* Leaves room in 63 bits for uneven blocks and for an algorithm's scratch. */
#define VECTOR_LIMIT ((guint64) 1 << 56)

typedef struct {
  Collective collective;
  const char *call;
} Details;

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

static gboolean
makes_sense(const CollArgs *shape, const Settings *settings, GError **error)
{
  const CollectiveInfo *info = collective_info(shape->collective);

  if (shape->root < 0 || shape->root >= shape->size)
    return error_input(error, "the root is %d, but the ranks are 0 to %d", shape->root,
                       shape->size - 1);
  if (shape->bytes % shape->element != 0)
    return error_input(error,
                       "%s sums 32-bit integers, so its size must be a multiple of 4, not %zu",
                       info->name, shape->bytes);
  if (shape->bytes > VECTOR_LIMIT / shape->size)
    return error_input(error, "the size times the ranks may be at most 64 PiB");
  if (info->output == SIDE_PER_NEIGHBOR && settings->coll_in_place)
    return error_input(error, "%s cannot run with coll.in_place=yes", info->name);
  return TRUE;
}

gboolean
collective_admit(const Scenario *scenario, const RunOutline *run, Estimate *estimate,
                 GError **error)
{
  const Details *details = scenario->details;
  const CollArgs shape = collective_run_shape(details->collective, run);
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
  const CollArgs shape = collective_run_shape(details->collective, &outline);

  return makes_sense(&shape, first->settings, error) &&
         exchange_run(job, details->call, &shape, workload, measurement, error);
}

#define ROW(collective, stem, more_axes, text)                                                     \
  &(const Scenario)                                                                                \
  {                                                                                                \
    .name = "i" stem, .summary = (text), .kind = SCENARIO_COLLECTIVE,                              \
    .axes = AXIS_ALGORITHM | AXIS_OVERLAP | (more_axes),                                           \
    .details = &(const Details){collective, "MPI_I" stem}, .admit = admit, .run = run_collective   \
  }

static const Scenario *const scenarios[] = {
    ROW(COLL_BARRIER, "barrier", 0, "no rank leaves before all have entered"),
    ROW(COLL_BCAST, "bcast", AXIS_SIZE | AXIS_ROOT, "the root's data goes to every rank"),
    ROW(COLL_GATHER, "gather", AXIS_SIZE | AXIS_ROOT, "the root gets a block from each rank"),
    ROW(COLL_GATHERV, "gatherv", AXIS_SIZE | AXIS_ROOT, "igather with uneven blocks"),
    ROW(COLL_SCATTER, "scatter", AXIS_SIZE | AXIS_ROOT, "each rank gets a block from the root"),
    ROW(COLL_SCATTERV, "scatterv", AXIS_SIZE | AXIS_ROOT, "iscatter with uneven blocks"),
    ROW(COLL_ALLGATHER, "allgather", AXIS_SIZE, "every rank gets every rank's block"),
    ROW(COLL_ALLGATHERV, "allgatherv", AXIS_SIZE, "iallgather with uneven blocks"),
    ROW(COLL_ALLTOALL, "alltoall", AXIS_SIZE, "each rank sends each rank a block of its own"),
    ROW(COLL_ALLTOALLV, "alltoallv", AXIS_SIZE, "ialltoall with uneven blocks"),
    ROW(COLL_ALLTOALLW, "alltoallw", AXIS_SIZE,
        "ialltoall with uneven blocks, each with its own type"),
    ROW(COLL_REDUCE, "reduce", AXIS_SIZE | AXIS_ROOT,
        "the root gets the sum of all ranks' vectors"),
    ROW(COLL_ALLREDUCE, "allreduce", AXIS_SIZE, "every rank gets the sum of all ranks' vectors"),
    ROW(COLL_REDUCE_SCATTER_BLOCK, "reduce_scatter_block", AXIS_SIZE,
        "each rank gets one block of the sum"),
    ROW(COLL_REDUCE_SCATTER, "reduce_scatter", AXIS_SIZE,
        "ireduce_scatter_block with uneven blocks"),
    ROW(COLL_SCAN, "scan", AXIS_SIZE, "each rank gets the sum up to and with its own vector"),
    ROW(COLL_EXSCAN, "exscan", AXIS_SIZE, "each rank gets the sum of the lower ranks' vectors"),
    ROW(COLL_NEIGHBOR_ALLGATHER, "neighbor_allgather", AXIS_SIZE,
        "one block goes to all neighbours on a periodic grid"),
    ROW(COLL_NEIGHBOR_ALLGATHERV, "neighbor_allgatherv", AXIS_SIZE,
        "ineighbor_allgather with uneven blocks"),
    ROW(COLL_NEIGHBOR_ALLTOALL, "neighbor_alltoall", AXIS_SIZE,
        "each neighbour on a periodic grid gets a block of its own"),
    ROW(COLL_NEIGHBOR_ALLTOALLV, "neighbor_alltoallv", AXIS_SIZE,
        "ineighbor_alltoall with uneven blocks"),
    ROW(COLL_NEIGHBOR_ALLTOALLW, "neighbor_alltoallw", AXIS_SIZE,
        "ineighbor_alltoall with uneven blocks, each with its own type"),
    NULL,
};

const Scenario *const *
collective_scenarios(void)
{
  return scenarios;
}
