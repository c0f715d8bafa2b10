/* Lesson 9: why nonblocking does not mean overlapped.
 *
 * Rank 0 broadcasts 128 KiB, and all ranks compute for 40 us between the start and the wait: first
 * in one piece, and then in slices with an MPI_Test after each.
 *
 *   simulate --platform star:4 --scenario overlap.c --timeline overlap.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#define BYTES (128 * 1024)
#define WORK_US 40

static void
broadcast(int slices, int rank)
{
  static char data[BYTES];
  MPI_Request request;
  int done;

  MPI_Ibcast(data, BYTES, MPI_CHAR, 0, MPI_COMM_WORLD, &request);
  usleep(WORK_US / slices); /* stands for computation */
  for (int slice = 1; slice < slices; slice++) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    usleep(WORK_US / slices);
  }

  const double start = MPI_Wtime();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (rank == 0)
    printf("tests: %d, MPI_Wait: %.1f us\n", slices - 1, (MPI_Wtime() - start) * 1e6);
}

int
main(int argc, char **argv)
{
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  broadcast(1, rank);
  broadcast(10, rank);
  MPI_Finalize();
  return 0;
}
