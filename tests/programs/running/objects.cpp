/* Statics with constructors, statics of inline functions, exceptions and streams, in each rank. */
#include <iostream>
#include <mpi.h>
#include <stdexcept>
#include <string>

struct Farewell {
  std::string text = "goodbye from ";
  ~Farewell()
  {
    std::cout << text << std::endl;
  }
} farewell;

inline int &
calls()
{
  static int count;
  return count;
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  farewell.text += std::to_string(rank);
  try {
    std::cout << "rank " << rank << std::flush;
    calls()++;
    MPI_Barrier(MPI_COMM_WORLD);
    throw std::runtime_error(" caught ");
  } catch (const std::exception &error) {
    std::cout << error.what() << calls() << std::endl;
  }
  MPI_Finalize();
}
