/* Prints its process id, and whether each use of that id works. */
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static sig_atomic_t signals;

static void
count_signal(int number)
{
  signals += number == SIGUSR1;
}

static int
has_status(pid_t id)
{
  char path[40];
  sprintf(path, "/proc/%d/status", id);
  FILE *file = fopen(path, "r");
  return file != NULL && fclose(file) == 0;
}

static int
child_knows_its_id(void)
{
  int status;
  const pid_t child = fork();
  if (child == 0)
    _exit(getpid() % 251);
  waitpid(child, &status, 0);
  return WEXITSTATUS(status) == child % 251;
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  const pid_t id = getpid();
  cpu_set_t cores;
  const int has_cores = sched_getaffinity(id, sizeof cores, &cores) == 0;
  signal(SIGUSR1, count_signal);
  kill(id, SIGUSR1);
  printf("%d: status %d, cores %d, signals %d, child %d\n", id, has_status(id), has_cores, signals,
         child_knows_its_id());
  return MPI_Finalize();
}
