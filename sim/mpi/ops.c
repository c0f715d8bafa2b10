/* The program's own reduction ops, and reducing without communication. */
#include "sim/mpi/counted.h"

#if LARGE_COUNTS
typedef MPI_User_function_c UserFunction;
#define OP_NEW op_new_large
#else
typedef MPI_User_function UserFunction;
#define OP_NEW op_new
#endif

int
COUNTED(Op_create)(UserFunction *function, int commute, MPI_Op *op)
{
  BEGIN_LOCAL_CALL();
  TRY(REQUIRE(function != NULL, MPI_ERR_ARG, "the function is NULL"));
  TRY(arg_pointer(call, op, "op"));
  *op = handle_new(call->process, HANDLE_OP, OP_NEW(call->process, function, commute != 0),
                   (GDestroyNotify) op_unref);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Op_create);

int
COUNTED(Reduce_local)(const void *inbuf, void *inoutbuf, Count count, MPI_Datatype datatype,
                      MPI_Op handle)
{
  BEGIN_LOCAL_CALL();
  TypedBuffer in, inout;
  Op *op;
  TRY(arg_buffer(call, inbuf, count, datatype, &in));
  TRY(arg_buffer(call, inoutbuf, count, datatype, &inout));
  TRY(arg_op(call, handle, inout.type, OP_FOR_REDUCE, &op));
  const gsize size = typed_size(inout);
  TRY(REQUIRE(inbuf != inoutbuf || size == 0, MPI_ERR_BUFFER, "both buffers are the same"));
  call_touch(call, in, FALSE);
  call_touch(call, inout, TRUE);
  op_apply(op, inbuf, inout);
  call_spend(call, time_for_bytes(size, call->process->settings->host_reduce));
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Reduce_local);

#if !LARGE_COUNTS
int
PMPI_Op_free(MPI_Op *handle)
{
  BEGIN_LOCAL_CALL();
  Op *op;
  TRY(arg_pointer(call, handle, "op"));
  TRY(arg_any_op(call, *handle, &op));
  TRY(REQUIRE(op->function != NULL, MPI_ERR_OP, "%s is predefined, and cannot be freed", op->name));
  handle_remove(call->process, *handle);
  op_unref(op);
  *handle = MPI_OP_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Op_free);

int
PMPI_Op_commutative(MPI_Op handle, int *commute)
{
  BEGIN_LOCAL_CALL();
  Op *op;
  TRY(arg_any_op(call, handle, &op));
  TRY(arg_pointer(call, commute, "commute"));
  *commute = op->commutative;
  return MPI_SUCCESS;
}
MPI_ALIAS(Op_commutative);
#endif
