/* Part of mpi.h: reduction operations. */

FENCEPOST_MPI(int, Op_create, (MPI_User_function * function, int commute, MPI_Op *op));
FENCEPOST_MPI(int, Op_free, (MPI_Op * op));
FENCEPOST_MPI(int, Op_commutative, (MPI_Op op, int *commute));
FENCEPOST_MPI(int, Op_create_c, (MPI_User_function_c * function, int commute, MPI_Op *op));
