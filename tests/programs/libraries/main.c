/* Uses outer.c and inner.c. Its argument is "race", or a library to load. */
#include <dlfcn.h>
#include <mpi.h>
#include <string.h>

void outer_init(void), outer_print(void), outer_store(int *cell);
int inner_draw(void);

static int number;

int
program_number(void)
{
  return number;
}

int
main(int argc, char **argv)
{
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &number);
  outer_init();
  const int own_draw = inner_draw();
  int first_draw = own_draw;

  MPI_Ibcast(&first_draw, 1, MPI_INT, 0, MPI_COMM_WORLD, &request);
  if (argc > 1 && strcmp(argv[1], "race") == 0)
    outer_store(&first_draw);
  else if (argc > 1)
    dlclose(dlopen(argv[1], RTLD_NOW));
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  outer_print();
  MPI_Finalize();
  return own_draw != first_draw;
}
