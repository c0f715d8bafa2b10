/* Rank 0 deals with rank 1, which computes for 1 ms. The argument says how. */
#include <mpi.h>
#include <string.h>

#define BYTES 100000

static char buffer[BYTES];

static void
send_to_posted_receive(int rank, int bytes)
{
  MPI_Request request;

  if (rank == 0) {
    MPI_Send(buffer, bytes, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    return;
  }
  MPI_Irecv(buffer, bytes, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
  MPIX_Compute(1e-3);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
send_to_late_receive(int rank)
{
  if (rank == 0) {
    MPI_Send(buffer, BYTES, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    return;
  }
  MPIX_Compute(1e-3);
  MPI_Recv(buffer, BYTES, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* The origin computes for 2 ms afterwards, so the run ends when its epoch lets it. */
static void
put_to_passive_target(int rank)
{
  MPI_Win window;

  MPI_Win_create(buffer, BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_set_name(window, "</script><b>\"`id`&");
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, window);
    MPI_Put(buffer, 1000, MPI_CHAR, 1, 0, 1000, MPI_CHAR, window);
    MPI_Win_unlock(1, window);
  }
  MPIX_Compute(rank == 0 ? 2e-3 : 1e-3);
  MPI_Win_free(&window);
}

/* Ranks take turns to hold a lock for 1 ms. */
static void
hold_lock(void)
{
  MPI_Win window;
  char fetched = 0;

  MPI_Win_create(buffer, BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
  MPI_Get(&fetched, 1, MPI_CHAR, 0, 0, 1, MPI_CHAR, window);
  MPI_Win_flush(0, window);
  MPIX_Compute(1e-3);
  MPI_Win_unlock(0, window);
  MPI_Win_free(&window);
}

static void
poll_until_sent(int rank, int sends)
{
  MPI_Request request;

  if (rank == 1) {
    MPIX_Compute(1e-3);
    if (sends)
      MPI_Send(buffer, 1, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
    return;
  }
  MPI_Irecv(buffer, 1, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &request);
  for (int done = 0, turn = 0; !done && turn >= 0; turn++)
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

static void
abort_while_awaited(int rank)
{
  if (rank == 0)
    MPI_Barrier(MPI_COMM_WORLD);
  MPIX_Compute(1e-3);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

int
main(int argc, char **argv)
{
  int rank = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strcmp(argv[1], "eager") == 0)
    send_to_posted_receive(rank, 1000);
  else if (strcmp(argv[1], "rendezvous") == 0)
    send_to_posted_receive(rank, BYTES);
  else if (strcmp(argv[1], "late") == 0)
    send_to_late_receive(rank);
  else if (strcmp(argv[1], "passive") == 0)
    put_to_passive_target(rank);
  else if (strcmp(argv[1], "hold") == 0)
    hold_lock();
  else if (strcmp(argv[1], "poll") == 0)
    poll_until_sent(rank, 1);
  else if (strcmp(argv[1], "spin") == 0)
    poll_until_sent(rank, 0);
  else
    abort_while_awaited(rank);
  MPI_Finalize();
  return 0;
}
