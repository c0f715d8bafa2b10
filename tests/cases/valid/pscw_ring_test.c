/* ranks: 4; expect: ok */
/* Post/start/complete around a ring, with MPI_Win_test ending the exposure epoch. */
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

  int left = (rank + P - 1) % P, right = (rank + 1) % P;
  int inbox = -1;
  MPI_Win win;
  MPI_Group world, from, to;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &left, &from);
  MPI_Group_incl(world, 1, &right, &to);
  MPI_Win_create(&inbox, sizeof inbox, sizeof inbox, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  for (int round = 0; round < 3; round++) {
    int value = 100 * round + rank, done = 0;
    MPI_Win_post(from, 0, win);
    MPI_Win_start(to, 0, win);
    MPI_Put(&value, 1, MPI_INT, right, 0, 1, MPI_INT, win);
    MPI_Win_complete(win);
    while (!done)
      MPI_Win_test(win, &done);
    check(inbox == 100 * round + left);
  }

  MPI_Win_free(&win);
  MPI_Group_free(&from);
  MPI_Group_free(&to);
  MPI_Group_free(&world);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
