/* One all-to-all of 64-byte blocks, for SMPI: nonblocking, or blocking if there is an argument. */
#include <mpi.h>
#include <stdlib.h>

#define BLOCK 64

int
main(int argc, char **argv)
{
  int size = 0;
  MPI_Request request;

  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  char *outgoing = calloc(size, BLOCK);
  char *incoming = calloc(size, BLOCK);

  if (argc > 1) {
    MPI_Alltoall(outgoing, BLOCK, MPI_BYTE, incoming, BLOCK, MPI_BYTE, MPI_COMM_WORLD);
  } else {
    MPI_Ialltoall(outgoing, BLOCK, MPI_BYTE, incoming, BLOCK, MPI_BYTE, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  free(outgoing);
  free(incoming);
  MPI_Finalize();
  return 0;
}
