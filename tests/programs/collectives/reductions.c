/* Every reduction, in place and not, of a datatype with a hole: by a user's op that is not
 * commutative, and by MPI_SUM. */
#include "frame.h"

enum {
  BLOCK = 2,
  ROOM = BLOCK * MAX_RANKS,
  HOLE = 77
};

/* The function x -> scale * x + shift. Composing them is associative, but not commutative. */
typedef struct {
  unsigned scale, hole, shift;
} Map;

typedef enum {
  REDUCE,
  ALLREDUCE,
  SCAN,
  EXSCAN,
  SCATTER_BLOCK,
  SCATTER,
  KINDS
} Kind;

static int rank, size;
static MPI_Datatype map_type;

static void
combine(MPI_Op op, Map left, Map *right)
{
  right->shift = left.shift + right->shift * (op == MPI_SUM ? 1 : left.scale);
  right->scale = op == MPI_SUM ? left.scale + right->scale : left.scale * right->scale;
}

static void
compose(void *in, void *inout, int *count, MPI_Datatype *type)
{
  CHECK(*type == map_type);
  for (int i = 0; i < *count; i++)
    combine(MPI_OP_NULL, ((Map *) in)[i], (Map *) inout + i);
}

static Map
contribution(int from, int index)
{
  return (Map){2 * from + 3, HOLE, 5 * index + from * from + 1};
}

static Map
result_of(MPI_Op op, int ranks, int index)
{
  Map result = contribution(ranks - 1, index);

  for (int from = ranks - 2; from >= 0; from--)
    combine(op, contribution(from, index), &result);
  return result;
}

static void
reduce(Kind kind, const void *mine, Map *result, const int *counts, MPI_Op op)
{
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Request request;

  if (kind == REDUCE)
    MPI_Ireduce(mine, rank == size / 2 ? result : NULL, ROOM, map_type, op, size / 2, world,
                &request);
  else if (kind == ALLREDUCE)
    MPI_Iallreduce(mine, result, ROOM, map_type, op, world, &request);
  else if (kind == SCAN)
    MPI_Iscan(mine, result, ROOM, map_type, op, world, &request);
  else if (kind == EXSCAN)
    MPI_Iexscan(mine, result, ROOM, map_type, op, world, &request);
  else if (kind == SCATTER_BLOCK)
    MPI_Ireduce_scatter_block(mine, result, BLOCK, map_type, op, world, &request);
  else
    MPI_Ireduce_scatter(mine, result, counts, map_type, op, world, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
try_kind(Kind kind, MPI_Op op, int in_place)
{
  const int ranks = kind == SCAN ? rank + 1 : kind == EXSCAN ? rank : size;
  const int has_result = ranks > 0 && (kind != REDUCE || rank == size / 2);
  Map mine[ROOM], result[ROOM];
  int counts[MAX_RANKS] = {0}, first = 0;

  for (int i = 0; kind >= SCATTER_BLOCK && i < size; i++) {
    counts[i] = kind == SCATTER ? (i + 1) % (BLOCK + 1) : BLOCK;
    first += i < rank ? counts[i] : 0;
  }
  in_place = in_place && (kind != REDUCE || has_result);
  for (int i = 0; i < ROOM; i++) {
    mine[i] = contribution(rank, i);
    result[i] = in_place ? mine[i] : (Map){0, HOLE, 0};
  }
  reduce(kind, in_place ? MPI_IN_PLACE : mine, result, counts, op);

  const int count = !has_result ? 0 : kind >= SCATTER_BLOCK ? counts[rank] : ROOM;
  for (int i = 0; i < ROOM; i++) {
    const Map right = i < count ? result_of(op, ranks, first + i) : (Map){0, HOLE, 0};
    CHECK(result[i].hole == HOLE);
    CHECK(mine[i].shift == contribution(rank, i).shift);
    if (i < count || !in_place)
      CHECK(result[i].scale == right.scale && result[i].shift == right.shift);
  }
}

static void
run(int own_rank, int own_size)
{
  MPI_Op ordered;

  rank = own_rank;
  size = own_size;
  MPI_Type_vector(2, 1, 2, MPI_UNSIGNED, &map_type);
  MPI_Type_commit(&map_type);
  MPI_Op_create(compose, 0, &ordered);
  for (Kind kind = 0; kind < KINDS; kind++) {
    for (int in_place = 0; in_place < 2; in_place++) {
      try_kind(kind, ordered, in_place);
      try_kind(kind, MPI_SUM, in_place);
    }
  }
  MPI_Op_free(&ordered);
  MPI_Type_free(&map_type);
}
