/* Rank r does (r + 1) times so many steps, of the kind that the first argument names. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char from[1 << 20], to[1 << 20];

int
main(int argc, char **argv)
{
  double sum = 0;
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const long steps = strtol(argv[2], NULL, 10) * (rank + 1);
  const char kind = argv[1][0];

  const double start = MPI_Wtime();
  for (long i = 0; i < steps; i++) {
    if (kind == 'c')
      memcpy(to, from, sizeof to);
    sum += kind == 's' ? sin(sum + 1) : from[i % 1024] + 1;
  }
  printf("%d %.12f\n", rank, MPI_Wtime() - start);
  MPI_Finalize();
  return sum < 0;
}
