/* Lesson 9: why nonblocking does not mean overlapped.
 *
 * Rank 0 broadcasts 256 KiB, and all ranks compute for 40 us between the start and the wait: first
 * in one piece, and then in slices with an MPI_Test after each.
 *
 *   simulate --platform star:2 --scenario overlap.c --timeline overlap.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#define BYTES (256 * 1024)
#define WORK_US 40

static void
broadcast(int slices)
{
  static char data[BYTES];
  MPI_Request request;
  int rank, ranks, done;

  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Ibcast(data, BYTES, MPI_CHAR, 0, MPI_COMM_WORLD, &request);
  usleep(WORK_US / slices); /* stands for computation */
  for (int slice = 1; slice < slices; slice++) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    usleep(WORK_US / slices);
  }

  const double start = MPI_Wtime();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (rank == ranks - 1)
    printf("tests: %d, the last rank's MPI_Wait: %.1f us\n", slices - 1,
           (MPI_Wtime() - start) * 1e6);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  broadcast(1);
  broadcast(8);
  MPI_Finalize();
  return 0;
}
