/* Ways to touch a buffer, and to give a call the wrong ones. */
#include "pair.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MPI_Request request;
static int sums[CELLS];

/* Leaves it pending in the wrong form. */
static void
start_sum(const int *input)
{
  MPI_Iallreduce(input, sums, 4, MPI_INT, MPI_SUM, WORLD, &request);
  if (right)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
packed(void)
{
  int position = 0;

  start_sum(scratch);
  MPI_Pack(sums, 1, MPI_INT, cells, sizeof cells, &position, WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
unpacked(void)
{
  int position = 0;

  start_sum(scratch);
  MPI_Unpack(cells, sizeof cells, &position, &scratch[3], 1, MPI_INT, WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
reduced_locally(void)
{
  MPI_Win_fence(0, win);
  if (rank == 0)
    put_to(1, 0);
  MPI_Reduce_local(&cells[right], scratch, 1, MPI_INT, MPI_SUM);
  MPI_Win_fence(0, win);
}

static void
printed(void)
{
  start_sum(scratch);
  fprintf(stderr, "%d %Lf %f %zu %s\n", rank, 1.0L, 2.0, sizeof sums, (const char *) sums);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
freed(void)
{
  int *input = calloc(4, sizeof *input);

  start_sum(input);
  free(input);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* The sum then lands on the allocator's own links, unless the memory is held back. */
static void
freed_result(void)
{
  int *result = calloc(4, sizeof *result);

  MPI_Iallreduce((const int[]){-7, -7, -7, -7}, result, 4, MPI_INT, MPI_SUM, WORLD, &request);
  if (right)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  free(result);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* The put comes later, and is large enough to wreck the heap if the memory were given back. */
static void
freed_window(void)
{
  static int ones[10000];
  int *memory = malloc(sizeof ones);
  MPI_Win own;

  MPI_Win_create(memory, sizeof ones, sizeof *ones, MPI_INFO_NULL, WORLD, &own);
  MPI_Win_fence(0, own);
  if (rank == 1 && !right)
    free(memory);
  if (rank == 0)
    MPI_Put(memset(ones, 1, sizeof ones), sizeof ones, MPI_BYTE, 1, 0, sizeof ones, MPI_BYTE, own);
  MPI_Win_fence(0, own);
  MPI_Win_free(&own);
  if (rank != 1 || right)
    free(memory);
}

static void
freed_by_mpi(void)
{
  int *input;

  MPI_Alloc_mem(4 * sizeof *input, MPI_INFO_NULL, &input);
  start_sum(input);
  MPI_Free_mem(input);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
boundary_block(void)
{
  MPI_Comm line;

  MPI_Cart_create(WORLD, 1, (int[]){3}, (int[]){0}, 0, &line);
  MPI_Ineighbor_allgather(&one, 1, MPI_INT, scratch, 1, MPI_INT, line, &request);
  if (rank == 0)
    scratch[!right] = 1;
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
send_overlaps_receive(void)
{
  MPI_Allreduce(scratch, &scratch[3 + right], 4, MPI_INT, MPI_SUM, WORLD);
}

static void
blocks_overlap(void)
{
  MPI_Gatherv(scratch, 2, MPI_INT, sums, (int[]){2, 2, 2}, (int[]){0, 1 + right, 4}, MPI_INT, 0,
              WORLD);
}

static void
origin_is_result(void)
{
  MPI_Win_lock_all(0, win);
  MPI_Compare_and_swap(&scratch[right], scratch, scratch, MPI_INT, 0, 0, win);
  MPI_Win_unlock_all(win);
}

static void
in_place_on_one_rank(void)
{
  MPI_Allreduce(right || rank == 0 ? MPI_IN_PLACE : scratch, sums, 1, MPI_INT, MPI_SUM, WORLD);
}

static void
other_type_at_target(void)
{
  MPI_Win_fence(0, win);
  MPI_Put(scratch, 1, MPI_2INT, 0, 2 * rank, 2, right ? MPI_INT : MPI_FLOAT, win);
  MPI_Win_fence(0, win);
}

static void
short_put(void)
{
  MPI_Win_fence(0, win);
  MPI_Put(scratch, right ? 1 : 2, MPI_INT, 0, rank, 2, MPI_INT, win);
  MPI_Win_fence(0, win);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(packed),
      PAIR(unpacked),
      PAIR(reduced_locally),
      PAIR(printed),
      PAIR(freed),
      PAIR(freed_result),
      PAIR(freed_window),
      PAIR(freed_by_mpi),
      PAIR(boundary_block),
      PAIR(send_overlaps_receive),
      PAIR(blocks_overlap),
      PAIR(origin_is_result),
      PAIR(in_place_on_one_rank),
      PAIR(other_type_at_target),
      PAIR(short_put),
      {NULL, NULL},
  };

  return run_pair(pairs, argc, argv);
}
