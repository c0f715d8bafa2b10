#include "sim/mpi/one_sided/operation_args.h"

#include "sim/mpi/one_sided/windows.h"
#include "sim/mpi/requests.h"
#include "sim/rma_protocols/access.h"

static int
resolve_buffer(Call *call, const OperationArgs *args, BufferArgs given, TypedBuffer *buffer)
{
  if (given.address != NULL || !(call->process->no_data || args->target.rank == MPI_PROC_NULL))
    return arg_buffer(call, given.address, given.count, given.type, buffer);
  *buffer = (TypedBuffer){.count = given.count};
  return arg_typed_count(call, given.count, given.type, &buffer->type);
}

static int
resolve_op(Call *call, const OperationArgs *args, RmaCall *rma)
{
  const Datatype *type = rma->target_type;
  PROPAGATE(REQUIRE(!args->is_single || type->predefined, MPI_ERR_TYPE,
                    "the datatype must be a predefined one, not %s", datatype_name(type)));
  switch (args->kind) {
  case RMA_ACCUMULATE:
    return arg_op(call, args->op, type, OP_FOR_ACCUMULATE, &rma->op);
  case RMA_GET_ACCUMULATE:
    return arg_op(call, args->op, type, OP_FOR_FETCH, &rma->op);
  case RMA_COMPARE_AND_SWAP:
    return REQUIRE(op_can_compare_and_swap(type), MPI_ERR_TYPE,
                   "the datatype must be an integer, logical or byte type, not %s",
                   datatype_name(type));
  default:
    return MPI_SUCCESS;
  }
}

static int
resolve(Call *call, const OperationArgs *args, RmaCall *rma)
{
  *rma = (RmaCall){.kind = args->kind,
                   .rank = args->target.rank,
                   .displacement = args->target.displacement,
                   .target_count = args->target.count,
                   .notifies = args->notifies,
                   .counter = args->counter};
  PROPAGATE(arg_typed_count(call, args->target.count, args->target.type, &rma->target_type));
  PROPAGATE(resolve_op(call, args, rma));
  /* With MPI_NO_OP the origin arguments are ignored, whatever they are. */
  if (args->kind != RMA_GET && args->op != MPI_NO_OP)
    PROPAGATE(resolve_buffer(call, args, args->origin, &rma->origin));
  if (args->kind != RMA_PUT && args->kind != RMA_ACCUMULATE)
    PROPAGATE(resolve_buffer(call, args, args->result, &rma->result));
  if (args->kind == RMA_COMPARE_AND_SWAP)
    PROPAGATE(resolve_buffer(call, args, (BufferArgs){args->compare, 1, args->target.type},
                             &rma->compare));
  return args->has_request ? arg_pointer(call, args->request, "request") : MPI_SUCCESS;
}

static int
start(Call *call, MPI_Win handle, const OperationArgs *args)
{
  Window *window;
  RmaCall rma;
  Request *request = NULL;
  PROPAGATE(arg_window(call, handle, &window));
  PROPAGATE(resolve(call, args, &rma));
  PROPAGATE(window_access(window, &rma, args->has_request ? &request : NULL));
  if (args->has_request)
    *args->request = request_publish(request, NULL);
  return MPI_SUCCESS;
}

int
operation_start(Call *call, MPI_Win handle, const OperationArgs *args)
{
  return call_result(call, start(call, handle, args));
}
