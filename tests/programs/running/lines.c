/* Writes one line per rank in pieces, in every way there is, with the other ranks in between. Rank
 * 0 ends its line with a number from its input, and the others with -1 if they have none. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank, size, number = -1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  setbuf(stdout, NULL);
  usleep(size - rank);
  const int scanned = scanf("%d", &number);

  printf("%d a", rank);
  fprintf(stderr, "error of");
  MPI_Barrier(MPI_COMM_WORLD);
  fwrite(" b", 1, 2, stdout);
  fflush(stdout);
  MPI_Barrier(MPI_COMM_WORLD);
  if (write(fileno(stdout), " c", 2) != 2)
    return 1;
  MPI_Barrier(MPI_COMM_WORLD);
  putchar(' ');
  dprintf(STDOUT_FILENO, "%d", scanned == 1 ? number : -1);
  MPI_Barrier(MPI_COMM_WORLD);
  puts("");
  fprintf(stderr, " %d\n", rank);

  printf("unfinished %d", rank);
  if (rank == 0)
    fclose(stdout);
  MPI_Finalize();
  return 0;
}
