/* ranks: 5; expect: ok */
/* MPI_MAXLOC on a padded pair type, by accumulate and by MPI_Ireduce. A tie goes to
 * the lower index. */
#include <mpi.h>
#include <stdio.h>

enum {
  P = 5
}; /* number of ranks */

static void
check(int good)
{
  if (!good)
    MPI_Abort(MPI_COMM_WORLD, 1);
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct {
    double value;
    int index;
  } mine = {rank % 3, rank}, best = {-1, -1}, reduced = {-1, -1};
  MPI_Win win;
  MPI_Request req;
  if (rank == 4)
    mine.value = 2; /* ties with rank 2 */
  MPI_Win_create(&best, sizeof best, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_fence(0, win);
  for (int target = 0; target < P; target++)
    MPI_Accumulate(&mine, 1, MPI_DOUBLE_INT, target, 0, 1, MPI_DOUBLE_INT, MPI_MAXLOC, win);
  MPI_Win_fence(0, win);
  check(best.value == 2 && best.index == 2);

  MPI_Ireduce(&mine, &reduced, 1, MPI_DOUBLE_INT, MPI_MAXLOC, 1, MPI_COMM_WORLD, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  check(rank != 1 || (reduced.value == 2 && reduced.index == 2));
  MPI_Win_free(&win);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
