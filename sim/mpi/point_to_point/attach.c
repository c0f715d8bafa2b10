/* Attaching and detaching the buffers of buffered sends. */
#include "sim/mpi/counted.h"
#include "sim/mpi/point_to_point/background.h"

int
COUNTED(Buffer_attach)(void *buffer, Count size)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, background_attach(call, buffer, size));
}
COUNTED_ALIAS(Buffer_attach);

int
COUNTED(Buffer_detach)(void *buffer_addr, Count *size)
{
  BEGIN_CALL();
  TRY(arg_pointer(call, buffer_addr, "buffer_addr"));
  TRY(arg_pointer(call, size, "size"));
  *size = count_or_undefined(background_detach(call, buffer_addr));
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Buffer_detach);
