/* Ranks work in uneven steps, poll between them, and send to changing partners. Rank 0 prints a
 * sum over all the turns and clock readings, which any poll that answers differently would change.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define ROUNDS 40

int
main(int argc, char **argv)
{
  static char out[1 << 16], in[1 << 16];
  double sum = 0, total;
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  srand((unsigned) rank + 1);

  for (int round = 0; round < ROUNDS; round++) {
    const int distance = 1 + round % (size - 1), length = round % 3 == 0 ? sizeof out : 8;
    MPI_Request requests[2];
    int done = 0, found;

    MPI_Irecv(in, length, MPI_CHAR, (rank + size - distance) % size, 0, MPI_COMM_WORLD, requests);
    for (int step = rand() % 200; step > 0; step--) {
      MPI_Iprobe(MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
      MPIX_Compute((1 + rand() % 997) * 1e-10);
    }
    MPI_Isend(out, length, MPI_CHAR, (rank + distance) % size, 0, MPI_COMM_WORLD, requests + 1);
    for (int i = 0; i < 2; i += done) {
      MPI_Test(&requests[i], &done, MPI_STATUS_IGNORE);
      sum += round % 2 == 0 ? 1 : MPI_Wtime() * 1e6;
    }
  }
  MPI_Reduce(&sum, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("%.6f\n", total);
  MPI_Finalize();
  return 0;
}
