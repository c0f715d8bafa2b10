/* ranks: 2; expect: collective-mismatch */
/* The ranks start two nonblocking collectives on one communicator in opposite orders. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int word = 1;
  MPI_Request req[2];
  MPI_Status status[2];

  if (rank == 0) {
    MPI_Ibarrier(MPI_COMM_WORLD, &req[0]); /* <-- */
    MPI_Ibcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD, &req[1]);
  } else {
    MPI_Ibcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD, &req[0]); /* <-- */
    MPI_Ibarrier(MPI_COMM_WORLD, &req[1]);
  }
  MPI_Waitall(2, req, status);

  MPI_Finalize();
  return 0;
}
