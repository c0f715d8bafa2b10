/* Greets from every rank, and misbehaves on one number of ranks: `crash 3`, `hang 3`, `fail 3`,
 * `chdir 3`, or `stall 3`, which hangs if there is a file of that name. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Leaves a file to say that it has begun, and never ends. */
static void
hang(void)
{
  fclose(fopen("hanging", "w"));
  for (;;)
    MPIX_Compute(1e-9);
}

int
main(int argc, char **argv)
{
  int rank = 0;
  int size = 0;
  int sum = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const char *fault = argc == 3 && strtol(argv[2], NULL, 10) == size && rank == 0 ? argv[1] : "";
  if (strcmp(fault, "crash") == 0)
    raise(SIGKILL);
  if (strcmp(fault, "hang") == 0 || (strcmp(fault, "stall") == 0 && access("stall", F_OK) == 0))
    hang();
  if (strcmp(fault, "chdir") == 0 && chdir("elsewhere") != 0)
    return 1;

  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  printf("%d of %d\n", rank, size);
  MPI_Finalize();
  return strcmp(fault, "fail") == 0;
}
