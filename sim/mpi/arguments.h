/* Checks of the arguments that all chapters share. Each returns MPI_SUCCESS or a recorded error.
 * `what` is the argument's name in messages. */
#pragma once

#include "sim/mpi/call.h"
#include "sim/mpi/handles.h"
#include "sim/runtime/info.h"
#include "sim/runtime/op.h"

/* Records that a handle is null or names nothing. `what` is like "communicator", and `null_name`
 * like "MPI_COMM_NULL", or NULL if the handle is not the null handle. */
int arg_bad_handle(Call *call, int error_class, const char *what, const char *null_name);

/* MPI_ERR_ARG if it is NULL. */
static inline int
arg_pointer(Call *call, const void *pointer, const char *what)
{
  return REQUIRE(pointer != NULL, MPI_ERR_ARG, "the argument '%s' is NULL", what);
}

/* The same, but an array of no elements may be NULL. */
static inline int
arg_array(Call *call, const void *array, gint64 length, const char *what)
{
  return length > 0 ? arg_pointer(call, array, what) : MPI_SUCCESS;
}

/* MPI_ERR_COUNT if it is negative. */
static inline int
arg_count(Call *call, gint64 count)
{
  return REQUIRE(count >= 0, MPI_ERR_COUNT, "the count is %" G_GINT64_FORMAT, count);
}

/* The objects are borrowed: take a reference to keep one past the call. */
int arg_datatype(Call *call, MPI_Datatype handle, Datatype **type);
int arg_committed_datatype(Call *call, MPI_Datatype handle, Datatype **type);
/* A count and a committed type whose size and span fit in 63 bits, with no address to check. */
int arg_typed_count(Call *call, gint64 count, MPI_Datatype handle, Datatype **type);
/* That, and an address that is neither MPI_IN_PLACE nor, if there is data at it, NULL. */
int arg_buffer(Call *call, const void *address, gint64 count, MPI_Datatype handle,
               TypedBuffer *buffer);
int arg_any_op(Call *call, MPI_Op handle, Op **op);
/* An op that suits the type and the use. */
int arg_op(Call *call, MPI_Op handle, const Datatype *type, OpUse use, Op **op);
/* MPI_INFO_NULL gives NULL. */
int arg_info(Call *call, MPI_Info handle, const Info **info);

/* A handle for the program, which takes over `info`. */
MPI_Info info_handle_new(Call *call, Info *info);

/* Copies as much as fits in `room` bytes with its terminator, and returns the length copied. */
int string_out(char *to, gsize room, const char *text);
/* `length` is the room, which may be 0, and becomes the text's whole length with its terminator. */
int string_out_measured(Call *call, char *to, int *length, const char *text);
/* An object's name as MPI keeps it: cut to MPI_MAX_OBJECT_NAME, without trailing spaces. */
char *object_name_new(const char *name);
