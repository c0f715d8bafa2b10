#include "sim/nbc_schedules/execution/intercomm.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/builder.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/execution/side.h"

#define LEADER 0
/* Below this many bytes in all, a gather or a scatter goes through the leader, as in MPICH. */
#define SHORT_TOTAL 2048

typedef struct {
  Sched *sched;
  const CollectiveCall *call;
  const CollArgs *local;
  const CollAlgorithm *named; /* by the user, or NULL */
  int remote_size;
  gboolean leads;
  Buf input, output;
  const gsize *input_offsets, *output_offsets;
  GError *error; /* of the first local part that its algorithm cannot serve */
} Bridge;

static int
remote(const Bridge *bridge, int rank)
{
  return bridge->local->size + rank;
}

static Buf
block_of(Buf whole, const gsize *offsets, int index)
{
  return sched_slice(whole, offsets[index], offsets[index + 1] - offsets[index]);
}

static Buf
scratch_at_leader(Bridge *bridge, gsize length)
{
  return bridge->leads ? sched_scratch(bridge->sched, length) : BUF_EMPTY;
}

/* ---- Within the local group, with its leader as the root ---- */

static CollArgs
local_args(const Bridge *bridge, Collective collective, gsize bytes)
{
  const CollArgs *call = bridge->local;
  CollArgs args =
      coll_args_init(collective, call->rank, call->size, bridge->call->comm->process->settings);

  args.bytes = bytes;
  args.topology = call->topology;
  if (collective_info(collective)->reduces) {
    args.element = call->element;
    args.commutative = call->commutative;
    args.predefined = call->predefined;
    args.exact = call->exact;
  }
  return args;
}

static StepId
add_local(Bridge *bridge, const CollArgs *args, Buf input, Buf output, StepId after)
{
  const CollectiveCall *call = bridge->call;
  const AlgorithmChoice *choice = args->collective == call->collective ? call->algorithms : NULL;

  if (bridge->error != NULL)
    return STEP_NONE;
  const Phase phase = {
      .algorithm = algorithm_choose(choice, args, call->comm->process->settings, &bridge->error),
      .args = args,
      .input = input,
      .output = output};
  return phase.algorithm != NULL ? sched_phase(bridge->sched, &phase, after) : STEP_NONE;
}

static StepId
locally(Bridge *bridge, Collective collective, gsize bytes, Buf input, Buf output, StepId after)
{
  const CollArgs args = local_args(bridge, collective, bytes);
  return add_local(bridge, &args, input, output, after);
}

/* Collects all ranks' input into the buffer that it returns, by a gather or a reduction. */
static Buf
collect(Bridge *bridge, Collective collective, StepId *done)
{
  const SideShape shape = collective_info(collective)->output;
  const gboolean everywhere = shape == SIDE_ONE || shape == SIDE_PER_RANK;
  const gsize blocks = collective_info(collective)->reduces ? 1 : bridge->local->size;
  const gsize length = blocks * bridge->input.length;
  const Buf all =
      everywhere ? sched_scratch(bridge->sched, length) : scratch_at_leader(bridge, length);

  *done = locally(bridge, collective, bridge->input.length, bridge->input, all, STEP_NONE);
  return all;
}

/* The leaders swap. Returns the step after which `theirs` is there. */
static StepId
swap_between_leaders(Bridge *bridge, Buf ours, Buf theirs, StepId after)
{
  if (!bridge->leads)
    return STEP_NONE;
  const StepId received = sched_recv(bridge->sched, theirs, remote(bridge, LEADER), STEP_NONE);
  sched_send(bridge->sched, ours, remote(bridge, LEADER), after);
  return received;
}

static void
broadcast(Bridge *bridge, Buf data, StepId after)
{
  locally(bridge, COLL_BCAST, data.length, BUF_EMPTY, data, after);
}

/* ---- With a root ---- */

static gboolean
is_root(const Bridge *bridge)
{
  return bridge->call->root == MPI_ROOT;
}

static void
build_bcast(Bridge *bridge)
{
  StepId received = STEP_NONE;

  if (is_root(bridge)) {
    sched_send(bridge->sched, bridge->output, remote(bridge, LEADER), STEP_NONE);
    return;
  }
  if (bridge->leads)
    received =
        sched_recv(bridge->sched, bridge->output, remote(bridge, bridge->call->root), STEP_NONE);
  broadcast(bridge, bridge->output, received);
}

static void
collect_through_leader(Bridge *bridge)
{
  StepId collected;

  if (is_root(bridge)) {
    sched_recv(bridge->sched, bridge->output, remote(bridge, LEADER), STEP_NONE);
    return;
  }
  const Buf all = collect(bridge, bridge->call->collective, &collected);
  if (bridge->leads)
    sched_send(bridge->sched, all, remote(bridge, bridge->call->root), collected);
}

