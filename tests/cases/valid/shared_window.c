/* ranks: 4; expect: ok */
/* Ranks on one node read each other's segments with plain loads. It works for any
 * number of ranks per node. */
#include <mpi.h>
#include <stdio.h>

enum {
  P = 4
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

  int me, n, *mine, *first, unit, members[P];
  MPI_Aint bytes;
  MPI_Comm node;
  MPI_Win win;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &me);
  MPI_Comm_size(node, &n);
  MPI_Allgather(&rank, 1, MPI_INT, members, 1, MPI_INT, node);
  MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, node, &mine, &win);
  MPI_Win_shared_query(win, 0, &bytes, &unit, &first);
  check(bytes == sizeof(int) && unit == sizeof(int) && mine == first + me);

  MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
  *mine = 3 * rank + 1;
  MPI_Win_sync(win);
  MPI_Barrier(node);
  MPI_Win_sync(win);
  for (int i = 0; i < n; i++)
    check(first[i] == 3 * members[i] + 1);
  MPI_Win_unlock_all(win);

  MPI_Barrier(node);
  MPI_Win_free(&win);
  MPI_Comm_free(&node);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
