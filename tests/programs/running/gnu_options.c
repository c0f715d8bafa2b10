/* Leaves its version and its complaint to argp and error. */
#include <argp.h>
#include <error.h>
#include <mpi.h>

const char *argp_program_version = "solver 1.2";

int
main(int argc, char **argv)
{
  argp_parse(&(struct argp){0}, argc, argv, 0, NULL, NULL);
  MPI_Init(&argc, &argv);
  error(0, 0, "no input");
  return MPI_Finalize();
}