static void
receive_from_each(Bridge *bridge)
{
  for (int i = 0; i < bridge->remote_size; i++)
    sched_recv(bridge->sched, block_of(bridge->output, bridge->output_offsets, i),
               remote(bridge, i), STEP_NONE);
}

static void
build_gatherv(Bridge *bridge)
{
  if (is_root(bridge))
    receive_from_each(bridge);
  else
    sched_send(bridge->sched, bridge->input, remote(bridge, bridge->call->root), STEP_NONE);
}

static void
build_scatterv(Bridge *bridge)
{
  if (!is_root(bridge))
    sched_recv(bridge->sched, bridge->output, remote(bridge, bridge->call->root), STEP_NONE);
  for (int i = 0; is_root(bridge) && i < bridge->remote_size; i++)
    sched_send(bridge->sched, block_of(bridge->input, bridge->input_offsets, i), remote(bridge, i),
               STEP_NONE);
}

/* Both groups come to the same answer. One of the two buffers is empty. */
static gboolean
goes_through_leader(const Bridge *bridge)
{
  const gsize length = bridge->input.length + bridge->output.length;
  return bridge->named != NULL ||
         length * (is_root(bridge) ? 1 : bridge->local->size) < SHORT_TOTAL;
}

static void
build_gather(Bridge *bridge)
{
  if (goes_through_leader(bridge))
    collect_through_leader(bridge);
  else
    build_gatherv(bridge);
}

static void
build_scatter(Bridge *bridge)
{
  const gsize bytes = bridge->output.length;
  StepId received = STEP_NONE;

  if (!goes_through_leader(bridge)) {
    build_scatterv(bridge);
  } else if (is_root(bridge)) {
    sched_send(bridge->sched, bridge->input, remote(bridge, LEADER), STEP_NONE);
  } else {
    const Buf all = scratch_at_leader(bridge, bytes * bridge->local->size);
    if (bridge->leads)
      received = sched_recv(bridge->sched, all, remote(bridge, bridge->call->root), STEP_NONE);
    locally(bridge, COLL_SCATTER, bytes, all, bridge->output, received);
  }
}

/* ---- Without one ---- */

/* The word that the other group has arrived is a byte, since a bcast of nothing need not wait. */
static void
build_barrier(Bridge *bridge)
{
  const StepId arrived = locally(bridge, COLL_BARRIER, 0, BUF_EMPTY, BUF_EMPTY, STEP_NONE);
  const StepId heard = swap_between_leaders(bridge, BUF_EMPTY, BUF_EMPTY, arrived);

  broadcast(bridge, sched_scratch(bridge->sched, 1), heard);
}

/* Only the leader needs its group's data, so the rootless form runs only if the user asks for it.
 */
static void
collect_and_swap(Bridge *bridge, Collective rooted)
{
  StepId collected;
  const Buf ours =
      collect(bridge, bridge->named != NULL ? bridge->call->collective : rooted, &collected);

  broadcast(bridge, bridge->output, swap_between_leaders(bridge, ours, bridge->output, collected));
}

static void
build_allgather(Bridge *bridge)
{
  collect_and_swap(bridge, COLL_GATHER);
}

static void
build_allreduce(Bridge *bridge)
{
  collect_and_swap(bridge, COLL_REDUCE);
}

/* A group does not know its own counts, so each rank sends to the other group's leader. */
static void
build_allgatherv(Bridge *bridge)
{
  const StepId mark = sched_mark(bridge->sched);
  StepId received = STEP_NONE;

  if (bridge->leads) {
    receive_from_each(bridge);
    received = sched_join_since(bridge->sched, mark);
  }
  sched_send(bridge->sched, bridge->input, remote(bridge, LEADER), STEP_NONE);
  broadcast(bridge, bridge->output, received);
}

/* The input's blocks are those of the local ranks, and add up to the same in both groups. */
static void
build_reduce_scatter(Bridge *bridge)
{
  StepId reduced;
  const Buf ours = collect(bridge, COLL_REDUCE, &reduced);
  const Buf theirs = scratch_at_leader(bridge, bridge->input.length);
  const gboolean uneven = collective_info(bridge->call->collective)->uneven;
  CollArgs args = local_args(bridge, uneven ? COLL_SCATTERV : COLL_SCATTER, bridge->output.length);

  if (uneven && bridge->leads)
    args.send_offsets = bridge->input_offsets;
  add_local(bridge, &args, theirs, bridge->output,
            swap_between_leaders(bridge, ours, theirs, reduced));
}

