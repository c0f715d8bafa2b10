#include "sim/mpi/requests/status.h"

#include "sim/mpi/arguments.h"

/* The slots of MPI_internal. */
enum {
  SLOT_BYTES = 0, /* and the next */
  SLOT_CANCELLED = 2,
};

void
status_set_bytes(MPI_Status *status, gint64 bytes)
{
  memcpy(&status->MPI_internal[SLOT_BYTES], &bytes, sizeof bytes);
}

gint64
status_bytes(const MPI_Status *status)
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
  status_set_bytes(to, (gint64) from->bytes);
  to->MPI_internal[SLOT_CANCELLED] = from->cancelled;
}

void
status_write_empty(MPI_Status *to)
{
  if (to != MPI_STATUS_IGNORE)
    *to = (MPI_Status){.MPI_SOURCE = MPI_ANY_SOURCE, .MPI_TAG = MPI_ANY_TAG};
}

int
arg_status(Call *call, const MPI_Status *status)
{
  return REQUIRE(status != MPI_STATUS_IGNORE, MPI_ERR_ARG,
                 "the status is MPI_STATUS_IGNORE, but this call needs a real one");
}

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

#define FIELD_ACCESSORS(name, field)                                                               \
  int PMPI_Status_get_##name(const MPI_Status *status, int *value)                                 \
  {                                                                                                \
    BEGIN_LOCAL_CALL();                                                                            \
    TRY(arg_status(call, status));                                                                 \
    TRY(arg_pointer(call, value, #name));                                                          \
    *value = status->field;                                                                        \
    return MPI_SUCCESS;                                                                            \
  }                                                                                                \
  int PMPI_Status_set_##name(MPI_Status *status, int value)                                        \
  {                                                                                                \
    BEGIN_LOCAL_CALL();                                                                            \
    TRY(arg_status(call, status));                                                                 \
    status->field = value;                                                                         \
    return MPI_SUCCESS;                                                                            \
  }                                                                                                \
  MPI_ALIAS(Status_get_##name);                                                                    \
  MPI_ALIAS(Status_set_##name)

FIELD_ACCESSORS(source, MPI_SOURCE);
FIELD_ACCESSORS(tag, MPI_TAG);
FIELD_ACCESSORS(error, MPI_ERROR);
