/* Memory that is freed, or whose function returns, while a window or an operation has it. The data
 * is large enough to wreck the heap or the stack if it were written there. */
#include "pair.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define MANY 3000
#define BYTES (MANY * sizeof(int))
#define APART __attribute__((noinline))

static MPI_Request request;
static MPI_Win own;
static int junk[MANY];

static void
expose(void *memory)
{
  MPI_Win_create(memory, BYTES, 1, MPI_INFO_NULL, WORLD, &own);
}

static void
put_junk(MPI_Aint displacement)
{
  if (rank != 0)
    return;
  MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, own);
  MPI_Put(memset(junk, 0x55, BYTES), MANY, MPI_INT, 1, displacement, MANY, MPI_INT, own);
  MPI_Win_unlock(1, own);
}

/* The right form puts before rank 1 gives up its memory, and the wrong one after. */
static void
put_around(void (*give_up)(void *), void *memory, MPI_Aint displacement)
{
  if (right)
    put_junk(displacement);
  MPI_Barrier(WORLD);
  give_up(memory);
  MPI_Barrier(WORLD);
  if (!right)
    put_junk(displacement);
  MPI_Win_free(&own);
}

static void
send_junk(void)
{
  MPI_Barrier(WORLD);
  if (rank == 0)
    MPI_Send(memset(junk, 0x55, BYTES), MANY, MPI_INT, 1, 0, WORLD);
}

/* ---- The heap ---- */

static void
by_free(void *memory)
{
  free(memory);
}

static void
by_mpi(void *memory)
{
  MPI_Free_mem(memory);
}

static void
by_realloc(void *memory)
{
  free(realloc(memory, 100 * BYTES));
}

static void
by_munmap(void *memory)
{
  munmap(memory, BYTES);
}

static void
window_freed_by_mpi(void)
{
  void *memory;

  MPI_Alloc_mem(BYTES, MPI_INFO_NULL, &memory);
  expose(memory);
  put_around(by_mpi, memory, 0);
}

static void
window_reallocated(void)
{
  void *memory = malloc(BYTES);

  expose(memory);
  put_around(by_realloc, memory, 0);
}

static void
window_unmapped(void)
{
  void *memory = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  expose(memory);
  put_around(by_munmap, memory, 0);
}

static MPI_Aint
attach(void *memory)
{
  MPI_Aint address;

  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &own);
  MPI_Win_attach(own, memory, BYTES);
  MPI_Get_address(memory, &address);
  MPI_Bcast(&address, 1, MPI_AINT, 1, WORLD);
  return address;
}

static void
attached_memory_freed(void)
{
  void *memory = malloc(BYTES);

  put_around(by_free, memory, attach(memory));
}

/* The put is long over, but nothing tells rank 1 so. */
static void
window_freed_unordered(void)
{
  void *memory = malloc(BYTES);

  expose(memory);
  put_junk(0);
  usleep(1000);
  if (right)
    MPI_Barrier(WORLD);
  free(memory);
  MPI_Win_free(&own);
}

static void
receive_buffer_freed(void)
{
  void *memory = malloc(BYTES);

  MPI_Irecv(memory, MANY, MPI_INT, rank == 1 ? 0 : MPI_PROC_NULL, 0, WORLD, &request);
  if (!right)
    free(memory);
  send_junk();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (right)
    free(memory);
}

static void
result_freed(void)
{
  void *memory = malloc(BYTES);

  expose(memset(junk, 0x55, BYTES));
  MPI_Win_lock_all(0, own);
  MPI_Rget(memory, MANY, MPI_INT, 1, 0, MANY, MPI_INT, own, &request);
  MPI_Win_flush_local(right ? 1 : 2, own);
  free(memory);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Win_unlock_all(own);
  MPI_Win_free(&own);
}

static void
receive_into_window_of(int (*allocate)(MPI_Aint, int, MPI_Info, MPI_Comm, void *, MPI_Win *))
{
  void *memory;

  allocate(BYTES, 1, MPI_INFO_NULL, WORLD, &memory, &own);
  MPI_Irecv(memory, MANY, MPI_INT, rank == 1 ? 0 : MPI_PROC_NULL, 0, WORLD, &request);
  if (!right)
    MPI_Win_free(&own);
  send_junk();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (right)
    MPI_Win_free(&own);
}

static void
buffer_in_allocated_window(void)
{
  receive_into_window_of(MPI_Win_allocate);
}

