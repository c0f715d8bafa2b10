#include "sim/mpi/collective_arguments.h"

#include "sim/mpi/communicators.h"
#include "sim/nbc_schedules/execution/side.h"

/* The resolving of one side. */
typedef struct {
  const char *name; /* "send" or "receive" */
  const BufferArguments *given;
  int blocks; /* negative where the side means nothing at this rank */
  BlockStore *store;
  CollectiveSide *side;
} SideJob;

#define NO_BLOCKS (-1)

/* ---- One side ---- */

static int
note_array(Call *call, const SideJob *job, CheckedCollective *checked, const char *what,
           const void *array, gsize item_size)
{
  if (job->blocks == 0)
    return MPI_SUCCESS;
  PROPAGATE(REQUIRE(array != NULL, MPI_ERR_ARG, "the array of %s %s is NULL", job->name, what));
  checked->arrays[checked->array_count++] = (TypedBuffer){
      (void *) array, (gint64) (job->blocks * item_size), datatype_predefined(MPI_BYTE)};
  return MPI_SUCCESS;
}

static int
check_arrays(Call *call, const SideJob *job, CheckedCollective *checked)
{
  const BufferArguments *given = job->given;

  PROPAGATE(
      note_array(call, job, checked, "counts", given->counts.values, given->counts.item_size));
  if (given->form != BLOCKS_ADJOINING)
    PROPAGATE(note_array(call, job, checked, "displacements", given->displacements.values,
                         given->displacements.item_size));
  if (given->form == BLOCKS_TYPED)
    PROPAGATE(note_array(call, job, checked, "types", given->types, sizeof(MPI_Datatype)));
  return MPI_SUCCESS;
}

/* A block of a v or w form that holds nothing needs no type. */
static MPI_Datatype
type_of_block(const BufferArguments *given, int index)
{
  MPI_Datatype type = given->form == BLOCKS_TYPED ? given->types[index] : given->type;
  return integers_at(given->counts, index) == 0 && type == MPI_DATATYPE_NULL ? MPI_BYTE : type;
}

/* `before` is the sum of the earlier counts. */
static int
resolve_block(Call *call, const BufferArguments *given, int index, gint64 before,
              TypedBuffer *block)
{
  const gint64 count = integers_at(given->counts, index);
  gint64 offset;

  if (given->form == BLOCKS_TYPED) {
    offset = integers_at(given->displacements, index);
    return arg_buffer(call, typed_address(given->address, offset), count,
                      type_of_block(given, index), block);
  }
  PROPAGATE(arg_buffer(call, given->address, count, type_of_block(given, index), block));
  const gint64 elements =
      given->form == BLOCKS_VARIED ? integers_at(given->displacements, index) : before;
  PROPAGATE(REQUIRE(!__builtin_mul_overflow(elements, block->type->extent, &offset), MPI_ERR_ARG,
                    "the address of block %d overflows", index));
  block->address = typed_address(given->address, offset);
  return MPI_SUCCESS;
}

static int
resolve_listed(Call *call, const SideJob *job, CheckedCollective *checked)
{
  gint64 before = 0;

  PROPAGATE(check_arrays(call, job, checked));
  job->store->list = g_new(TypedBuffer, job->blocks);
  for (int i = 0; i < job->blocks; i++) {
    const gint64 count = integers_at(job->given->counts, i);
    PROPAGATE(REQUIRE(count >= 0, MPI_ERR_COUNT, "%s count %d is %" G_GINT64_FORMAT, job->name, i,
                      count));
    PROPAGATE(resolve_block(call, job->given, i, before, &job->store->list[i]));
    PROPAGATE(REQUIRE(!__builtin_add_overflow(before, count, &before), MPI_ERR_COUNT,
                      "the sum of the %s counts overflows", job->name));
  }
  *job->side = side_of_listed_blocks(job->store->list, job->blocks);
  return MPI_SUCCESS;
}

static int
resolve_equal(Call *call, const SideJob *job, gint64 count)
{
  TypedBuffer *block = &job->store->one;
  gint64 total;

  PROPAGATE(arg_count(call, count));
  PROPAGATE(REQUIRE(!__builtin_mul_overflow(count, job->blocks, &total), MPI_ERR_COUNT,
                    "the sum of the %s counts overflows", job->name));
  PROPAGATE(arg_buffer(call, job->given->address, total, job->given->type, block));
  block->count = count;
  *job->side = side_of_equal_blocks(block, job->blocks);
  return MPI_SUCCESS;
}

