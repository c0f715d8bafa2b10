/* Rank 0 changes the format of cout and rank 2 silences it; all wait inside a catch block. */
#include <iomanip>
#include <iostream>
#include <mpi.h>

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0)
    std::cout << std::hex << std::setprecision(2);
  if (rank == 2)
    std::cout.rdbuf(nullptr);

  try {
    try {
      throw rank;
    } catch (int) {
      MPI_Barrier(MPI_COMM_WORLD);
      throw;
    }
  } catch (int thrown) {
    std::cout << thrown << ' ' << 255 << ' ' << 3.125 << std::endl;
  }
  MPI_Finalize();
}
