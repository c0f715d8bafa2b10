/* requests CALL COUNT: rank 0 posts COUNT receives, and completes them by a loop of that call while
 * rank 1 sends one message after another. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

/* Returns how many more are complete. */
static int
complete(const char *call, int count, MPI_Request *requests, int *indices)
{
  int done = 1;

  if (strcmp(call, "waitany") == 0)
    MPI_Waitany(count, requests, indices, MPI_STATUS_IGNORE);
  else if (strcmp(call, "testany") == 0)
    MPI_Testany(count, requests, indices, &done, MPI_STATUS_IGNORE);
  else if (strcmp(call, "waitsome") == 0)
    MPI_Waitsome(count, requests, &done, indices, MPI_STATUSES_IGNORE);
  else if (strcmp(call, "testsome") == 0)
    MPI_Testsome(count, requests, &done, indices, MPI_STATUSES_IGNORE);
  else if (strcmp(call, "testall") == 0)
    MPI_Testall(count, requests, &done, MPI_STATUSES_IGNORE);
  else
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
  return strstr(call, "all") != NULL ? done * count : done;
}

int
main(int argc, char **argv)
{
  const int count = (int) strtol(argv[2], NULL, 10);
  MPI_Request *requests = calloc(count, sizeof(MPI_Request));
  int *values = calloc(count, sizeof *values), *indices = calloc(count, sizeof *indices);
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; rank == 0 && i < count; i++)
    MPI_Irecv(&values[i], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &requests[i]);
  MPI_Barrier(MPI_COMM_WORLD);
  for (int i = 0; rank == 1 && i < count; i++) {
    MPIX_Compute(1e-7); /* so that the messages come more slowly than they are taken */
    MPI_Send(&i, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  for (int done = 0; rank == 0 && done < count;)
    done += complete(argv[1], count, requests, indices);
  MPI_Finalize();
  free(requests);
  free(values);
  free(indices);
  return 0;
}
