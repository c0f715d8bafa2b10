/* transfers SOURCE TARGET BYTES ...: starts them all at once, and prints when the last listed one
 * arrives, in microseconds. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_TRANSFERS 8

int
main(int argc, char **argv)
{
  MPI_Request requests[MOST_TRANSFERS];
  char *buffers[MOST_TRANSFERS];
  const int count = (argc - 1) / 3;
  int rank, target = -1;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < count; i++) {
    const int source = atoi(argv[3 * i + 1]), bytes = atoi(argv[3 * i + 3]);
    target = atoi(argv[3 * i + 2]);
    buffers[i] = calloc(bytes + 1, 1);
    requests[i] = MPI_REQUEST_NULL;
    if (rank == source)
      MPI_Isend(buffers[i], bytes, MPI_BYTE, target, i, MPI_COMM_WORLD, &requests[i]);
    else if (rank == target)
      MPI_Irecv(buffers[i], bytes, MPI_BYTE, source, i, MPI_COMM_WORLD, &requests[i]);
  }
  for (int i = count - 1; i >= 0; i--) {
    MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    if (i == count - 1 && rank == target)
      printf("%.6f\n", MPI_Wtime() * 1e6);
    free(buffers[i]);
  }
  MPI_Finalize();
  return 0;
}
