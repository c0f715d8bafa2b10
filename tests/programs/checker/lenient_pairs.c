/* Programs that get to their end, though another library need not let them, or that leave something
 * behind. */
#include "pair.h"

#include <pthread.h>
#include <unistd.h>

static void
send_to(int peer)
{
  MPI_Send(&one, 1, MPI_INT, peer, 0, WORLD);
}

static void
receive_from(int peer)
{
  MPI_Recv(scratch, 1, MPI_INT, peer, 0, WORLD, MPI_STATUS_IGNORE);
}

/* ---- Waits that MPI allows ---- */

static void
ring_of_sends(void)
{
  for (int turn = 0; turn < 100; turn++) {
    if (right && rank == 0)
      receive_from(2);
    send_to((rank + 1) % 3);
    if (!right || rank != 0)
      receive_from((rank + 2) % 3);
  }
}

static void
ring_with_buffers(void)
{
  static char room[1000];
  MPI_Request send;

  MPI_Buffer_attach(room, sizeof room);
  (right ? MPI_Ibsend : MPI_Isend)(&one, 1, MPI_INT, (rank + 1) % 3, 0, WORLD, &send);
  MPI_Wait(&send, MPI_STATUS_IGNORE);
  receive_from((rank + 2) % 3);
  MPI_Sendrecv_replace(scratch, 1, MPI_INT, (rank + 1) % 3, 0, (rank + 2) % 3, 0, WORLD,
                       MPI_STATUS_IGNORE);
  MPI_Buffer_detach(&(void *){0}, &(int){0});
}

/* Rank 1's message comes first, but rank 2 may take it last. */
static void
wildcard_takes_any_order(void)
{
  if (rank == 1) {
    send_to(2);
    send_to(0);
  } else if (rank == 0) {
    receive_from(1);
    send_to(2);
  } else {
    usleep(100);
    receive_from(right ? MPI_ANY_SOURCE : 0);
    receive_from(MPI_ANY_SOURCE);
  }
}

static void
root_leaves_early(void)
{
  if (rank == 1 && !right)
    receive_from(0);
  MPI_Bcast(scratch + 1, 1, MPI_INT, 0, WORLD);
  if (rank == 0)
    MPI_Ssend(&one, 1, MPI_INT, 1, 0, WORLD);
  if (rank == 1 && right)
    receive_from(0);
}

static void
send_across_a_fence(void)
{
  if (rank == 0)
    send_to(1);
  if (rank == 1 && right)
    receive_from(0);
  MPI_Win_fence(0, win);
  if (rank == 1 && !right)
    receive_from(0);
}

static void
start_before_post(void)
{
  MPI_Group left = group_of((rank + 2) % 3), next = group_of((rank + 1) % 3);

  if (right)
    MPI_Win_post(left, 0, win);
  MPI_Win_start(next, 0, win);
  if (!right)
    MPI_Win_post(left, 0, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  MPI_Group_free(&left);
  MPI_Group_free(&next);
}

static void
barrier_inside_locks(void)
{
  if (rank != 0) {
    MPI_Win_lock(right ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, 0, 0, win);
    put_to(0, rank);
  }
  MPI_Barrier(WORLD);
  if (rank != 0)
    MPI_Win_unlock(0, win);
}

static void
shared_memory_without_sync(void)
{
  int *own, *next;
  MPI_Win shared;

  MPI_Win_allocate_shared(sizeof(int), 1, MPI_INFO_NULL, WORLD, &own, &shared);
  MPI_Win_shared_query(shared, (rank + 1) % 3, &(MPI_Aint){0}, &(int){0}, &next);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, shared);
  *own = rank;
  if (right)
    MPI_Win_sync(shared);
  MPI_Barrier(WORLD);
  if (right)
    MPI_Win_sync(shared);
  scratch[0] = *next;
  MPI_Win_unlock_all(shared);
  MPI_Win_free(&shared);
}

/* ---- What is left behind ---- */

static void
communicator_kept(void)
{
  MPI_Comm copy;

  MPI_Comm_dup(WORLD, &copy);
  if (right)
    MPI_Comm_free(&copy);
}

static void
message_not_taken_back(void)
{
  MPI_Request send;

  MPI_Isend(&one, 1, MPI_INT, (rank + 1) % 3, 7, WORLD, &send);
  if (right)
    MPI_Cancel(&send);
  MPI_Wait(&send, MPI_STATUS_IGNORE);
}

static void *
do_nothing(void *data)
{
  return data;
}

static void
other_thread(void)
{
  pthread_t thread;

  if (!right && pthread_create(&thread, NULL, do_nothing, NULL) == 0)
    pthread_join(thread, NULL);
}

/* ---- What only looks wrong ---- */

/* Rank 0 sees the flag at its first look, and rank 1 after many. */
static void
polled_byte(void)
{
  const char *flag = (const char *) cells;

  MPI_Win_lock_all(0, win);
  usleep(rank == 0 ? 200 : rank == 2 ? 100 : 0);
  for (int target = 0; rank == 2 && target < 2; target++) {
    put_to(target, 1);
    MPI_Win_flush(target, win);
    MPI_Put(&one, 1, MPI_CHAR, target, 0, 1, MPI_CHAR, win);
    MPI_Win_flush(target, win);
  }
  while (rank < 2 && *flag == 0 && right)
    MPI_Iprobe(2, 0, WORLD, &(int){0}, MPI_STATUS_IGNORE);
  if (rank < 2 && right)
    scratch[0] = cells[1];
  MPI_Win_unlock_all(win);
}

static void
persistent_receives_into_one_buffer(void)
{
  MPI_Request receives[2];

  for (int i = 0; i < 2; i++)
    MPI_Recv_init(scratch + (right ? 0 : i), 2, MPI_INT, rank, 0, WORLD, &receives[i]);
  MPI_Startall(2, receives);
  for (int i = 0; i < 2; i++)
    send_to(rank);
  MPI_Waitall(2, receives, MPI_STATUSES_IGNORE);
  for (int i = 0; i < 2; i++)
    MPI_Request_free(&receives[i]);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(ring_of_sends),
      PAIR(ring_with_buffers),
      PAIR(wildcard_takes_any_order),
      PAIR(root_leaves_early),
      PAIR(send_across_a_fence),
      PAIR(start_before_post),
      PAIR(barrier_inside_locks),
      PAIR(shared_memory_without_sync),
      PAIR(communicator_kept),
      PAIR(message_not_taken_back),
      PAIR(other_thread),
      PAIR(polled_byte),
      PAIR(persistent_receives_into_one_buffer),
      {0},
  };

  return run_pair(pairs, argc, argv);
}
