/* Computes for 20 ms of real CPU time, which only the kernel can tell it. */
#include <mpi.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static double
real_cpu_time(void)
{
  struct timespec now;
  syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  for (const double end = real_cpu_time() + 0.02; real_cpu_time() < end;)
    continue;
  MPI_Finalize();
  return 0;
}
