/* ranks: 2; expect: buffer-in-use */
/* A receiver reads the buffer of a nonblocking broadcast before the wait. */
#include <mpi.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int word = rank == 0 ? 42 : 0, seen = 0;
  MPI_Request req;

  MPI_Ibcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD, &req); /* <-- */
  if (rank == 1)
    seen = word; /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  printf("rank %d saw %d\n", rank, seen);

  MPI_Finalize();
  return 0;
}
