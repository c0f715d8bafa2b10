/* Ends in the way that its argument names. The tests know these lines' numbers. */
#include <mpi.h>
#include <string.h>

int
MPI_Type_size(MPI_Datatype datatype, int *size)
{
  const int error = PMPI_Type_size(datatype, size);
  *size += 1000;
  return error;
}

int
main(int argc, char **argv)
{
  int value;
  if (strcmp(argv[1], "early") == 0)
    MPI_Comm_rank(MPI_COMM_WORLD, &value);
  MPI_Init(&argc, &argv);
  MPI_Type_size(strcmp(argv[1], "wrapped") == 0 ? MPI_DATATYPE_NULL : MPI_INT, &value);
  if (strcmp(argv[1], "abort") == 0)
    MPI_Abort(MPI_COMM_WORLD, value);
  MPI_Finalize();
  MPI_Barrier(MPI_COMM_WORLD);
  return 0;
}
