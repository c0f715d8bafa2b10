/* On three ranks, makes one kind of waiting, which the argument names. Whoever is late is 1 ms
 * late. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define LONG (1 << 20)
#define LATE 1e-3

static char data[LONG];
static int rank;

static void
messages(const char *kind)
{
  const int length = strcmp(kind, "eager") == 0 ? 8 : LONG;

  if (rank == (strcmp(kind, "sender") == 0 ? 0 : 1))
    MPIX_Compute(LATE);
  if (rank == 0)
    MPI_Send(data, length, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  if (rank == 1)
    MPI_Recv(data, LONG, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* The receive is posted in time, but then its rank computes. */
static void
overlap(void)
{
  MPI_Request request = MPI_REQUEST_NULL;

  if (rank == 0) {
    MPIX_Compute(LATE / 1000);
    MPI_Send(data, LONG, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  } else if (rank == 1) {
    MPI_Irecv(data, LONG, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
    MPIX_Compute(LATE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
}

static void
collectives(int rounds)
{
  for (int round = 0; round < rounds; round++) {
    MPIX_Compute(rank == 2 ? LATE : 0);
    MPI_Allreduce(MPI_IN_PLACE, data, 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  }
}

static void
late_post(MPI_Win window)
{
  MPI_Group world = MPI_GROUP_NULL, peer = MPI_GROUP_NULL;

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, (int[]){rank == 0}, &peer);
  if (rank == 0) {
    MPI_Win_start(peer, 0, window);
    MPI_Put(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
    MPI_Win_complete(window);
  } else if (rank == 1) {
    MPIX_Compute(LATE);
    MPI_Win_post(peer, 0, window);
    MPI_Win_wait(window);
  }
  MPI_Group_free(&peer);
  MPI_Group_free(&world);
}

static void
lock_and_put(MPI_Win window, double hold)
{
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
  MPI_Put(&rank, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
  MPI_Win_flush(0, window);
  MPIX_Compute(hold);
  MPI_Win_unlock(0, window);
}

static void
one_sided(const char *kind)
{
  MPI_Win window = MPI_WIN_NULL;

  MPI_Win_create(data, LONG, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  if (strcmp(kind, "fence") == 0) {
    MPI_Win_fence(0, window);
    MPIX_Compute(rank == 2 ? LATE : 0);
    MPI_Win_fence(0, window);
  } else if (strcmp(kind, "post") == 0) {
    late_post(window);
  } else if (strcmp(kind, "lock") == 0 && rank > 0) {
    MPIX_Compute(rank == 1 ? LATE / 100 : 0);
    lock_and_put(window, rank == 2 ? LATE : 0);
  } else if (strcmp(kind, "busy") == 0 && rank < 2) {
    if (rank == 0)
      MPIX_Compute(LATE);
    else
      lock_and_put(window, 0);
  }
  MPI_Win_free(&window);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strstr("sender receiver eager", argv[1]) != NULL)
    messages(argv[1]);
  else if (strcmp(argv[1], "overlap") == 0)
    overlap();
  else if (strcmp(argv[1], "collective") == 0)
    collectives((int) strtol(argv[2], NULL, 10));
  else
    one_sided(argv[1]);
  return MPI_Finalize();
}
