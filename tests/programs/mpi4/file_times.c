/* Each rank writes 1000 bytes, and prints how long that took. With "overlap" it computes meanwhile,
 * and with "reuse" it then writes to the buffer too early. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int
main(int argc, char **argv)
{
  static char data[1000];
  MPI_File file;
  MPI_Request request;
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_File_open(MPI_COMM_WORLD, "timed", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPIX_Compute(1 - MPI_Wtime());
  MPI_File_iwrite_at(file, 1000 * rank, data, 1000, MPI_CHAR, &request);
  if (argc > 1 && strcmp(argv[1], "overlap") == 0)
    MPIX_Compute(1500e-6);
  if (argc > 1 && strcmp(argv[1], "reuse") == 0)
    data[0] = 1;
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  printf("%.0f us\n", (MPI_Wtime() - 1) * 1e6);
  MPI_File_close(&file);
  MPI_Finalize();
  return 0;
}
