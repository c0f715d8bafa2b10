/* Sleeps for 1000.252003 s in four ways, and prints what each clock made of it. */
#include <mpi.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static double
monotonic(void)
{
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

int
main(int argc, char **argv)
{
  struct timeval first, last, taken;
  MPI_Init(&argc, &argv);
  gettimeofday(&first, NULL);
  const double wtime = MPI_Wtime(), start = monotonic();

  sleep(1000);
  usleep(250000);
  nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
  MPIX_Compute(3e-6);

  gettimeofday(&last, NULL);
  timersub(&last, &first, &taken);
  printf("%.6f %.6f %ld.%06ld\n", MPI_Wtime() - wtime, monotonic() - start, taken.tv_sec,
         taken.tv_usec);

  for (const double end = monotonic() + 1e-5; monotonic() < end;)
    continue;
  for (const double end = MPI_Wtime() + 1e-5; MPI_Wtime() < end;)
    continue;
  MPI_Finalize();
  return 0;
}
