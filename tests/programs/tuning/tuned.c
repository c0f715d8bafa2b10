/* For a real library with a tuned file. Prints the lengths that rank 0 reduces in one allreduce of
 * 256 integers, which tell the algorithm. Then checks calls that a winner may be unable to serve;
 * with an argument, also those with an op that is not commutative. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST 40000

static int rank, size, prints, wrong;
static unsigned *in, *out;

static void
add(void *left, void *right, int *length, MPI_Datatype *type)
{
  (void) type;
  if (prints)
    printf(" %d", *length);
  for (int i = 0; i < *length; i++)
    ((unsigned *) right)[i] += ((unsigned *) left)[i];
}

/* Maps x to ax + b, with a and b in 16 bits each. */
static unsigned
compose(unsigned first, unsigned second)
{
  return (first >> 16) * (second >> 16) << 16 | (((second >> 16) * first + second) & 0xffff);
}

static void
compose_all(void *left, void *right, int *length, MPI_Datatype *type)
{
  (void) type;
  for (int i = 0; i < *length; i++)
    ((unsigned *) right)[i] = compose(((unsigned *) left)[i], ((unsigned *) right)[i]);
}

static unsigned
value(int owner, int index)
{
  return (unsigned) (2 * owner + 3) << 16 | ((unsigned) (7 * owner + index) & 0xffff);
}

static void
fill(unsigned *data, int count)
{
  for (int i = 0; i < count; i++)
    data[i] = value(rank, i);
}

static void
expect_reduced(int count, int in_order)
{
  for (int i = 0; i < count; i++) {
    unsigned expected = value(0, i);
    for (int owner = 1; owner < size; owner++)
      expected = in_order ? compose(expected, value(owner, i)) : expected + value(owner, i);
    wrong += out[i] != expected;
    out[i] = 0;
  }
}

static void
reduce(int count, MPI_Op op, int in_order)
{
  MPI_Request request;

  fill(in, count);
  MPI_Allreduce(in, out, count, MPI_UNSIGNED, op, MPI_COMM_WORLD);
  expect_reduced(count, in_order);
  fill(out, count);
  MPI_Iallreduce(MPI_IN_PLACE, out, count, MPI_UNSIGNED, op, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  expect_reduced(count, in_order);
  MPI_Reduce(in, out, count, MPI_UNSIGNED, op, 1, MPI_COMM_WORLD);
  expect_reduced(rank == 1 ? count : 0, in_order);
}

static void
move(int count)
{
  fill(out, count);
  MPI_Bcast(out, count, MPI_UNSIGNED, 1, MPI_COMM_WORLD);
  for (int i = 0; i < count; i++)
    wrong += out[i] != value(1, i);

  fill(in, count * size);
  MPI_Allgather(in, count, MPI_UNSIGNED, out, count, MPI_UNSIGNED, MPI_COMM_WORLD);
  for (int i = 0; i < count * size; i++)
    wrong += out[i] != value(i / count, i % count);

  MPI_Alltoall(in, count, MPI_UNSIGNED, out, count, MPI_UNSIGNED, MPI_COMM_WORLD);
  MPI_Alltoall(MPI_IN_PLACE, count, MPI_UNSIGNED, out, count, MPI_UNSIGNED, MPI_COMM_WORLD);
  for (int i = 0; i < count * size; i++)
    wrong += out[i] != in[i];
}

static void
cross_an_intercommunicator(void)
{
  MPI_Comm half, bridge;
  int others = 0;

  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - rank % 2, 0, &bridge);
  MPI_Allreduce(&(int){1}, &others, 1, MPI_INT, MPI_SUM, bridge);
  wrong += others != (size + rank % 2) / 2;
  MPI_Comm_free(&bridge);
  MPI_Comm_free(&half);
}

int
main(int argc, char **argv)
{
  static const int counts[] = {0, 1, 256, MOST};
  MPI_Op sum, ordered;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Op_create(add, 1, &sum);
  MPI_Op_create(compose_all, 0, &ordered);
  in = calloc((size_t) size * MOST, sizeof *in);
  out = calloc((size_t) size * MOST, sizeof *out);

  prints = rank == 0;
  MPI_Allreduce(in, out, 256, MPI_UNSIGNED, sum, MPI_COMM_WORLD);
  prints = 0;
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
    reduce(counts[i], MPI_SUM, 0);
    reduce(counts[i], sum, 0);
    if (argc > 1)
      reduce(counts[i], ordered, 1);
    move(counts[i]);
  }
  cross_an_intercommunicator();
  MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0)
    printf("; %d wrong\n", wrong);
  free(in);
  free(out);
  MPI_Op_free(&sum);
  MPI_Op_free(&ordered);
  return MPI_Finalize();
}
