/* Calls that glibc's headers rename under _FORTIFY_SOURCE. With an argument, rank 0 prints into a
 * buffer that MPI is using. */
#include <mpi.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  char input[64] = "", host[64];
  volatile size_t length = 2, host_room = sizeof host, none = 0;
  struct pollfd watched[1];
  MPI_Request request;
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  gethostname(host, host_room);
  dprintf(STDOUT_FILENO, "%s ", host);
  MPI_Ibcast(host, sizeof host, MPI_CHAR, 0, MPI_COMM_WORLD, &request);
  if (argc > 1)
    snprintf(host, host_room, "%d", rank);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  poll(watched, none, 2000);
  if (read(STDIN_FILENO, input, length) >= 0)
    dprintf(STDOUT_FILENO, "'%s' %.0f\n", input, MPI_Wtime());
  MPI_Finalize();
  return 0;
}
