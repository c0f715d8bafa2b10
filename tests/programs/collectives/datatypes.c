/* Even ranks keep their integers side by side, and odd ranks leave a hole after each. The
 * signatures agree, so every collective must deliver the same values, and touch no hole. */
#include "frame.h"

enum {
  BLOCK = 3,
  ROOM = 2 * (BLOCK + 1) * MAX_RANKS,
  HOLE = -7
};

static int rank, size, stride;
static MPI_Datatype item;
static int out[ROOM], in[ROOM], expected[ROOM];
/* Uneven blocks, some empty, in descending order and with gaps between them. */
static int counts[MAX_RANKS], places[MAX_RANKS];

static void
put(int *buffer, int place, int count, int from, int to)
{
  for (int i = 0; i < count; i++)
    buffer[(place + i) * stride] = 10000 * from + 100 * to + i;
}

static void
clear(void)
{
  for (int i = 0; i < ROOM; i++)
    out[i] = in[i] = expected[i] = HOLE;
}

static void
compare(void)
{
  for (int i = 0; i < ROOM; i++)
    CHECK(in[i] == expected[i]);
  clear();
}

static void
bcast(int root)
{
  put(expected, 0, BLOCK, root, 0);
  put(in, 0, rank == root ? BLOCK : 0, root, 0);
  MPI_Bcast(in, BLOCK, item, root, MPI_COMM_WORLD);
  compare();
}

/* A negative root makes it an allgather. */
static void
gather(int root, int uneven, int in_place)
{
  const int receives = root < 0 || rank == root;
  const int count = uneven ? counts[rank] : BLOCK;
  const void *mine = in_place && receives ? MPI_IN_PLACE : out;

  for (int i = 0; receives && i < size; i++)
    put(expected, uneven ? places[i] : i * BLOCK, uneven ? counts[i] : BLOCK, i, 0);
  if (mine == out)
    put(out, 0, count, rank, 0);
  else
    put(in, uneven ? places[rank] : rank * BLOCK, count, rank, 0);
  if (root < 0 && uneven)
    MPI_Allgatherv(mine, count, item, in, counts, places, item, MPI_COMM_WORLD);
  else if (root < 0)
    MPI_Allgather(mine, count, item, in, BLOCK, item, MPI_COMM_WORLD);
  else if (uneven)
    MPI_Gatherv(mine, count, item, in, counts, places, item, root, MPI_COMM_WORLD);
  else
    MPI_Gather(mine, count, item, in, BLOCK, item, root, MPI_COMM_WORLD);
  compare();
}

static void
scatter(int root, int uneven, int in_place)
{
  const int count = uneven ? counts[rank] : BLOCK;
  void *mine = in_place && rank == root ? MPI_IN_PLACE : in;

  for (int i = 0; i < size; i++)
    put(out, uneven ? places[i] : i * BLOCK, uneven ? counts[i] : BLOCK, rank, i);
  put(expected, 0, mine == in ? count : 0, root, rank);
  if (uneven)
    MPI_Scatterv(out, counts, places, item, mine, count, item, root, MPI_COMM_WORLD);
  else
    MPI_Scatter(out, BLOCK, item, mine, count, item, root, MPI_COMM_WORLD);
  compare();
}

static void
alltoall(char form, int in_place)
{
  int lengths[MAX_RANKS], bytes[MAX_RANKS];
  MPI_Datatype types[MAX_RANKS];
  const void *mine = in_place ? MPI_IN_PLACE : out;

  for (int i = 0; i < size; i++) {
    const int place = form == '=' ? i * BLOCK : places[i];
    lengths[i] = form == '=' ? BLOCK : (rank + i) % (BLOCK + 1);
    bytes[i] = place * stride * (int) sizeof(int);
    types[i] = lengths[i] > 0 ? item : MPI_DATATYPE_NULL;
    put(in_place ? in : out, place, lengths[i], rank, i);
    put(expected, place, lengths[i], i, rank);
  }
  if (form == '=')
    MPI_Alltoall(mine, BLOCK, item, in, BLOCK, item, MPI_COMM_WORLD);
  else if (form == 'v')
    MPI_Alltoallv(mine, lengths, places, item, in, lengths, places, item, MPI_COMM_WORLD);
  else
    MPI_Alltoallw(mine, lengths, bytes, types, in, lengths, bytes, types, MPI_COMM_WORLD);
  compare();
}

static void
from_bottom(void)
{
  const int one = 1;
  int value = rank == 0 ? 42 : 0;
  MPI_Aint address;
  MPI_Datatype absolute;

  MPI_Get_address(&value, &address);
  MPI_Type_create_hindexed(1, &one, &address, MPI_INT, &absolute);
  MPI_Type_commit(&absolute);
  MPI_Bcast(MPI_BOTTOM, 1, absolute, 0, MPI_COMM_WORLD);
  CHECK(value == 42);
  MPI_Type_free(&absolute);
}

static void
run(int own_rank, int own_size)
{
  rank = own_rank;
  size = own_size;
  stride = 1 + rank % 2;
  MPI_Type_create_resized(MPI_INT, 0, stride * (MPI_Aint) sizeof(int), &item);
  MPI_Type_commit(&item);
  for (int i = 0; i < size; i++) {
    counts[i] = (i + 2) % (BLOCK + 1);
    places[i] = (size - 1 - i) * (BLOCK + 1);
  }
  clear();
  for (int root = 0; root < size; root++)
    bcast(root);
  for (int variant = 0; variant < 4; variant++) {
    for (int root = -1; root < size; root++)
      gather(root, variant & 1, variant & 2);
    for (int root = 0; root < size; root++)
      scatter(root, variant & 1, variant & 2);
  }
  for (const char *form = "=vw"; *form != '\0'; form++) {
    alltoall(*form, 0);
    alltoall(*form, 1);
  }
  from_bottom();
  MPI_Type_free(&item);
}
