#include "sim/mpi/arguments.h"

#include <string.h>

/* No program's data lies in the first page, so a buffer there is a null pointer and not MPI_BOTTOM
 * with absolute addresses. */
#define LOWEST_ADDRESS 4096

int
arg_bad_handle(Call *call, int error_class, const char *what, const char *null_name)
{
  if (null_name != NULL)
    return call_misuse(call, error_class, "the %s is %s", what, null_name);
  return call_misuse(call, error_class, "the %s has been freed, or was never made", what);
}

int
arg_datatype(Call *call, MPI_Datatype handle, Datatype **type)
{
  *type = datatype_predefined(handle);
  if (*type == NULL)
    *type = handle_find(call->process, HANDLE_DATATYPE, handle);
  if (G_LIKELY(*type != NULL))
    return MPI_SUCCESS;
  *type = op_datatype_in_use(call->process);
  if (*type != NULL && (*type)->handle == handle)
    return MPI_SUCCESS;
  return arg_bad_handle(call, MPI_ERR_TYPE, "datatype",
                        handle == MPI_DATATYPE_NULL ? "MPI_DATATYPE_NULL" : NULL);
}

int
arg_committed_datatype(Call *call, MPI_Datatype handle, Datatype **type)
{
  PROPAGATE(arg_datatype(call, handle, type));
  return REQUIRE((*type)->committed, MPI_ERR_TYPE, "MPI_Type_commit has not been called for %s",
                 datatype_name(*type));
}

int
arg_typed_count(Call *call, gint64 count, MPI_Datatype handle, Datatype **type)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_committed_datatype(call, handle, type));
  const gint64 widest = MAX((*type)->size, ABS((*type)->extent));
  gint64 reach;
  return REQUIRE(!__builtin_mul_overflow(count, widest, &reach) && reach <= G_MAXINT64 / 2,
                 MPI_ERR_COUNT, "%" G_GINT64_FORMAT " of %s is more than memory can hold", count,
                 datatype_name(*type));
}

int
arg_buffer(Call *call, const void *address, gint64 count, MPI_Datatype handle, TypedBuffer *buffer)
{
  *buffer = (TypedBuffer){.address = (void *) address, .count = count};
  PROPAGATE(arg_typed_count(call, count, handle, &buffer->type));
  PROPAGATE(REQUIRE(address != MPI_IN_PLACE, MPI_ERR_BUFFER,
                    "MPI_IN_PLACE is not allowed for this buffer"));
  return REQUIRE(address != NULL || typed_size(*buffer) == 0 ||
                     buffer->type->true_lb >= LOWEST_ADDRESS,
                 MPI_ERR_BUFFER, "the buffer is NULL");
}

int
arg_any_op(Call *call, MPI_Op handle, Op **op)
{
  *op = op_predefined(handle);
  if (*op == NULL)
    *op = handle_find(call->process, HANDLE_OP, handle);
  if (*op != NULL)
    return MPI_SUCCESS;
  return arg_bad_handle(call, MPI_ERR_OP, "op", handle == MPI_OP_NULL ? "MPI_OP_NULL" : NULL);
}

int
arg_op(Call *call, MPI_Op handle, const Datatype *type, OpUse use, Op **op)
{
  PROPAGATE(arg_any_op(call, handle, op));
  return op_check(call->process, *op, type, use);
}

int
string_out(char *to, gsize room, const char *text)
{
  g_strlcpy(to, text, room);
  return (int) strlen(to);
}

int
string_out_measured(Call *call, char *to, int *length, const char *text)
{
  PROPAGATE(REQUIRE(*length >= 0, MPI_ERR_ARG, "the buffer's length is %d", *length));
  PROPAGATE(REQUIRE(*length == 0 || to != NULL, MPI_ERR_ARG, "the buffer is NULL"));
  *length = (int) (*length > 0 ? g_strlcpy(to, text, (gsize) *length) : strlen(text)) + 1;
  return MPI_SUCCESS;
}

char *
object_name_new(const char *name)
{
  return g_strchomp(g_strndup(name, MPI_MAX_OBJECT_NAME - 1));
}
