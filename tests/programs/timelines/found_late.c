/* Mistakes that are found long after one party made its part of them. Each line runs several
 * times, 1 ms apart, and only one of those times is wrong. The argument says which mistake. */
#include <mpi.h>
#include <string.h>

#define ROUNDS 3

static int cells[ROUNDS], zeros[ROUNDS];

/* Rank 0 puts at 0, 1 and 2 ms. Rank 1 stores at 0.5 ms to the cell of the put at 1 ms, or puts at
 * 3.5 ms to the same. */
static void
race(int rank, int by_store)
{
  MPI_Win window;

  MPI_Win_create(cells, sizeof cells, sizeof *cells, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  for (int round = 0; rank == 0 && round < ROUNDS; round++) {
    MPI_Put(&zeros[round], 1, MPI_INT, 1, round, 1, MPI_INT, window);
    MPIX_Compute(1e-3);
  }
  if (rank == 1 && by_store) {
    MPIX_Compute(0.5e-3);
    cells[1] = 1;
    MPIX_Compute(3e-3);
  } else if (rank == 1) {
    MPIX_Compute(3.5e-3);
    MPI_Put(zeros, 1, MPI_INT, 1, 1, 1, MPI_INT, window);
  }
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

/* The second broadcast, at 1 ms, has another root for rank 1, which comes to it at 4 ms. */
static void
mismatch(int rank)
{
  MPI_Request requests[ROUNDS];

  MPIX_Compute(rank == 1 ? 3e-3 : 0);
  for (int round = 0; round < ROUNDS; round++) {
    MPI_Ibcast(&cells[round], 1, MPI_INT, rank == 1 && round == 1, MPI_COMM_WORLD,
               &requests[round]);
    MPIX_Compute(1e-3);
  }
  MPI_Waitall(ROUNDS, requests, MPI_STATUSES_IGNORE);
}

/* Rank r begins to wait for the next rank at 1 + r ms. */
static void
deadlock(int rank)
{
  int ranks = 0;

  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPIX_Compute(1e-3 * (1 + rank));
  MPI_Recv(cells, 1, MPI_INT, (rank + 1) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Rank 1 never comes to look at what rank 0 sends at once. */
static void
abort_unserved(int rank)
{
  if (rank == 0)
    MPI_Send(cells, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
  MPIX_Compute(rank == 0 ? 1e-3 : 1);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

int
main(int argc, char **argv)
{
  int rank = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strcmp(argv[1], "mismatch") == 0)
    mismatch(rank);
  else if (strcmp(argv[1], "deadlock") == 0)
    deadlock(rank);
  else if (strcmp(argv[1], "abort") == 0)
    abort_unserved(rank);
  else
    race(rank, strcmp(argv[1], "store") == 0);
  MPI_Finalize();
  return 0;
}
