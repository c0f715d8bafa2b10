/* A sum whose rounding depends on the order of its terms has the same bits at every rank, whoever
 * comes late, and in the blocking call too. */
#include "frame.h"

#include <string.h>
#include <unistd.h>

enum {
  COUNT = 64
};

static void
run(int rank, int size)
{
  double terms[COUNT], first[COUNT], again[COUNT];
  MPI_Request request;

  for (int i = 0; i < COUNT; i++)
    terms[i] = ((rank + i) % 3 == 0 ? 1e15 : 1.0) * ((rank * i) % 2 ? -1 : 1) / (rank + i + 3);
  MPI_Allreduce(terms, first, COUNT, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Bcast(first, COUNT, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  for (int late = 0; late < size; late++) {
    usleep(rank == late ? 100 : 0);
    MPI_Iallreduce(terms, again, COUNT, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(memcmp((char *) first, (char *) again, sizeof first) == 0);
  }
}
