/* Races, promises, mismatches and deadlocks. */
#include "pair.h"

static void
flush_local_then_message(void)
{
  MPI_Win_lock_all(0, win);
  if (rank == 0) {
    put_to(1, 0);
    (right ? MPI_Win_flush : MPI_Win_flush_local)(1, win);
  }
  MPI_Barrier(WORLD);
  scratch[0] = cells[0];
  MPI_Win_unlock_all(win);
}

static void
complete_then_message(void)
{
  if (rank == 0) {
    MPI_Win_start(group_of(1), 0, win);
    put_to(1, 0);
    MPI_Win_complete(win);
    MPI_Send(NULL, 0, MPI_INT, 1, 0, WORLD);
  } else if (rank == 1) {
    MPI_Win_post(group_of(0), 0, win);
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    scratch[0] = cells[right];
    MPI_Win_wait(win);
  }
}

static void
interleaved_columns(void)
{
  MPI_Datatype column;

  MPI_Type_vector(4, 1, 3, MPI_INT, &column);
  MPI_Type_commit(&column);
  MPI_Win_fence(0, win);
  MPI_Put(scratch, 4, MPI_INT, 0, rank == 2 && !right ? 3 : rank, 1, column, win);
  MPI_Win_fence(0, win);
}

static void
memcpy_from_window(void)
{
  MPI_Win_fence(0, win);
  if (rank == 0)
    put_to(1, 4);
  memcpy(scratch, cells, (right ? 4 : 5) * sizeof(int));
  MPI_Win_fence(0, win);
}

static void
send_from_window(void)
{
  MPI_Win_fence(0, win);
  if (rank == 0)
    put_to(1, 0);
  if (rank == 1)
    MPI_Send(&cells[right], 1, MPI_INT, 2, 0, WORLD);
  if (rank == 2)
    MPI_Recv(scratch, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Win_fence(0, win);
}

/* The counter is reset before its origins have flushed, which seeing the value allows. */
static void
polled_counter(void)
{
  MPI_Win_lock_all(0, win);
  if (rank > 0) {
    put_to(0, rank);
    if (right)
      MPI_Win_flush(0, win);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win);
    MPI_Win_flush(0, win);
  } else {
    while (*(volatile int *) &cells[0] < 2)
      MPI_Win_sync(win);
    cells[0] = cells[1] + cells[2];
  }
  MPI_Win_unlock_all(win);
}

static void
shared_memory(void)
{
  int *own;
  MPI_Win shared;

  MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &own, &shared);
  MPI_Win_fence(0, shared);
  *own = rank;
  if (right)
    MPI_Win_fence(0, shared);
  scratch[0] = own[-rank];
  MPI_Win_fence(0, shared);
  MPI_Win_free(&shared);
}

static void
request_completes_locally(void)
{
  MPI_Request request;

  if (rank != 0)
    return;
  MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
  MPI_Rput(scratch, 1, MPI_INT, 1, 0, 1, MPI_INT, win, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Get(scratch, 1, MPI_INT, 1, right, 1, MPI_INT, win);
  MPI_Win_unlock(1, win);
}

static void
separate_other_bytes(void)
{
  MPI_Win_fence(0, win);
  if (rank == 0)
    put_to(1, 0);
  if (rank == (right ? 2 : 1))
    cells[9] = 1;
  MPI_Win_fence(0, win);
}

static void
separate_needs_sync(void)
{
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    put_to(1, 0);
  MPI_Win_flush_all(win);
  MPI_Barrier(WORLD);
  if (right)
    MPI_Win_sync(win);
  scratch[0] = cells[0];
  MPI_Win_unlock_all(win);
}

static void
no_store(void)
{
  MPI_Win_fence(0, win);
  cells[0] = 1;
  MPI_Win_fence(right ? 0 : MPI_MODE_NOSTORE, win);
  MPI_Win_fence(MPI_MODE_NOSTORE, win);
}

static void
no_precede(void)
{
  MPI_Win_fence(0, win);
  put_to((rank + 1) % 3, 0);
  MPI_Win_fence(right ? 0 : MPI_MODE_NOPRECEDE, win);
  MPI_Win_fence(0, win);
}

static void
no_check_start(void)
{
  if (rank == 1)
    MPI_Win_post(group_of(0), MPI_MODE_NOCHECK, win);
  if (right)
    MPI_Barrier(WORLD);
  if (rank == 0) {
    MPI_Win_start(group_of(1), MPI_MODE_NOCHECK, win);
    MPI_Win_complete(win);
  }
  if (rank == 1)
    MPI_Win_wait(win);
}

static void
no_check_lock(void)
{
  if (rank == 2)
    MPIX_Compute(1e-3);
  MPI_Win_lock(right ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, 0, rank == 2 ? MPI_MODE_NOCHECK : 0,
               win);
  MPI_Win_unlock(0, win);
}

static void
same_size(void)
{
  MPI_Info info;
  MPI_Win other;

  MPI_Info_create(&info);
  MPI_Info_set(info, "same_size", "true");
  MPI_Win_create(scratch, right ? 4 : 4 + 4 * rank, 1, info, WORLD, &other);
  MPI_Win_free(&other);
}

static void
lock_while_posted(void)
{
  if (rank == 1)
    MPI_Win_post(MPI_GROUP_EMPTY, 0, win);
  MPI_Barrier(WORLD);
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_SHARED, right ? 2 : 1, 0, win);
    MPI_Win_unlock(right ? 2 : 1, win);
  }
  MPI_Barrier(WORLD);
  if (rank == 1)
    MPI_Win_wait(win);
}

