/* Part of mpi.h: calls of MPI-1 that MPI 3.0 removed, and that older programs still make. */

typedef MPI_Comm_errhandler_function MPI_Handler_function;

FENCEPOST_MPI(int, Address, (const void *location, MPI_Aint *address));
FENCEPOST_MPI(int, Errhandler_create,
              (MPI_Comm_errhandler_function * function, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Errhandler_set, (MPI_Comm comm, MPI_Errhandler errhandler));
FENCEPOST_MPI(int, Errhandler_get, (MPI_Comm comm, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Type_hvector,
              (int count, int length, MPI_Aint stride, MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_hindexed,
              (int count, const int lengths[], const MPI_Aint displacements[], MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_struct,
              (int count, const int lengths[], const MPI_Aint displacements[],
               const MPI_Datatype types[], MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_extent, (MPI_Datatype datatype, MPI_Aint *extent));
FENCEPOST_MPI(int, Type_lb, (MPI_Datatype datatype, MPI_Aint *lb));
FENCEPOST_MPI(int, Type_ub, (MPI_Datatype datatype, MPI_Aint *ub));
