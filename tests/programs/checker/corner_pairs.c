/* Intercommunicators, datatypes that overlap, attaching, and spinning with no MPI call. */
#include "pair.h"

#include <unistd.h>

static MPI_Request request;
static volatile int seen;

/* Rank 0 against ranks 1 and 2. */
static MPI_Comm
intercommunicator(void)
{
  MPI_Comm group, both;

  MPI_Comm_split(WORLD, rank > 0, 0, &group);
  MPI_Intercomm_create(group, 0, WORLD, rank > 0 ? 0 : 1, 0, &both);
  return both;
}

static void
put_under_lock(int target)
{
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, target, 0, win);
  put_to(target, 0);
  MPI_Win_unlock(target, win);
}

/* A rank may leave the barrier before the others of its own group have entered it. */
static void
barrier_within_group(void)
{
  MPI_Comm both = intercommunicator();
  const int target = right ? 0 : 2;

  if (rank == 1)
    put_under_lock(target);
  MPI_Ibarrier(both, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (rank == target)
    seen = cells[0];
}

static void
root_passes(void)
{
  const int roots[] = {0, right ? MPI_ROOT : MPI_PROC_NULL, MPI_PROC_NULL};

  MPI_Ibcast(scratch, 1, MPI_INT, roots[rank], intercommunicator(), &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
receiver_passes(void)
{
  const int roots[] = {MPI_ROOT, 0, right ? 0 : MPI_PROC_NULL};

  MPI_Bcast(scratch, 1, MPI_INT, roots[rank], intercommunicator());
}

static void
fence_left_out(void)
{
  if (rank != 0 || right)
    MPI_Win_fence(MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED, win);
}

/* Four integers, of which the middle two are one if the stride is 1. */
static MPI_Datatype
two_pairs(int stride)
{
  MPI_Datatype type;

  MPI_Type_vector(2, 2, stride, MPI_INT, &type);
  MPI_Type_commit(&type);
  return type;
}

static void
overlapping_receive(void)
{
  if (rank == 0)
    MPI_Send(scratch, 1, two_pairs(1), 1, 0, WORLD);
  if (rank == 1)
    MPI_Recv(scratch, 1, two_pairs(right ? 3 : 1), 0, 0, WORLD, MPI_STATUS_IGNORE);
}

static void
overlapping_broadcast(void)
{
  MPI_Bcast(scratch, 1, two_pairs(rank == 0 || !right ? 1 : 3), 0, WORLD);
}

/* The memory is attached long before the put, but nothing tells the origin so. */
static void
attach_after_telling(void)
{
  MPI_Aint address;
  MPI_Win own;

  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &own);
  MPI_Get_address(scratch, &address);
  if (right)
    MPI_Win_attach(own, scratch, sizeof scratch);
  MPI_Bcast(&address, 1, MPI_AINT, 0, WORLD);
  if (!right)
    MPI_Win_attach(own, scratch, sizeof scratch);
  if (rank == 1) {
    usleep(1000);
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, own);
    MPI_Put(&one, 1, MPI_INT, 0, address, 1, MPI_INT, own);
    MPI_Win_unlock(0, own);
  }
  MPI_Win_free(&own);
}

/* Rank 0 loads, through the shared window, what rank 1 puts to rank 2 through another. */
static void
window_over_shared_memory(void)
{
  MPI_Win shared, over;
  int *own;

  MPI_Win_allocate_shared(sizeof *own, sizeof *own, MPI_INFO_NULL, WORLD, &own, &shared);
  MPI_Win_create(own, sizeof *own, sizeof *own, MPI_INFO_NULL, WORLD, &over);
  MPI_Win_fence(0, over);
  if (rank == 1)
    MPI_Put(&one, 1, MPI_INT, 2, 0, 1, MPI_INT, over);
  if (rank == 0)
    seen = own[right ? 1 : 2];
  MPI_Win_fence(0, over);
  if (rank == 0)
    seen = own[2];
  MPI_Win_free(&shared);
  MPI_Win_free(&over);
}

static void
spinning_without_progress(void)
{
  MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
  if (rank == 0) {
    usleep(1000);
    put_to(1, 0);
  }
  while (rank == 1 && *(volatile int *) cells == 0)
    if (right)
      MPI_Win_sync(win);
  MPI_Win_unlock_all(win);
}

static void
spinning_for_long(void)
{
  if (rank == 0 && right) {
    usleep(10000);
    put_under_lock(1);
  }
  while (rank == 1 && *(volatile int *) cells == 0)
    continue;
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(barrier_within_group),
      PAIR(root_passes),
      PAIR(receiver_passes),
      PAIR(fence_left_out),
      PAIR(overlapping_receive),
      PAIR(overlapping_broadcast),
      PAIR(attach_after_telling),
      PAIR(window_over_shared_memory),
      PAIR(spinning_without_progress),
      PAIR(spinning_for_long),
      {0},
  };

  return run_pair(pairs, argc, argv);
}
