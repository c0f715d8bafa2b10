/* A profiling wrapper, to be linked with another program. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

static int barriers;

int
MPI_Barrier(MPI_Comm comm)
{
  barriers++;
  return PMPI_Barrier(comm);
}

int
MPI_Finalize(void)
{
  fprintf(stdout, "barriers: %g\n", cbrt(barriers));
  return PMPI_Finalize();
}
