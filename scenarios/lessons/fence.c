/* Lesson 1: one fence both closes and opens.
 *
 * Rank 0 puts a number to rank 1, which answers with the next. Two epochs take three fences.
 *
 *   simulate --platform star:2 --scenario fence.c --set rma.fence=barrier --timeline fence.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank, inbox = 0, question = 41, answer;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(&inbox, sizeof inbox, sizeof inbox, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  usleep(1); /* stands for computation */

  MPI_Win_fence(0, win); /* opens the first epoch */
  if (rank == 0)
    MPI_Put(&question, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  usleep(2);

  MPI_Win_fence(0, win); /* closes the first epoch and opens the second */
  if (rank == 1) {
    answer = inbox + 1;
    MPI_Put(&answer, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  }
  usleep(2);

  MPI_Win_fence(0, win); /* closes the second epoch, and may have opened a third */
  if (rank == 0)
    printf("asked %d, and the answer is %d\n", question, inbox);
  usleep(2);

  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
