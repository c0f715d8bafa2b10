/* Correct programs whose memory could be taken for given up, or for still in MPI's use. */
#include "pair.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#define MANY 4096
#define RANKS 3
#define APART __attribute__((noinline))

static MPI_Request request;
static int zeros[MANY];

static void
require(int condition)
{
  if (!condition)
    MPI_Abort(WORLD, 1);
}

static void
start_receive(void *buffer, int count, MPI_Datatype type)
{
  MPI_Irecv(buffer, count, type, rank, 0, WORLD, &request);
}

static void
finish_receive(int count)
{
  MPI_Send(zeros, count, MPI_INT, rank, 0, WORLD);
  MPI_Barrier(WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* ---- The stack ---- */

static APART void
receive_below(int *buffer, int count)
{
  int rest[MANY - count];

  MPI_Comm_rank(WORLD, rest);
  start_receive(buffer, count, MPI_INT);
  finish_receive(count);
}

static APART void
receive_some(int count)
{
  int buffer[count];

  receive_below(buffer, count);
  require(buffer[count - 1] == 0);
}

/* The stack is always as deep, and each buffer holds the return address of the turn before. */
static void
varying_frames(void)
{
  for (int count = 4; count < MANY; count += 400)
    receive_some(count);
}

static APART void
start_deep_down(int *buffer, int depth, int waits)
{
  int own = 0;
  MPI_Request send;

  if (depth > 0) {
    start_deep_down(buffer, depth - 1, waits);
    require(*(volatile int *) &own == 0);
    return;
  }
  MPI_Irecv(buffer, 1, MPI_INT, rank, 0, WORLD, &request);
  MPI_Isend(&own, 1, MPI_INT, rank, 0, WORLD, &send);
  MPI_Wait(&send, MPI_STATUS_IGNORE);
  if (waits)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static APART void
receive_deep_down(int waits_here)
{
  int buffer;

  start_deep_down(&buffer, 20, !waits_here);
  if (waits_here)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* From the innermost function, the second call looks just like the first. */
static void
called_from_two_places(void)
{
  receive_deep_down(0);
  receive_deep_down(1);
  MPI_Barrier(WORLD);
}

static ucontext_t caller, callee;
static int *lent;

static void
run_coroutine(void)
{
  start_receive(lent, 1, MPI_INT);
  finish_receive(1);
}

static APART void
yield_with_a_receive_pending(void)
{
  int first, second;
  MPI_Request pending;

  MPI_Irecv(&first, 1, MPI_INT, rank, 1, WORLD, &pending);
  lent = &second;
  swapcontext(&caller, &callee);
  lent = NULL;
  MPI_Send(&one, 1, MPI_INT, rank, 1, WORLD);
  MPI_Wait(&pending, MPI_STATUS_IGNORE);
  require(first == 1 && second == 0);
}

/* Its stack lies above the function that owns the buffers. */
static void
coroutine(void)
{
  char stack[1 << 19];

  getcontext(&callee);
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  callee.uc_link = &caller;
  makecontext(&callee, run_coroutine, 0);
  yield_with_a_receive_pending();
}

/* ---- Memory between the pieces of a buffer ---- */

static char *
map_pages(int count)
{
  return mmap(NULL, (size_t) count * getpagesize(), PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void
require_unmapping(char *page)
{
  munmap(page, getpagesize());
  require(msync(page, getpagesize(), MS_ASYNC) != 0);
}

static void
between_pieces(void)
{
  char *pages = map_pages(3);
  MPI_Aint addresses[2];
  MPI_Datatype type;

  MPI_Get_address(pages, &addresses[0]);
  addresses[1] = MPI_Aint_add(addresses[0], 2L * getpagesize());
  MPI_Type_create_hindexed_block(2, 1, addresses, MPI_INT, &type);
  MPI_Type_commit(&type);
  start_receive(MPI_BOTTOM, 1, type);
  MPI_Type_free(&type);
  require_unmapping(pages + getpagesize());
  finish_receive(2);
}

static void
between_blocks(void)
{
  char *pages = map_pages(3);
  const int counts[RANKS] = {1, 1, 1}, displacements[RANKS] = {0, 1, 2 * getpagesize()};

  MPI_Iallgatherv(&one, 1, MPI_CHAR, pages, counts, displacements, MPI_CHAR, WORLD, &request);
  require_unmapping(pages + getpagesize());
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Alone on a line, a rank has only MPI_PROC_NULL for neighbours. */
static void
no_neighbours(void)
{
  char *pages = map_pages(1);
  MPI_Comm line;

  MPI_Cart_create(MPI_COMM_SELF, 1, (int[]){1}, (int[]){0}, 0, &line);
  MPI_Ineighbor_alltoall(zeros, 1, MPI_INT, pages, 1, MPI_INT, line, &request);
  require_unmapping(pages);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_free(&line);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(varying_frames),
      PAIR(called_from_two_places),
      PAIR(coroutine),
      PAIR(between_pieces),
      PAIR(between_blocks),
      PAIR(no_neighbours),
      {0},
  };

  return run_pair(pairs, argc, argv);
}