static void
misaligned_accumulates(void)
{
  MPI_Win bytes;

  MPI_Win_create(scratch, sizeof scratch, 1, MPI_INFO_NULL, WORLD, &bytes);
  MPI_Win_fence(0, bytes);
  MPI_Accumulate(&one, 1, MPI_INT, 0, right ? 0 : rank, 1, MPI_INT, MPI_SUM, bytes);
  MPI_Win_fence(0, bytes);
  MPI_Win_free(&bytes);
}

static void
overlapping_collectives(void)
{
  MPI_Request requests[2];

  MPI_Iallreduce(&one, &scratch[0], 1, MPI_INT, MPI_SUM, WORLD, &requests[0]);
  MPI_Iallreduce(&one, &scratch[right], 1, MPI_INT, MPI_MAX, WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void
gatherv_counts(void)
{
  const int counts[] = {1, 2, 3}, displacements[] = {0, 1, 3};
  int all[6];

  MPI_Gatherv(scratch, rank == 2 && !right ? 2 : rank + 1, MPI_INT, all, counts, displacements,
              MPI_INT, 1, WORLD);
}

static void
same_bytes_other_type(void)
{
  if (rank == 0)
    MPI_Bcast(scratch, 2, MPI_INT, 0, WORLD);
  else
    MPI_Bcast(right ? (void *) scratch : (float[2]){0}, right ? 1 : 2, right ? MPI_2INT : MPI_FLOAT,
              0, WORLD);
}

static void
missing_member(void)
{
  MPI_Comm copy;

  MPI_Comm_dup(WORLD, &copy);
  if (right || rank != 0)
    MPI_Gather(&one, 1, MPI_INT, scratch, 1, MPI_INT, 0, copy);
}

static void
lock_order(void)
{
  const int first = right ? 2 : rank, second = right ? 1 : 1 - rank;

  if (rank < 2)
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, first, 0, win);
  if (!right)
    MPI_Barrier(WORLD);
  if (rank == 2)
    return;
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, second, 0, win);
  put_to(second, rank);
  MPI_Win_unlock(second, win);
  MPI_Win_unlock(first, win);
}

static void
spinning(void)
{
  MPI_Request request;
  int done = 0;

  MPI_Irecv(scratch, 1, MPI_INT, (rank + 1) % 3, 7, WORLD, &request);
  if (right)
    MPI_Send(&one, 1, MPI_INT, (rank + 2) % 3, 7, WORLD);
  while (!done)
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

static void
ring_of_sends(void)
{
  const int receives_first = right && rank == 0;

  if (receives_first)
    MPI_Recv(scratch, 1, MPI_INT, 2, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Send(&one, 1, MPI_INT, (rank + 1) % 3, 0, WORLD);
  if (!receives_first)
    MPI_Recv(scratch, 1, MPI_INT, (rank + 2) % 3, 0, WORLD, MPI_STATUS_IGNORE);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(flush_local_then_message),
      PAIR(complete_then_message),
      PAIR(interleaved_columns),
      PAIR(memcpy_from_window),
      PAIR(send_from_window),
      PAIR(polled_counter),
      PAIR(shared_memory),
      PAIR(request_completes_locally),
      PAIR(separate_other_bytes),
      PAIR(separate_needs_sync),
      PAIR(no_store),
      PAIR(no_precede),
      PAIR(no_check_start),
      PAIR(no_check_lock),
      PAIR(same_size),
      PAIR(lock_while_posted),
      PAIR(misaligned_accumulates),
      PAIR(overlapping_collectives),
      PAIR(gatherv_counts),
      PAIR(same_bytes_other_type),
      PAIR(missing_member),
      PAIR(lock_order),
      PAIR(spinning),
      PAIR(ring_of_sends),
      {NULL, NULL},
  };

  return run_pair(pairs, argc, argv);
}
