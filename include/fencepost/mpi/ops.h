/* Part of mpi.h: reduction operations. */

FENCEPOST_MPI(int, Op_create, (MPI_User_function * function, int commute, MPI_Op *op));
FENCEPOST_MPI(int, Op_free, (MPI_Op * op));
FENCEPOST_MPI(int, Op_commutative, (MPI_Op op, int *commute));
FENCEPOST_MPI(int, Reduce_local,
              (const void *inbuf, void *inoutbuf, int count, MPI_Datatype datatype, MPI_Op op));
