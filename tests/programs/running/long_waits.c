/* Rank 0 lets 9 s pass, by sleeping and on each kind of clock, while rank 1 polls for a message. */
#include <mpi.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <time.h>

int
main(int argc, char **argv)
{
  int rank, arrived = 0;
  struct rusage usage;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  if (rank == 0) {
    for (const time_t end = time(NULL) + 1; time(NULL) < end;)
      continue;
    while (MPI_Wtime() < 2)
      continue;
    select(0, NULL, NULL, NULL, &(struct timeval){4, 500000});
    poll(NULL, 0, 2500);
    MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else {
    while (!arrived)
      MPI_Iprobe(0, 0, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE);
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    getrusage(RUSAGE_SELF, &usage);
    printf("%.3f %ld\n", MPI_Wtime(), usage.ru_utime.tv_sec);
  }
  MPI_Finalize();
  return 0;
}