static int
resolve_side(Call *call, const SideJob *job, CheckedCollective *checked)
{
  const BufferArguments *given = job->given;

  if (job->blocks == NO_BLOCKS)
    return MPI_SUCCESS;
  PROPAGATE(REQUIRE(given->address != MPI_IN_PLACE, MPI_ERR_BUFFER,
                    "the %s buffer cannot be MPI_IN_PLACE here", job->name));
  if (given->form == BLOCKS_EQUAL)
    return resolve_equal(call, job, given->count);
  if (given->form != BLOCKS_OWN)
    return resolve_listed(call, job, checked);
  PROPAGATE(arg_pointer(call, given->counts.values, "recvcounts"));
  return resolve_equal(call, job, integers_at(given->counts, checked->call.comm->rank));
}

/* ---- Which sides matter ---- */

static int
blocks_of_shape(const CollectiveCall *call, SideShape shape, gboolean sending)
{
  const CollectiveInfo *info = collective_info(call->collective);
  const Comm *comm = call->comm;
  const gboolean is_root = collective_is_root(comm, call->root);

  switch (shape) {
  case SIDE_ONE:
    return !info->rooted || collective_is_leaf(call->root) ? 1 : NO_BLOCKS;
  case SIDE_ONE_AT_ROOT:
    return is_root ? 1 : NO_BLOCKS;
  case SIDE_PER_RANK:
    /* A reduce-scatter's counts are those of the local group. */
    return info->reduces ? comm->size : comm_peer_count(comm);
  case SIDE_PER_RANK_AT_ROOT:
    return is_root ? comm_peer_count(comm) : NO_BLOCKS;
  case SIDE_PER_NEIGHBOR:
    return sending ? comm->topology->out.count : comm->topology->in.count;
  default:
    return NO_BLOCKS;
  }
}

static int
blocks_sent(const CollectiveCall *call)
{
  const SideShape shape =
      call->collective == COLL_BCAST ? SIDE_ONE_AT_ROOT : collective_info(call->collective)->input;
  return blocks_of_shape(call, shape, TRUE);
}

static int
blocks_received(const CollectiveCall *call)
{
  if ((call->collective == COLL_BCAST && collective_is_root(call->comm, call->root)) ||
      (call->collective == COLL_EXSCAN && call->comm->rank == 0))
    return NO_BLOCKS;
  return blocks_of_shape(call, collective_info(call->collective)->output, FALSE);
}

static gboolean
scatters(const CollectiveCall *call)
{
  return collective_info(call->collective)->input == SIDE_PER_RANK_AT_ROOT;
}

static gboolean
is_in_place(const CollectiveArguments *arguments, const CollectiveCall *call)
{
  const CollectiveInfo *info = collective_info(call->collective);
  const BufferArguments *marked = scatters(call) ? &arguments->receive : &arguments->send;

  return marked->address == MPI_IN_PLACE && info->has_in_place && !comm_is_inter(call->comm) &&
         (!info->rooted || call->root == call->comm->rank);
}

/* The input is in the receive buffer: all of it, or the rank's own block. */
static int
resolve_in_place(Call *call, SideJob send, const SideJob *receive, CheckedCollective *checked)
{
  const CollectiveInfo *info = collective_info(checked->call.collective);
  BufferArguments given = *send.given;

  PROPAGATE(resolve_side(call, receive, checked));
  if (info->reduces) {
    given.address = receive->given->address;
    send.given = &given;
    return resolve_side(call, &send, checked);
  }
  if (info->input == SIDE_ONE) {
    send.store->one = side_block(receive->side, checked->call.comm->rank);
    *send.side = side_of_equal_blocks(&send.store->one, 1);
  } else {
    *send.side = *receive->side;
  }
  return MPI_SUCCESS;
}

static int
resolve_sides(Call *call, const CollectiveArguments *arguments, CheckedCollective *checked)
{
  CollectiveCall *result = &checked->call;
  const SideJob send = {"send", &arguments->send, blocks_sent(result), &checked->send,
                        &result->send};
  const SideJob receive = {"receive", &arguments->receive, blocks_received(result),
                           &checked->receive, &result->receive};

  result->in_place = is_in_place(arguments, result);
  if (result->in_place && !scatters(result))
    return resolve_in_place(call, send, &receive, checked);
  PROPAGATE(resolve_side(call, &send, checked));
  return result->in_place ? MPI_SUCCESS : resolve_side(call, &receive, checked);
}

