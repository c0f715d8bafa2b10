/* Epochs that meet only under another timing, that never end, or that poll. */
#include "pair.h"

#include <stdlib.h>
#include <unistd.h>

#define LATER_US 1000
#define MANY_READS 20000

static void
lock_briefly(int type, int target, int assertions)
{
  MPI_Win_lock(type, target, assertions, win);
  MPI_Win_unlock(target, win);
}

static void
expose_briefly(void)
{
  MPI_Win_post(MPI_GROUP_EMPTY, 0, win);
  MPI_Win_wait(win);
}

/* Rank 1 goes on long after the others, but only in the right form does MPI order that. */
static void
let_others_go_first(void)
{
  if (right)
    MPI_Barrier(WORLD);
  if (rank == 1)
    usleep(LATER_US);
}

static void
lock_long_after_wait(void)
{
  if (rank == 0)
    expose_briefly();
  let_others_go_first();
  if (rank == 1)
    lock_briefly(MPI_LOCK_SHARED, 0, 0);
}

static void
post_long_after_unlock(void)
{
  if (rank == 0)
    lock_briefly(MPI_LOCK_SHARED, 1, 0);
  let_others_go_first();
  if (rank == 1)
    expose_briefly();
}

static void
no_check_after_two_readers(void)
{
  if (rank == 0)
    lock_briefly(MPI_LOCK_SHARED, 2, 0);
  let_others_go_first();
  if (rank == 1) {
    lock_briefly(MPI_LOCK_SHARED, 2, 0);
    lock_briefly(MPI_LOCK_EXCLUSIVE, 2, MPI_MODE_NOCHECK);
  }
}

static void
lock_in_fence_epoch(void)
{
  MPI_Win_fence(0, win);
  if (rank == 0)
    put_to(1, 0);
  if (rank == 2)
    lock_briefly(MPI_LOCK_SHARED, right ? 0 : 1, 0);
  MPI_Win_fence(0, win);
}

static void
finalize_in_epoch(void)
{
  MPI_Win_fence(0, win);
  put_to(0, rank);
  if (right)
    MPI_Win_fence(0, win);
  MPI_Finalize();
  exit(0);
}

static void
detach_in_epoch(void)
{
  MPI_Win dynamic;
  MPI_Aint address;

  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &dynamic);
  MPI_Win_attach(dynamic, scratch, sizeof scratch);
  MPI_Get_address(scratch, &address);
  MPI_Bcast(&address, 1, MPI_AINT, 1, WORLD);
  MPI_Win_fence(0, dynamic);
  if (rank == 0)
    MPI_Put(&one, 1, MPI_INT, 1, address, 1, MPI_INT, dynamic);
  MPI_Barrier(WORLD);
  if (right)
    MPI_Win_fence(0, dynamic);
  MPI_Win_detach(dynamic, scratch);
  MPI_Win_fence(0, dynamic);
  MPI_Win_free(&dynamic);
}

static void
empty_reduction(void)
{
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    put_to(1, 0);
  MPI_Win_unlock_all(win);
  MPI_Allreduce(&one, scratch, right, MPI_INT, MPI_SUM, WORLD);
  scratch[1] = cells[0];
}

static void
store_after_remote_get(void)
{
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
    if (right)
      MPI_Get(scratch, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    else
      put_to(1, 0);
    MPI_Win_unlock(1, win);
  }
  MPI_Barrier(WORLD);
  cells[0] = 2;
}

static int
fetch_flag(void)
{
  int flag;

  MPI_Fetch_and_op(NULL, &flag, MPI_INT, 0, 0, MPI_NO_OP, win);
  MPI_Win_flush(0, win);
  return flag;
}

static void
polling_by_fetch(void)
{
  MPI_Win_lock_all(0, win);
  if (rank == 2 && right) {
    usleep(10000);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win);
  }
  while (rank != 2 && !fetch_flag())
    continue;
  MPI_Win_unlock_all(win);
}

static void
counted_reads(void)
{
  static int global_count;

  MPI_Win_lock_all(0, win);
  for (int count = 0; count < MANY_READS; count += right)
    fetch_flag();
  for (; global_count < MANY_READS; global_count++)
    fetch_flag();
  MPI_Win_unlock_all(win);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(expose_briefly),
      PAIR(let_others_go_first),
      PAIR(lock_long_after_wait),
      PAIR(post_long_after_unlock),
      PAIR(no_check_after_two_readers),
      PAIR(lock_in_fence_epoch),
      PAIR(finalize_in_epoch),
      PAIR(detach_in_epoch),
      PAIR(empty_reduction),
      PAIR(store_after_remote_get),
      PAIR(polling_by_fetch),
      PAIR(counted_reads),
      {NULL, NULL},
  };

  return run_pair(pairs, argc, argv);
}
