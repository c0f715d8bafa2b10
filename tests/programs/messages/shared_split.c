/* MPI_COMM_TYPE_SHARED finds the ranks of a host. On 6 ranks, dealt in turn to 2 hosts. */
#include "expect.h"

static void
neighbours_share_a_host(void)
{
  MPI_Comm host;
  int host_rank, sum;

  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL, &host);
  MPI_Comm_rank(host, &host_rank);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, host);
  EXPECT(host_rank == 2 - rank / 2 && sum == (rank % 2 == 0 ? 0 + 2 + 4 : 1 + 3 + 5));
  MPI_Comm_free(&host);
}

PARTS(neighbours_share_a_host)
