// The vector is destroyed while its receive is pending. On 2 ranks.
#include <mpi.h>

#include <vector>

int
main(int argc, char **argv)
{
  const int count = 3000;
  MPI_Request request;
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Irecv(std::vector<int>(count).data(), count, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &request);
  MPI_Send(std::vector<int>(count, -7).data(), count, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}
