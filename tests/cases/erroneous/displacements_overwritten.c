/* ranks: 2; expect: buffer-in-use */
/* The root changes the displacement array of a pending MPI_Igatherv. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int all[2], counts[2] = {1, 1}, offsets[2] = {0, 1};
  MPI_Request req;

  MPI_Igatherv(&rank, 1, MPI_INT, all, counts, offsets, MPI_INT, 0, MPI_COMM_WORLD, &req); /* <-- */
  if (rank == 0)
    offsets[1] = 0; /* <-- */
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
