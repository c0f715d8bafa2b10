/* Lesson 4: what a lock really sends.
 *
 * Rank 0 locks rank 1's window, puts and unlocks: first with one put, and then with three. The
 * times show which call does the work.
 *
 *   simulate --platform star:2 --scenario lock.c --timeline lock.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static void
update(int count, MPI_Win win)
{
  const int value = 42;

  const double start = MPI_Wtime();
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
  const double locked = MPI_Wtime();
  for (int slot = 0; slot < count; slot++)
    MPI_Put(&value, 1, MPI_INT, 1, slot, 1, MPI_INT, win);
  MPI_Win_unlock(1, win);
  printf("puts: %d, MPI_Win_lock: %.2f us, the whole epoch: %.2f us\n", count,
         (locked - start) * 1e6, (MPI_Wtime() - start) * 1e6);
}

int
main(int argc, char **argv)
{
  int rank, slots[3] = {0};
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(slots, sizeof slots, sizeof *slots, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  if (rank == 0) {
    usleep(1); /* stands for computation */
    update(1, win);
    usleep(1);
    update(3, win);
    usleep(1);
    MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else if (rank == 1) {
    /* While it waits inside MPI, rank 1 serves rank 0 at once. */
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }

  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
