/* Each rank counts in a global and in a static, between barriers. */
#include <mpi.h>
#include <stdio.h>

int global = 100;

static int
next_count(void)
{
  static int count;
  return ++count;
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  global += rank;
  next_count();
  MPI_Barrier(MPI_COMM_WORLD);
  printf("rank %d: global %d, count %d\n", rank, global, next_count());
  MPI_Finalize();
  return 0;
}
