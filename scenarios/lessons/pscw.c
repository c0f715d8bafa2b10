/* Lesson 3: post, start, complete, wait.
 *
 * Rank 0 puts to rank 1, which exposes its window late. Rank 2 computes for longer still, but it is
 * in neither group, so nobody waits for it.
 *
 *   simulate --platform star:3 --scenario pscw.c --timeline pscw.png
 */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static MPI_Group
group_of(int rank)
{
  MPI_Group world, group;

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &rank, &group);
  MPI_Group_free(&world);
  return group;
}

int
main(int argc, char **argv)
{
  int rank, inbox = 0, value = 42;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(&inbox, sizeof inbox, sizeof inbox, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Group origins = group_of(0), targets = group_of(1);

  const double start = MPI_Wtime();
  if (rank == 0) {
    MPI_Win_start(targets, 0, win);
    MPI_Put(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    MPI_Win_complete(win);
    printf("rank 0 has completed after %.1f us\n", (MPI_Wtime() - start) * 1e6);
    usleep(4); /* stands for computation */
  } else if (rank == 1) {
    usleep(3);
    MPI_Win_post(origins, 0, win);
    MPI_Win_wait(win);
    printf("rank 1 has %d after %.1f us\n", inbox, (MPI_Wtime() - start) * 1e6);
    usleep(3);
  } else {
    usleep(8);
  }

  MPI_Group_free(&origins);
  MPI_Group_free(&targets);
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
