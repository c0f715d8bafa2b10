/* MPI_THREAD_FUNNELED with OpenMP: teams of different sizes, whose first threads call MPI. */
#include <mpi.h>
#include <omp.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
  int provided, rank, total = 0, witnesses = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  omp_set_num_threads(rank + 2);
  MPI_Barrier(MPI_COMM_WORLD);

#pragma omp parallel reduction(+ : witnesses)
  {
#pragma omp master
    MPI_Allreduce(&rank, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
#pragma omp barrier
    witnesses += total > 0;
  }
  printf("%d: %d threads saw %d\n", rank, witnesses, total);
  return MPI_Finalize();
}
