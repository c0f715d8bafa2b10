/* Handles as integers, which libraries use to store them even where there is no Fortran. */
#include "sim/mpi/call.h"
#include "sim/mpi/handles.h"

#define CONVERSIONS(name, Handle)                                                                  \
  MPI_Fint PMPI_##name##_c2f(Handle handle)                                                        \
  {                                                                                                \
    return handle_to_integer(handle);                                                              \
  }                                                                                                \
  Handle PMPI_##name##_f2c(MPI_Fint integer)                                                       \
  {                                                                                                \
    BEGIN_ANYTIME_CALL();                                                                          \
    return handle_from_integer(call->process, integer);                                            \
  }                                                                                                \
  MPI_ALIAS(name##_c2f);                                                                           \
  MPI_ALIAS(name##_f2c)

CONVERSIONS(Comm, MPI_Comm);
CONVERSIONS(Errhandler, MPI_Errhandler);
CONVERSIONS(File, MPI_File);
CONVERSIONS(Group, MPI_Group);
CONVERSIONS(Info, MPI_Info);
CONVERSIONS(Message, MPI_Message);
CONVERSIONS(Op, MPI_Op);
CONVERSIONS(Request, MPI_Request);
CONVERSIONS(Session, MPI_Session);
CONVERSIONS(Type, MPI_Datatype);
CONVERSIONS(Win, MPI_Win);
