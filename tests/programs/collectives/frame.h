/* What these programs share. Each defines `run`, works on any number of ranks unless it says
 * otherwise, and prints "ok". */
#pragma once

#include <mpi.h>
#include <stdio.h>

#define MAX_RANKS 16

#define CHECK(condition)                                                                           \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                      \
      MPI_Abort(MPI_COMM_WORLD, 1);                                                                \
    }                                                                                              \
  } while (0)

static void run(int rank, int size);

int
main(int argc, char **argv)
{
  int rank, size;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  CHECK(size <= MAX_RANKS);
  run(rank, size);
  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
