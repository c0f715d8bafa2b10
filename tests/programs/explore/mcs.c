/* An MCS queue lock, which guards a counter. With an argument it has a bug: a rank marks itself as
 * blocked only after it has linked itself in, and so may overwrite its predecessor's signal. */
#include <mpi.h>

enum {
  TAIL,
  NEXT,
  BLOCKED,
  COUNTER,
  CELLS
};

static int rank;
static MPI_Win win;

static int
swap(int target, int cell, int value, MPI_Op op)
{
  int old;

  MPI_Fetch_and_op(&value, &old, MPI_INT, target, cell, op, win);
  MPI_Win_flush(target, win);
  return old;
}

static void
acquire(int has_bug)
{
  if (!has_bug)
    swap(rank, BLOCKED, 1, MPI_REPLACE);
  const int before = swap(0, TAIL, rank + 1, MPI_REPLACE);
  if (before == 0)
    return;
  swap(before - 1, NEXT, rank + 1, MPI_REPLACE);
  if (has_bug)
    swap(rank, BLOCKED, 1, MPI_REPLACE);
  while (swap(rank, BLOCKED, 0, MPI_NO_OP) != 0) {
  }
}

static void
release(void)
{
  int self = rank + 1, nobody = 0, tail, next;

  MPI_Compare_and_swap(&nobody, &self, &tail, MPI_INT, 0, TAIL, win);
  MPI_Win_flush(0, win);
  if (tail == self)
    return;
  do
    next = swap(rank, NEXT, 0, MPI_NO_OP);
  while (next == 0);
  swap(next - 1, BLOCKED, 0, MPI_REPLACE);
}

int
main(int argc, char **argv)
{
  static int cells[CELLS];
  int size, count;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_lock_all(0, win);
  acquire(argc > 1);
  count = swap(0, COUNTER, 0, MPI_NO_OP);
  swap(0, COUNTER, count + 1, MPI_REPLACE);
  release();
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
  MPI_Finalize();
  return rank == 0 && cells[COUNTER] != size;
}
