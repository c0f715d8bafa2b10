/* A library that keeps its rank in a global, and calls both MPI and the program. */
#include <mpi.h>
#include <stdio.h>

extern int inner_seed;
int process_new(void);
int program_number(void);

static int rank, seed_at_start;

__attribute__((constructor)) static void
begin(void)
{
  seed_at_start = inner_seed;
}

__attribute__((destructor)) static void
end(void)
{
  printf("%d ends\n", rank);
}

void
outer_init(void)
{
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  inner_seed += 10 * rank;
}

void
outer_print(void)
{
  printf("%d: %d %d %d\n", rank, seed_at_start, process_new(), program_number());
}

void
outer_store(int *cell)
{
  *cell = 1;
}
