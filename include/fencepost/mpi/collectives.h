/* Part of mpi.h: the barrier. The other collectives are in counted/. */

FENCEPOST_MPI(int, Barrier, (MPI_Comm comm));
FENCEPOST_MPI(int, Ibarrier, (MPI_Comm comm, MPI_Request *request));
FENCEPOST_MPI(int, Barrier_init, (MPI_Comm comm, MPI_Info info, MPI_Request *request));
