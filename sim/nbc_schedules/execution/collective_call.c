#include "sim/nbc_schedules/execution/collective_call.h"

#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/execution/intercomm.h"
#include "sim/nbc_schedules/execution/overheads.h"
#include "sim/nbc_schedules/execution/side.h"
#include "sim/nbc_schedules/execution/staging.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/runtime/op.h"

/* ---- Topology ---- */

static void
release_topology(gpointer topology)
{
  topology_release(topology);
}

/* NULL where rank i is the world's rank i, which spares every rank a table of the others. */
static int *
world_ranks_of(const Comm *comm)
{
  int first, stride;

  if (group_is_strided(comm->group, &first, &stride) && first == 0 && stride == 1)
    return NULL;
  int *ranks = g_new(int, comm->size);
  for (int i = 0; i < comm->size; i++)
    ranks[i] = group_world_rank(comm->group, i);
  return ranks;
}

const CollTopology *
collective_topology(Comm *comm)
{
  if (comm->collective_cache == NULL) {
    g_autofree int *ranks = world_ranks_of(comm);
    const Layout *layout = comm->process->endpoint->layout;

    comm->collective_cache = (gpointer) topology_acquire(layout, comm->size, ranks);
    comm->collective_cache_free = release_topology;
  }
  return comm->collective_cache;
}

/* ---- The call as a builder sees it ---- */

static Datatype *
reduced_type(const CollectiveCall *call)
{
  const CollectiveSide *side = call->send.count > 0 ? &call->send : &call->receive;
  return call->op != NULL && side->count > 0 ? side->blocks[0].type : NULL;
}

static void
describe_op(const Op *op, const Datatype *type, CollArgs *args)
{
  args->commutative = op->commutative;
  args->predefined = op->function == NULL;
  args->exact = op_is_exact(op, type);
  /* A user's op is called with whole datatypes. */
  const Datatype *unit = args->predefined && type->element != NULL ? type->element : type;
  args->element = MAX(1, unit->size);
}

static Neighbors
neighbors_of(const Topology *topology)
{
  return (Neighbors){.source_count = topology->in.count,
                     .destination_count = topology->out.count,
                     .sources = topology->in.ranks,
                     .destinations = topology->out.ranks,
                     .cartesian = topology->kind == TOPOLOGY_CARTESIAN};
}

static gboolean
has_equal_blocks(const CollectiveSide *side)
{
  return side->count > 0 && !side->per_peer;
}

/* CollArgs.bytes */
static gsize
block_length(const CollectiveCall *call)
{
  if (has_equal_blocks(&call->send))
    return typed_size(call->send.blocks[0]);
  if (has_equal_blocks(&call->receive))
    return typed_size(call->receive.blocks[0]);
  /* The root of a scatterv in place. */
  if (call->collective == COLL_SCATTERV && call->in_place)
    return typed_size(call->send.blocks[call->root]);
  return 0;
}

/* NULL if CollArgs.bytes says it all. A rank need not receive from its neighbours as much as it
 * sends to them. */
static gsize *
offsets_of(const CollectiveSide *side, gsize bytes)
{
  const gboolean differs = has_equal_blocks(side) && typed_size(side->blocks[0]) != bytes;
  return side->per_peer || differs ? side_offsets(side) : NULL;
}

static CollArgs
describe(const CollectiveCall *call)
{
  Comm *comm = call->comm;
  const Datatype *type = reduced_type(call);
  CollArgs args = coll_args_init(call->collective, comm->rank, comm->size, comm->process->settings);

  args.root = call->root;
  args.blocking = call->blocking;
  args.bytes = block_length(call);
  args.in_place = call->in_place;
  args.topology = collective_topology(comm);
  if (type != NULL)
    describe_op(call->op, type, &args);
  if (collective_info(call->collective)->output == SIDE_PER_NEIGHBOR)
    args.neighbors = neighbors_of(comm->topology);
  return args;
}

/* ---- Starting ---- */

static Schedule *
build_within_group(const CollectiveCall *call, CollArgs args, const char **name, GError **error)
{
  g_autofree gsize *send_offsets = offsets_of(&call->send, args.bytes);
  g_autofree gsize *recv_offsets = offsets_of(&call->receive, args.bytes);

  args.send_offsets = send_offsets;
  args.recv_offsets = recv_offsets;
  const CollAlgorithm *algorithm =
      algorithm_choose(call->algorithms, &args, call->comm->process->settings, error);
  if (algorithm == NULL)
    return NULL;
  *name = algorithm->name;
  return schedule_build(algorithm, &args, error);
}

static Schedule *
obtain_schedule(const CollectiveCall *call, const CollArgs *args, const char **name, GError **error)
{
  KeptSchedule *kept = call->kept;

  if (kept != NULL && kept->schedule != NULL) {
    *name = kept->algorithm;
    return schedule_share(kept->schedule);
  }
  Schedule *schedule = comm_is_inter(call->comm) ? intercomm_build(call, args, name, error)
                                                 : build_within_group(call, *args, name, error);
  if (kept != NULL && schedule != NULL)
    *kept = (KeptSchedule){schedule_share(schedule), *name};
  return schedule;
}

static Request *
try_to_start(const CollectiveCall *call, GError **error)
{
  const CollArgs args = describe(call);
  ExecutionPlan plan = {.comm = call->comm,
                        .names.collective = collective_info(call->collective)->name,
                        .prepared = call->prepared,
                        .has_data = !call->no_data,
                        .counts = call->counts,
                        .op = call->op,
                        .type = reduced_type(call),
                        .operands_swap = args.exact};

  plan.schedule = obtain_schedule(call, &args, &plan.names.algorithm, error);
  if (plan.schedule == NULL)
    return NULL;
  if (!staging_prepare(call, &plan, error)) {
    schedule_free(plan.schedule);
    return NULL;
  }
  Request *request = executor_start(&plan, error);
  if (request == NULL)
    staging_discard(&plan);
  return request;
}

Request *
collective_start(const CollectiveCall *call)
{
  Process *process = call->comm->process;
  g_autoptr(GError) error = NULL;
  Request *request = try_to_start(call, &error);

  if (request == NULL)
    process->launch->abort(process, error->code, error->message);
  return request;
}

gboolean
collective_prepare(const CollectiveCall *call)
{
  Process *process = call->comm->process;
  const CollArgs args = describe(call);
  const char *name = NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(Schedule) schedule = obtain_schedule(call, &args, &name, &error);

  if (schedule == NULL) {
    process->launch->abort(process, error->code, error->message);
    return FALSE;
  }
  overheads_charge_setup(process->endpoint, schedule);
  return TRUE;
}