static void
buffer_in_shared_window(void)
{
  receive_into_window_of(MPI_Win_allocate_shared);
}

static void
allocated_window_given_to_free(void)
{
  void *memory;

  MPI_Win_allocate_shared(BYTES, 1, MPI_INFO_NULL, WORLD, &memory, &own);
  if (!right)
    free(memory);
  MPI_Win_free(&own);
}

static void
mpi_memory_given_to_free(void)
{
  void *memory;

  MPI_Alloc_mem(BYTES, MPI_INFO_NULL, &memory);
  (right ? by_mpi : by_free)(memory);
}

/* ---- The stack ---- */

static APART MPI_Aint
expose_a_variable(int dynamic)
{
  int variable[MANY];
  MPI_Aint displacement = 0;

  if (dynamic)
    displacement = attach(variable);
  else
    expose(variable);
  if (right)
    put_junk(displacement);
  MPI_Barrier(WORLD);
  return displacement;
}

/* Its variable lies where the window's was. */
static APART void
outlive(MPI_Aint displacement)
{
  volatile int variable[MANY / 2];

  for (int i = 0; i < MANY / 2; i++)
    variable[i] = i;
  if (!right)
    put_junk(displacement);
  MPI_Win_free(&own);
  for (int i = 0; i < MANY / 2; i++)
    if (variable[i] != i)
      abort();
}

static void
window_outlives_function(void)
{
  const MPI_Aint displacement = expose_a_variable(0);

  MPI_Barrier(WORLD);
  outlive(displacement);
}

static void
attached_memory_outlives_function(void)
{
  const MPI_Aint displacement = expose_a_variable(1);

  MPI_Barrier(WORLD);
  outlive(displacement);
}

static APART void
start_receive(void)
{
  int variable[MANY];

  MPI_Irecv(right ? junk : variable, MANY, MPI_INT, rank == 1 ? 0 : MPI_PROC_NULL, 0, WORLD,
            &request);
}

/* Its frame is the larger, so the stack is deeper than it was when the receive began. */
static APART void
finish_receive(void)
{
  char padding[2 * BYTES];

  MPI_Get_processor_name(padding, &(int){0});
  send_junk();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
receive_outlives_function(void)
{
  start_receive();
  finish_receive();
}

static void
receive_outlives_function_in_sleep(void)
{
  start_receive();
  usleep(10);
  finish_receive();
}

static APART void
put_a_value(int value)
{
  MPI_Put(&value, 1, MPI_INT, 1, rank, 1, MPI_INT, win);
  if (right)
    MPI_Win_flush_local(1, win);
}

static void
origin_outlives_function(void)
{
  MPI_Win_lock_all(0, win);
  put_a_value(7);
  MPI_Win_unlock_all(win);
}

static APART void
start_gather(const int *displacements)
{
  const int counts[] = {1, 1, 1};

  MPI_Iallgatherv(&one, 1, MPI_INT, scratch, counts, displacements, MPI_INT, WORLD, &request);
  if (right)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
counts_outlive_function(void)
{
  start_gather((const int[]){0, 1, 2});
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Each level's sum is pending while the deeper levels come and go. */
static APART void
descend(int depth)
{
  int values[depth + 1];
  MPI_Request sum;

  if (depth > 0)
    descend(depth - 1);
  values[depth] = 1;
  MPI_Iallreduce(MPI_IN_PLACE, &values[depth], 1, MPI_INT, MPI_SUM, WORLD, &sum);
  if (depth > 0)
    descend(depth - 1);
  if (right || depth != 2)
    MPI_Wait(&sum, MPI_STATUS_IGNORE);
}

static void
recursion(void)
{
  descend(6);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(window_freed_by_mpi),
      PAIR(window_reallocated),
      PAIR(window_unmapped),
      PAIR(attached_memory_freed),
      PAIR(window_freed_unordered),
      PAIR(receive_buffer_freed),
      PAIR(result_freed),
      PAIR(buffer_in_allocated_window),
      PAIR(buffer_in_shared_window),
      PAIR(allocated_window_given_to_free),
      PAIR(mpi_memory_given_to_free),
      PAIR(window_outlives_function),
      PAIR(attached_memory_outlives_function),
      PAIR(receive_outlives_function),
      PAIR(receive_outlives_function_in_sleep),
      PAIR(origin_outlives_function),
      PAIR(counts_outlive_function),
      PAIR(recursion),
      {0},
  };

  return run_pair(pairs, argc, argv);
}
