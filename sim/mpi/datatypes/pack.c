/* Packing by hand, which takes the time of a copy. */
#include "sim/mpi/communicators.h"
#include "sim/mpi/counted.h"
#include "sim/runtime/external32.h"

#include <string.h>

/* That `length` bytes from `position` lie within a packed buffer of `size`. */
static int
arg_packed(Call *call, const void *packed, gint64 size, gint64 position, gint64 length)
{
  PROPAGATE(arg_count(call, size));
  PROPAGATE(REQUIRE(position >= 0, MPI_ERR_ARG, "the position is %" G_GINT64_FORMAT, position));
  if (length == 0)
    return MPI_SUCCESS;
  PROPAGATE(REQUIRE(packed != NULL, MPI_ERR_BUFFER, "the packed buffer is NULL"));
  return REQUIRE(length <= size - position, MPI_ERR_TRUNCATE,
                 "%" G_GINT64_FORMAT " bytes from position %" G_GINT64_FORMAT
                 " do not fit in the packed buffer of %" G_GINT64_FORMAT,
                 length, position, size);
}

static int
arg_representation(Call *call, const char *name)
{
  PROPAGATE(arg_pointer(call, name, "datarep"));
  return REQUIRE(strcmp(name, "external32") == 0, MPI_ERR_UNSUPPORTED_DATAREP,
                 "the data representation is '%s', not 'external32'", name);
}

static void
touch_both(Call *call, TypedBuffer typed, const void *packed, gint64 length, gboolean packs)
{
  call_touch(call, typed, !packs);
  call_touch_bytes(call, packed, length, packs);
}

static void
spend_copying(Call *call, TypedBuffer buffer)
{
  call_spend(call, time_for_bytes(typed_size(buffer), call->process->settings->host_copy));
}

int
COUNTED(Pack)(const void *inbuf, Count count, MPI_Datatype datatype, void *outbuf, Count outsize,
              Count *position, MPI_Comm handle)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TypedBuffer from;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_buffer(call, inbuf, count, datatype, &from));
  TRY(arg_pointer(call, position, "position"));
  TRY(arg_packed(call, outbuf, outsize, *position, typed_size(from)));
  touch_both(call, from, typed_address(outbuf, *position), (gint64) typed_size(from), TRUE);
  typed_pack(from, typed_address(outbuf, *position));
  *position += (Count) typed_size(from);
  spend_copying(call, from);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Pack);

int
COUNTED(Unpack)(const void *inbuf, Count insize, Count *position, void *outbuf, Count count,
                MPI_Datatype datatype, MPI_Comm handle)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TypedBuffer to;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_buffer(call, outbuf, count, datatype, &to));
  TRY(arg_pointer(call, position, "position"));
  TRY(arg_packed(call, inbuf, insize, *position, typed_size(to)));
  touch_both(call, to, typed_address(inbuf, *position), (gint64) typed_size(to), FALSE);
  typed_unpack(typed_address(inbuf, *position), typed_size(to), to);
  *position += (Count) typed_size(to);
  spend_copying(call, to);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Unpack);

int
COUNTED(Pack_size)(Count count, MPI_Datatype datatype, MPI_Comm handle, Count *size)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  Datatype *type;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_typed_count(call, count, datatype, &type));
  TRY(arg_pointer(call, size, "size"));
  *size = count_or_undefined(count * type->size);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Pack_size);

int
COUNTED(Pack_external)(const char datarep[], const void *inbuf, Count count, MPI_Datatype datatype,
                       void *outbuf, MPI_Aint outsize, MPI_Aint *position)
{
  BEGIN_LOCAL_CALL();
  TypedBuffer from;
  TRY(arg_representation(call, datarep));
  TRY(arg_buffer(call, inbuf, count, datatype, &from));
  TRY(arg_pointer(call, position, "position"));
  const gint64 length = external32_size(from.type, count);
  TRY(arg_packed(call, outbuf, outsize, *position, length));
  touch_both(call, from, typed_address(outbuf, *position), length, TRUE);
  external32_pack(from, typed_address(outbuf, *position));
  *position += length;
  spend_copying(call, from);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Pack_external);

int
COUNTED(Unpack_external)(const char datarep[], const void *inbuf, MPI_Aint insize,
                         MPI_Aint *position, void *outbuf, Count count, MPI_Datatype datatype)
{
  BEGIN_LOCAL_CALL();
  TypedBuffer to;
  TRY(arg_representation(call, datarep));
  TRY(arg_buffer(call, outbuf, count, datatype, &to));
  TRY(arg_pointer(call, position, "position"));
  const gint64 length = external32_size(to.type, count);
  TRY(arg_packed(call, inbuf, insize, *position, length));
  touch_both(call, to, typed_address(inbuf, *position), length, FALSE);
  external32_unpack(typed_address(inbuf, *position), to);
  *position += length;
  spend_copying(call, to);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Unpack_external);

int
COUNTED(Pack_external_size)(const char datarep[], Count count, MPI_Datatype datatype,
                            MPI_Aint *size)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_representation(call, datarep));
  TRY(arg_typed_count(call, count, datatype, &type));
  TRY(arg_pointer(call, size, "size"));
  *size = external32_size(type, count);
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Pack_external_size);
