/* ranks: 3; expect: buffer-in-use */
/* The send buffer of a nonblocking reduction is changed before the wait. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int mine = rank, sum;
  MPI_Request req;

  MPI_Iallreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &req); /* <-- */
  mine = -1;                                                              /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
