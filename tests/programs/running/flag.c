/* Rank 1 spins, with no MPI call, on a flag that rank 0 puts after 1 ms, or with an argument never.
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  const int one = 1;
  volatile int *flag;
  int rank;
  MPI_Win window;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &flag, &window);
  *flag = 0;
  MPI_Barrier(MPI_COMM_WORLD);

  if (rank == 0 && argc == 1) {
    usleep(1000);
    MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, window);
    MPI_Put(&one, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
    MPI_Win_unlock(1, window);
  } else if (rank == 1) {
    while (*flag == 0) /* spin */
      continue;
    printf("seen after %.1f ms\n", MPI_Wtime() * 1e3);
  }
  MPI_Win_free(&window);
  MPI_Finalize();
  return 0;
}