/* ---- The sides against each other ---- */

static TypedBuffer
own_block(const CollectiveCall *call, const CollectiveSide *side, SideShape shape)
{
  const gboolean by_rank = shape == SIDE_PER_RANK || shape == SIDE_PER_RANK_AT_ROOT;
  return side_block(side, by_rank && !comm_is_inter(call->comm) ? call->comm->rank : 0);
}

static gboolean
start_together(TypedBuffer one, TypedBuffer other)
{
  return typed_size(one) > 0 && typed_size(other) > 0 && typed_start(one) == typed_start(other) &&
         one.address != MPI_BOTTOM;
}

static int
compare_sides(Call *call, const CollectiveCall *collective)
{
  const CollectiveInfo *info = collective_info(collective->collective);
  const CollectiveSide *send = &collective->send, *receive = &collective->receive;

  if (collective->in_place || side_block_count(send) == 0 || side_block_count(receive) == 0)
    return MPI_SUCCESS;
  const TypedBuffer sent = own_block(collective, send, info->input);
  const TypedBuffer received = own_block(collective, receive, info->output);
  PROPAGATE(REQUIRE(!start_together(sent, received) &&
                        !start_together(side_block(send, 0), side_block(receive, 0)),
                    MPI_ERR_BUFFER, "the send and receive buffers are the same memory%s",
                    info->has_in_place ? "; use MPI_IN_PLACE" : ""));
  if (comm_is_inter(collective->comm) || info->output == SIDE_PER_NEIGHBOR ||
      typed_size(sent) == typed_size(received))
    return MPI_SUCCESS;
  return process_misuse(call->process,
                        typed_size(sent) > typed_size(received) ? MPI_ERR_TRUNCATE : MPI_ERR_COUNT,
                        RULE_COLLECTIVE_MISMATCH, "it sends itself %zu bytes, but expects %zu",
                        typed_size(sent), typed_size(received));
}

/* ---- The rest ---- */

static int
resolve_comm(Call *call, const CollectiveArguments *arguments, Comm **comm)
{
  const Collective collective = arguments->collective;

  if (collective == COLL_SCAN || collective == COLL_EXSCAN)
    return arg_intracomm(call, arguments->comm, comm);
  PROPAGATE(arg_comm(call, arguments->comm, comm));
  return REQUIRE(collective_info(collective)->output != SIDE_PER_NEIGHBOR ||
                     (*comm)->topology != NULL,
                 MPI_ERR_TOPOLOGY, "%s has no topology", comm_label(*comm));
}

static int
check_root(Call *call, const Comm *comm, int root)
{
  if (comm_is_inter(comm) && (root == MPI_ROOT || root == MPI_PROC_NULL))
    return MPI_SUCCESS;
  return REQUIRE(root >= 0 && root < comm_peer_count(comm), MPI_ERR_ROOT,
                 "the root is %d, but the %s has ranks 0 to %d", root,
                 comm_is_inter(comm) ? "remote group" : "communicator", comm_peer_count(comm) - 1);
}

static int
resolve_op(Call *call, const CollectiveArguments *arguments, CollectiveCall *collective)
{
  Datatype *type;

  if (!collective_info(collective->collective)->reduces || collective->root == MPI_PROC_NULL)
    return MPI_SUCCESS;
  PROPAGATE(arg_committed_datatype(call, arguments->send.type, &type));
  return arg_op(call, arguments->op, type, OP_FOR_REDUCE, &collective->op);
}

int
arg_collective(Call *call, const CollectiveArguments *arguments, CheckedCollective *checked)
{
  CollectiveCall *collective = &checked->call;

  collective->collective = arguments->collective;
  collective->root = arguments->root;
  collective->algorithms = call->process->launch->algorithms;
  PROPAGATE(resolve_comm(call, arguments, &collective->comm));
  if (collective_info(arguments->collective)->rooted)
    PROPAGATE(check_root(call, collective->comm, arguments->root));
  PROPAGATE(resolve_sides(call, arguments, checked));
  PROPAGATE(resolve_op(call, arguments, collective));
  return compare_sides(call, collective);
}

void
checked_collective_clear(CheckedCollective *checked)
{
  g_free(checked->send.list);
  g_free(checked->receive.list);
}
