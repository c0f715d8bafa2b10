/* Two ranks start their transfers, compute, wait, and check their data. Rank 1 says when it is
 * done.
 *
 * Arguments: bytes; the microseconds that rank 0, and that rank 1, computes; and "both" if rank 1
 * sends too. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  MPI_Request requests[] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  int rank, wrong = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const int bytes = (int) strtol(argv[1], NULL, 10), both = argc > 4;
  unsigned char *out = malloc(bytes), *in = calloc(bytes, 1);

  for (int i = 0; i < bytes; i++)
    out[i] = (unsigned char) (i % 251 + rank);
  if (rank == 1 || both)
    MPI_Irecv(in, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, &requests[0]);
  if (rank == 0 || both)
    MPI_Isend(out, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, &requests[1]);
  usleep((useconds_t) strtol(argv[2 + rank], NULL, 10));
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  if (rank == 1)
    printf("received after %.3f us\n", MPI_Wtime() * 1e6);

  for (int i = 0; (rank == 1 || both) && i < bytes; i++)
    wrong |= in[i] != (unsigned char) (i % 251 + 1 - rank);
  free(out);
  free(in);
  MPI_Finalize();
  return wrong;
}
