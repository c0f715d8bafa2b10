/* Lesson 12: telling the target that data has come.
 *
 * Rank 0 hands rank 1 a value twice: with a put, a flush and a message, and then with one notified
 * put. The MPIX_ calls are a proposal for a later version of MPI.
 *
 *   simulate --platform star:2 --scenario notify.c --timeline notify.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank, inbox[2] = {0}, value = 42;
  MPI_Request arrival;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(inbox, sizeof inbox, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPIX_Win_set_num_notify(win, MPI_INFO_NULL, 1);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, win);

  double start = MPI_Wtime();
  if (rank == 0) {
    MPI_Put(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    MPI_Win_flush(1, win);
    MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else if (rank == 1) {
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    printf("put, flush and message: %d after %.1f us\n", inbox[0], (MPI_Wtime() - start) * 1e6);
  }

  MPI_Barrier(MPI_COMM_WORLD);
  start = MPI_Wtime();
  if (rank == 0) {
    MPIX_Put_notify(&value, 1, MPI_INT, 1, 1, 1, MPI_INT, 0, win);
    usleep(2); /* stands for computation */
  } else if (rank == 1) {
    MPIX_Win_notify_threshold(win, 0, 1, &arrival);
    MPI_Wait(&arrival, MPI_STATUS_IGNORE);
    printf("notified put: %d after %.1f us\n", inbox[1], (MPI_Wtime() - start) * 1e6);
  }

  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
