/* Lesson 8: unified against separate.
 *
 * Rank 0 puts 42, flushes, and tells rank 1, which reads its window before and after MPI_Win_sync.
 * Under the separate memory model the first read is wrong.
 *
 *   simulate --platform star:2 --scenario models.c --set rma.model=separate --timeline models.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank, inbox = 0, value = 42;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(&inbox, sizeof inbox, sizeof inbox, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
  if (rank == 0) {
    usleep(1); /* stands for computation */
    MPI_Put(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    MPI_Win_flush(1, win); /* 42 is in the public copy */
    MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
    usleep(3);
  } else if (rank == 1) {
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    printf("before MPI_Win_sync: %d\n", inbox);
    usleep(1);
    MPI_Win_sync(win); /* brings it into the private copy */
    printf("after MPI_Win_sync: %d\n", inbox);
    usleep(1);
  }
  MPI_Win_unlock_all(win);

  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
