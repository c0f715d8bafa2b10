/* Loops of polls. The arguments name one, and give its number of turns or its seconds. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int rank, size;
static MPI_Request request = MPI_REQUEST_NULL;

/* With nothing pending. */
static void
look(long turns)
{
  int flag;
  for (long turn = 0; turn < turns; turn++) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &flag, MPI_STATUS_IGNORE);
    MPIX_Compute(200e-9);
    MPI_Test(&request, &flag, MPI_STATUS_IGNORE);
  }
}

/* Rank 0 sends to the others after so long, if that is not negative. */
static void
await(double seconds, const char *how)
{
  long *turns = calloc(1, sizeof *turns);
  const int counts = strcmp(how, "count") == 0, times_out = strcmp(how, "clock") == 0;

  if (rank == 0 && seconds >= 0) {
    MPIX_Compute(seconds);
    for (int other = 1; other < size; other++)
      MPI_Send(NULL, 0, MPI_INT, other, 0, WORLD);
  } else if (rank > 0) {
    MPI_Irecv(NULL, 0, MPI_INT, 0, 0, WORLD, &request);
    for (int done = 0; !done;) {
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
      if (counts)
        ++*turns;
      if (times_out && !done && MPI_Wtime() > 0.01)
        MPI_Cancel(&request);
    }
  }
  if (counts && rank == 1)
    printf("%ld turns\n", *turns);
  free(turns);
}

/* The flag is not volatile, which unoptimised code forgives. */
static void
watch_flag(double seconds)
{
  const int one = 1;
  int *flag;
  MPI_Win window;

  MPI_Win_allocate(sizeof *flag, 1, MPI_INFO_NULL, WORLD, &flag, &window);
  *flag = 0;
  MPI_Win_lock_all(0, window);
  MPI_Barrier(WORLD);
  if (rank == 0) {
    MPIX_Compute(seconds);
    MPI_Put(&one, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
    MPI_Win_flush(1, window);
  }
  while (rank == 1 && *flag == 0)
    continue;
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (strcmp(argv[1], "look") == 0)
    look(strtol(argv[2], NULL, 10));
  else if (strcmp(argv[1], "flag") == 0)
    watch_flag(strtod(argv[2], NULL));
  else
    await(strtod(argv[2], NULL), argv[1]);
  MPI_Finalize();
  return 0;
}
