/* Small programs for --explore, chosen by argv[1]. */
#include <mpi.h>
#include <string.h>

static int rank, size, one = 1;
static volatile int cells[8];
static MPI_Win win;

static int
independent(void)
{
  int got;

  for (int turn = 0; turn < 4; turn++) {
    MPI_Sendrecv(&one, 1, MPI_INT, (rank + 1) % size, 0, &got, 1, MPI_INT, MPI_ANY_SOURCE, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win);
    MPI_Fetch_and_op(&one, &got, MPI_INT, 0, 1 + rank, MPI_SUM, win);
    MPI_Win_unlock(0, win);
  }
  return 0;
}

static int
test_loops(void)
{
  for (int turn = 0; turn < 4; turn++) {
    int got, done = 0;
    MPI_Request request;
    MPI_Irecv(&got, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD, &request);
    MPI_Send(&one, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD);
    while (!done)
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  }
  return 0;
}

static int
lock_loop(void)
{
  for (int flag = 0; flag == 0;) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    if (rank == 0)
      MPI_Get(&flag, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    else
      MPI_Put(&one, flag = 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_unlock(0, win);
  }
  return 0;
}

/* Right only if MPI_Accumulate to two cells keeps its order, or there is a flush between them. */
static int
data_then_flag(int flushes)
{
  int data = 1;

  MPI_Win_lock_all(0, win);
  if (rank == 1) {
    MPI_Accumulate(&one, 1, MPI_INT, 0, 1, 1, MPI_INT, MPI_REPLACE, win);
    if (flushes)
      MPI_Win_flush(0, win);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_REPLACE, win);
  } else {
    while (cells[0] == 0)
      MPI_Win_sync(win);
    MPI_Fetch_and_op(NULL, &data, MPI_INT, 0, 1, MPI_NO_OP, win);
  }
  MPI_Win_unlock_all(win);
  return data != 1;
}

/* Right only if MPI_Win_lock takes the lock at once. */
static int
late_lock(void)
{
  int data = 1;

  if (rank == 1) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    MPI_Bcast(&one, 1, MPI_INT, 1, MPI_COMM_WORLD);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_REPLACE, win);
  } else {
    MPI_Bcast(&one, 1, MPI_INT, 1, MPI_COMM_WORLD);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    MPI_Fetch_and_op(NULL, &data, MPI_INT, 0, 0, MPI_NO_OP, win);
  }
  MPI_Win_unlock(0, win);
  return data != 1;
}

/* Right only if it does not. */
static int
barrier_in_lock(void)
{
  if (rank == 1)
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0)
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_unlock(1, win);
  return 0;
}

/* Right only if the root of a broadcast does not wait. */
static int
early_root(void)
{
  if (rank == 1)
    MPI_Recv(&one, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Bcast(&one, 1, MPI_INT, 0, MPI_COMM_WORLD);
  if (rank == 0)
    MPI_Ssend(&one, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
  return 0;
}

/* Nothing is decided between the put and the end of its window, whose memory is then unmapped. */
static int
freed_window(void)
{
  int *memory;
  MPI_Win large;

  MPI_Win_allocate(1 << 26, sizeof(int), MPI_INFO_NULL, MPI_COMM_SELF, &memory, &large);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, large);
  MPI_Request request;
  MPI_Rput(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, large, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Win_unlock(0, large);
  MPI_Win_free(&large);
  return 0;
}

static int
run(const char *name)
{
  static const struct {
    const char *name;
    int (*run)(void);
  } patterns[] = {{"independent", independent},
                  {"freed-window", freed_window},
                  {"test-loops", test_loops},
                  {"lock-loop", lock_loop},
                  {"late-lock", late_lock},
                  {"early-root", early_root},
                  {"barrier-in-lock", barrier_in_lock}};

  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
    if (strcmp(name, patterns[i].name) == 0)
      return patterns[i].run();
  return data_then_flag(strcmp(name, "flushed") == 0);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Win_create((void *) cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  const int status = run(argv[1]);
  MPI_Win_free(&win);
  MPI_Finalize();
  return status;
}
