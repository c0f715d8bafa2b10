/* Rank 0 sends 1,000 bytes to rank 1, in the way that the argument names. */
#include <mpi.h>
#include <string.h>

int
main(int argc, char **argv)
{
  char data[2000] = {0};
  MPI_Datatype every_other;
  int rank;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Type_vector(1000, 1, 2, MPI_CHAR, &every_other);
  MPI_Type_commit(&every_other);
  if (rank == 1)
    MPI_Recv(data, strcmp(argv[1], "truncated") == 0 ? 10 : 1000, MPI_CHAR, 0, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  else if (strcmp(argv[1], "synchronous") == 0)
    MPI_Ssend(data, 1000, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  else if (strcmp(argv[1], "strided") == 0)
    MPI_Send(data, 1, every_other, 1, 0, MPI_COMM_WORLD);
  else
    MPI_Send(data, 1000, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  MPI_Type_free(&every_other);
  MPI_Finalize();
  return 0;
}
