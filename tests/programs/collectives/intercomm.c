/* Every collective between two groups of unequal size, with short and long blocks. At least two
 * ranks. */
#include "frame.h"

#include <unistd.h>

enum {
  LONG_BLOCK = 600,
  ROOM = LONG_BLOCK * MAX_RANKS
};

static MPI_Comm inter;
static int side, rank, size, remote_size;
static int out[ROOM], in[ROOM];
static int counts[MAX_RANKS], places[MAX_RANKS];

/* Word `index` of the send buffer of a rank on a side. */
static int
word(int on_side, int of_rank, int index)
{
  return (on_side * MAX_RANKS + of_rank) * ROOM + index;
}

/* Checks and wipes what has come from a remote rank. */
static void
expect(int place, int count, int from, int its_place)
{
  for (int i = 0; i < count; i++) {
    CHECK(in[place + i] == word(!side, from, its_place + i));
    in[place + i] = -1;
  }
}

static void
expect_sum(int count, int their_place)
{
  for (int i = 0; i < count; i++) {
    for (int from = 0; from < remote_size; from++)
      in[i] -= word(!side, from, their_place + i);
    CHECK(in[i] == 0);
  }
}

/* With `uneven`, rank i's block is i words short, but keeps its place. */
static void
lay_out(int block, int uneven)
{
  for (int i = 0; i < remote_size; i++) {
    counts[i] = block - uneven * i;
    places[i] = i * block;
  }
}

static void
expect_from_each(int its_place)
{
  for (int i = 0; i < remote_size; i++)
    expect(places[i], counts[i], i, its_place);
}

/* The root is the last rank of its side. */
static void
rooted(int root_side, int block)
{
  const int is_leaf = side != root_side, is_root = !is_leaf && rank == size - 1;
  const int root = is_leaf ? remote_size - 1 : is_root ? MPI_ROOT : MPI_PROC_NULL;

  MPI_Bcast(is_root ? out : in, block, MPI_INT, root, inter);
  expect(0, is_leaf * block, root, 0);
  MPI_Reduce(out, in, block, MPI_INT, MPI_SUM, root, inter);
  expect_sum(is_root * block, 0);
  for (int uneven = 0; uneven < 2; uneven++) {
    const int own = block - uneven * rank;
    lay_out(block, uneven);
    if (uneven)
      MPI_Gatherv(out, own, MPI_INT, in, counts, places, MPI_INT, root, inter);
    else
      MPI_Gather(out, own, MPI_INT, in, block, MPI_INT, root, inter);
    if (is_root)
      expect_from_each(0);
    if (uneven)
      MPI_Scatterv(out, counts, places, MPI_INT, in, own, MPI_INT, root, inter);
    else
      MPI_Scatter(out, block, MPI_INT, in, own, MPI_INT, root, inter);
    expect(0, is_leaf * own, root, rank * block);
  }
}

/* The two directions need not carry the same amount. */
static void
exchanges(int block)
{
  const int sent = block - side, received = block - !side;
  int own_counts[MAX_RANKS], byte_places[MAX_RANKS];
  MPI_Datatype types[MAX_RANKS];

  lay_out(received, 0);
  MPI_Allgather(out, sent, MPI_INT, in, received, MPI_INT, inter);
  expect_from_each(0);
  MPI_Alltoall(out, sent, MPI_INT, in, received, MPI_INT, inter);
  expect_from_each(rank * received);

  lay_out(block, 1);
  for (int i = 0; i < remote_size; i++) {
    own_counts[i] = block - rank;
    byte_places[i] = places[i] * (int) sizeof(int);
    types[i] = MPI_INT;
  }
  MPI_Allgatherv(out, block - rank, MPI_INT, in, counts, places, MPI_INT, inter);
  expect_from_each(0);
  MPI_Alltoallv(out, own_counts, places, MPI_INT, in, counts, places, MPI_INT, inter);
  expect_from_each(rank * block);
  MPI_Alltoallw(out, own_counts, byte_places, types, in, counts, byte_places, types, inter);
  expect_from_each(rank * block);
}

static void
reductions(int block)
{
  MPI_Allreduce(out, in, block, MPI_INT, MPI_SUM, inter);
  expect_sum(block, 0);
  MPI_Reduce_scatter_block(out, in, remote_size, MPI_INT, MPI_SUM, inter);
  expect_sum(remote_size, rank * remote_size);
  for (int i = 0; i < size; i++)
    counts[i] = i < size - 1 ? 1 : block - i;
  MPI_Reduce_scatter(out, in, counts, MPI_INT, MPI_SUM, inter);
  expect_sum(counts[rank], rank);
}

static void
barrier(int late_side)
{
  MPI_Barrier(MPI_COMM_WORLD);
  const double start = MPI_Wtime();
  usleep(side == late_side && rank == size - 1 ? 10000 : 0);
  MPI_Barrier(inter);
  CHECK(side == late_side || MPI_Wtime() - start > 0.009);
}

static void
run(int world_rank, int world_size)
{
  MPI_Comm local;

  CHECK(world_size >= 2);
  side = world_rank % 3 == 1;
  MPI_Comm_split(MPI_COMM_WORLD, side, world_rank, &local);
  MPI_Intercomm_create(local, 0, MPI_COMM_WORLD, !side, 0, &inter);
  MPI_Comm_rank(inter, &rank);
  MPI_Comm_size(inter, &size);
  MPI_Comm_remote_size(inter, &remote_size);
  for (int i = 0; i < ROOM; i++)
    out[i] = word(side, rank, i);
  for (int turn = 0; turn < 2; turn++) {
    const int block = turn == 0 ? MAX_RANKS : LONG_BLOCK;
    rooted(0, block);
    rooted(1, block);
    exchanges(block);
    reductions(block);
    barrier(turn);
  }
  MPI_Comm_free(&inter);
  MPI_Comm_free(&local);
}
