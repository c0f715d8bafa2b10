/* How much data a status tells of. */
#include "sim/mpi/counted.h"
#include "sim/mpi/requests/status.h"

static int
arg_query(Call *call, const MPI_Status *status, MPI_Datatype datatype, const Count *count,
          Datatype **type)
{
  PROPAGATE(arg_status(call, status));
  PROPAGATE(arg_pointer(call, count, "count"));
  return arg_datatype(call, datatype, type);
}

int
COUNTED(Get_count)(const MPI_Status *status, MPI_Datatype datatype, Count *count)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_query(call, status, datatype, count, &type));

  const gint64 bytes = status_bytes(status);
  if (type->size == 0)
    *count = bytes == 0 ? 0 : MPI_UNDEFINED;
  else
    *count = bytes % type->size == 0 ? count_or_undefined(bytes / type->size) : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Get_count);

int
COUNTED(Get_elements)(const MPI_Status *status, MPI_Datatype datatype, Count *count)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_query(call, status, datatype, count, &type));
  *count = count_or_undefined(datatype_elements_in(type, status_bytes(status)));
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Get_elements);

int
COUNTED(Status_set_elements)(MPI_Status *status, MPI_Datatype datatype, Count count)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_status(call, status));
  TRY(arg_datatype(call, datatype, &type));
  TRY(arg_count(call, count));
  status_set_bytes(status, datatype_bytes_of(type, count));
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Status_set_elements);

#if LARGE_COUNTS
MPI_OLD_NAME(Get_elements_x, Get_elements_c);
MPI_OLD_NAME(Status_set_elements_x, Status_set_elements_c);
#endif
