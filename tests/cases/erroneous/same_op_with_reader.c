/* ranks: 2; expect: accumulate-ops */
/* The default allows MPI_NO_OP beside another operation, but this window was created
 * with accumulate_ops set to same_op. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int cell = 0, value = 4, seen;
  MPI_Win win;
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, "accumulate_ops", "same_op");
  MPI_Win_create(&cell, sizeof cell, sizeof cell, info, MPI_COMM_WORLD, &win);
  MPI_Info_free(&info);

  MPI_Win_fence(0, win);
  if (rank == 0)
    MPI_Get_accumulate(/* <-- */
                       &value, 1, MPI_INT, &seen, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_NO_OP, win);
  else
    MPI_Accumulate(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_REPLACE, win); /* <-- */
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);

  MPI_Finalize();
  return 0;
}
