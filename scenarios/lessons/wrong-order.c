/* Lesson 10: collectives in the wrong order.
 *
 * Every rank starts a broadcast and a sum, and then waits for both. But the last rank starts them
 * the other way round, and collectives have no tags: they match by their order alone.
 *
 *   simulate --platform star:2 --scenario wrong-order.c --timeline wrong-order.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank, ranks, one = 1, sum = 0;
  MPI_Comm for_sum = MPI_COMM_WORLD;
  MPI_Request requests[2];

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  int news = rank == 0 ? 42 : 0;

  usleep(1); /* stands for computation */
  if (rank < ranks - 1) {
    MPI_Ibcast(&news, 1, MPI_INT, 0, MPI_COMM_WORLD, &requests[0]);
    usleep(1);
    MPI_Iallreduce(&one, &sum, 1, MPI_INT, MPI_SUM, for_sum, &requests[1]);
  } else {
    usleep(1);
    MPI_Iallreduce(&one, &sum, 1, MPI_INT, MPI_SUM, for_sum, &requests[1]);
    usleep(1);
    MPI_Ibcast(&news, 1, MPI_INT, 0, MPI_COMM_WORLD, &requests[0]);
  }
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  printf("rank %d has %d and a sum of %d\n", rank, news, sum);

  MPI_Finalize();
  return 0;
}
