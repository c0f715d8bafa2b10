#include "sim/mpi/requests/status.h"

#include "sim/mpi/arguments.h"
#include "sim/runtime/datatype.h"

/* The slots of MPI_internal. */
enum {
  SLOT_BYTES = 0, /* and the next */
  SLOT_CANCELLED = 2,
};

static void
set_bytes(MPI_Status *status, gint64 bytes)
{
  memcpy(&status->MPI_internal[SLOT_BYTES], &bytes, sizeof bytes);
}

static gint64
get_bytes(const MPI_Status *status)
{
  gint64 bytes;

  memcpy(&bytes, &status->MPI_internal[SLOT_BYTES], sizeof bytes);
  return bytes;
}

void
status_write(MPI_Status *to, const Status *from)
{
  if (to == MPI_STATUS_IGNORE)
    return;
  to->MPI_SOURCE = from->source;
  to->MPI_TAG = from->tag;
  set_bytes(to, (gint64) from->bytes);
  to->MPI_internal[SLOT_CANCELLED] = from->cancelled;
}

void
status_write_empty(MPI_Status *to)
{
  if (to != MPI_STATUS_IGNORE)
    *to = (MPI_Status){.MPI_SOURCE = MPI_ANY_SOURCE, .MPI_TAG = MPI_ANY_TAG};
}

static int
arg_status(Call *call, const MPI_Status *status)
{
  return REQUIRE(status != MPI_STATUS_IGNORE, MPI_ERR_ARG,
                 "the status is MPI_STATUS_IGNORE, but this call needs a real one");
}

static int
arg_status_query(Call *call, const MPI_Status *status, MPI_Datatype datatype, const void *count,
                 Datatype **type)
{
  PROPAGATE(arg_status(call, status));
  PROPAGATE(arg_pointer(call, count, "count"));
  return arg_datatype(call, datatype, type);
}

static int
int_or_undefined(gint64 count)
{
  return count >= 0 && count <= G_MAXINT ? (int) count : MPI_UNDEFINED;
}

int
PMPI_Get_count(const MPI_Status *status, MPI_Datatype datatype, int *count)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_status_query(call, status, datatype, count, &type));

  const gint64 bytes = get_bytes(status);
  if (type->size == 0)
    *count = bytes == 0 ? 0 : MPI_UNDEFINED;
  else
    *count = bytes % type->size == 0 ? int_or_undefined(bytes / type->size) : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_count);

int
PMPI_Get_elements(const MPI_Status *status, MPI_Datatype datatype, int *count)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_status_query(call, status, datatype, count, &type));
  *count = int_or_undefined(datatype_elements_in(type, get_bytes(status)));
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_elements);

int
PMPI_Get_elements_x(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count)
{
  BEGIN_LOCAL_CALL();
  Datatype *type;
  TRY(arg_status_query(call, status, datatype, count, &type));

  const gint64 elements = datatype_elements_in(type, get_bytes(status));
  *count = elements >= 0 ? elements : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_elements_x);

static int
set_elements(Call *call, MPI_Status *status, MPI_Datatype datatype, gint64 count)
{
  Datatype *type;
  PROPAGATE(arg_status(call, status));
  PROPAGATE(arg_datatype(call, datatype, &type));
  PROPAGATE(arg_count(call, count));
  set_bytes(status, datatype_bytes_of(type, count));
  return MPI_SUCCESS;
}

int
PMPI_Status_set_elements(MPI_Status *status, MPI_Datatype datatype, int count)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, set_elements(call, status, datatype, count));
}
MPI_ALIAS(Status_set_elements);

int
PMPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype datatype, MPI_Count count)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, set_elements(call, status, datatype, count));
}
MPI_ALIAS(Status_set_elements_x);

int
PMPI_Test_cancelled(const MPI_Status *status, int *flag)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_status(call, status));
  TRY(arg_pointer(call, flag, "flag"));
  *flag = status->MPI_internal[SLOT_CANCELLED];
  return MPI_SUCCESS;
}
MPI_ALIAS(Test_cancelled);

int
PMPI_Status_set_cancelled(MPI_Status *status, int flag)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_status(call, status));
  status->MPI_internal[SLOT_CANCELLED] = flag != 0;
  return MPI_SUCCESS;
}
MPI_ALIAS(Status_set_cancelled);
