/* ranks: 2; expect: collective-mismatch */
/* One rank asks for a sum and the other for a product. */
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int mine = rank + 2, result;
  MPI_Request req;

  MPI_Ireduce(/* <-- */
              &mine, &result, 1, MPI_INT, rank ? MPI_PROD : MPI_SUM, 0, MPI_COMM_WORLD, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);

  MPI_Finalize();
  return 0;
}
