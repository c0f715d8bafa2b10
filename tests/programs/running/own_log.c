/* Each rank logs its host to a file of its own, then goes back to standard output. It leaves out
 * math.h and stdlib.h, as programs that gcc only warns about do. */
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  int rank;
  char *name = malloc(64);
  MPI_Comm part;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  sprintf(name, "log%d", rank);
  const int saved = dup(STDOUT_FILENO);
  dup2(creat(name, 0644), STDOUT_FILENO);
  gethostname(name, 64);
  errno = 5;
  MPI_Comm_split(MPI_COMM_WORLD, 0, 0, &part);
  printf("%s %d\n", name, errno);

  dup2(saved, STDOUT_FILENO);
  printf("%g\n", sqrt(2.25 * argc));
  MPI_Finalize();
  pthread_exit(NULL);
}