/* Both groups count round the larger one, and pass over the ranks that the smaller lacks. */
static void
build_alltoall(Bridge *bridge)
{
  const int rank = bridge->local->rank;
  const int rounds = MAX(bridge->local->size, bridge->remote_size);
  StepId previous = STEP_NONE;

  for (int round = 0; round < rounds; round++) {
    const int to = sched_wrap(rank + round, rounds), from = sched_wrap(rank - round, rounds);
    const StepId mark = sched_mark(bridge->sched);

    if (from < bridge->remote_size)
      sched_recv(bridge->sched, block_of(bridge->output, bridge->output_offsets, from),
                 remote(bridge, from), previous);
    if (to < bridge->remote_size)
      sched_send(bridge->sched, block_of(bridge->input, bridge->input_offsets, to),
                 remote(bridge, to), previous);
    if (sched_mark(bridge->sched) > mark)
      previous = sched_join_since(bridge->sched, mark);
  }
}

/* ---- The table ---- */

typedef struct {
  void (*build)(Bridge *bridge);
  const char *name;
  gboolean takes_named; /* it has a local part that is the same collective */
} Method;

static const Method methods[COLL_COUNT] = {
    [COLL_BARRIER] = {build_barrier, "leaders", TRUE},
    [COLL_BCAST] = {build_bcast, "leaders", TRUE},
    [COLL_GATHER] = {build_gather, "leaders", TRUE},
    [COLL_GATHERV] = {build_gatherv, "linear", FALSE},
    [COLL_SCATTER] = {build_scatter, "leaders", TRUE},
    [COLL_SCATTERV] = {build_scatterv, "linear", FALSE},
    [COLL_ALLGATHER] = {build_allgather, "leaders", TRUE},
    [COLL_ALLGATHERV] = {build_allgatherv, "leaders", FALSE},
    [COLL_ALLTOALL] = {build_alltoall, "pairwise", FALSE},
    [COLL_ALLTOALLV] = {build_alltoall, "pairwise", FALSE},
    [COLL_ALLTOALLW] = {build_alltoall, "pairwise", FALSE},
    [COLL_REDUCE] = {collect_through_leader, "leaders", TRUE},
    [COLL_ALLREDUCE] = {build_allreduce, "leaders", TRUE},
    [COLL_REDUCE_SCATTER_BLOCK] = {build_reduce_scatter, "leaders", FALSE},
    [COLL_REDUCE_SCATTER] = {build_reduce_scatter, "leaders", FALSE},
};

static const char *
name_of(const Bridge *bridge)
{
  const Collective collective = bridge->call->collective;

  if (bridge->named != NULL)
    return bridge->named->name;
  if ((collective == COLL_GATHER || collective == COLL_SCATTER) && !goes_through_leader(bridge))
    return "linear";
  return methods[collective].name;
}

Schedule *
intercomm_build(const CollectiveCall *call, const CollArgs *local, const char **name,
                GError **error)
{
  const Method *method = &methods[call->collective];
  const gboolean sends_bcast = call->collective == COLL_BCAST && call->root == MPI_ROOT;
  g_autofree gsize *input_offsets = side_offsets(&call->send);
  g_autofree gsize *output_offsets = side_offsets(&call->receive);
  Bridge bridge = {
      .call = call,
      .local = local,
      .named = call->algorithms != NULL ? call->algorithms->named[call->collective] : NULL,
      .remote_size = comm_peer_count(call->comm),
      .leads = local->rank == LEADER,
      .input = {SLOT_SEND, 0, sends_bcast ? 0 : side_length(&call->send)},
      .output = {SLOT_RECV, 0, side_length(sends_bcast ? &call->send : &call->receive)},
      .input_offsets = input_offsets,
      .output_offsets = output_offsets,
  };

  if (bridge.named != NULL && !method->takes_named &&
      !g_str_equal(bridge.named->name, method->name)) {
    error_input(error, "%s's %s needs an intracommunicator; leave this collective to auto",
                collective_info(call->collective)->name, bridge.named->name);
    return NULL;
  }
  *name = name_of(&bridge);
  bridge.sched =
      sched_new(local->size + bridge.remote_size, bridge.input.length, bridge.output.length);
  if (call->root != MPI_PROC_NULL)
    method->build(&bridge);
  g_autoptr(Schedule) schedule = sched_finish(bridge.sched, bridge.error == NULL ? error : NULL);
  if (bridge.error != NULL) {
    g_propagate_error(error, bridge.error);
    return NULL;
  }
  return g_steal_pointer(&schedule);
}
