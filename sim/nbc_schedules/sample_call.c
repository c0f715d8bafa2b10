#include "sim/nbc_schedules/sample_call.h"

#define MAX_NEIGHBORS (2 * TOPOLOGY_MAX_DIMENSIONS)
#define PATTERN_LENGTH 5
#define NO_NEIGHBOR (-1)

struct SampleCall {
  CollArgs shape;
  SampleForm form;
  int dimensions, sides[TOPOLOGY_MAX_DIMENSIONS];
  /* Offsets of a block per rank, by where in the pattern they begin and whether they take it in
   * steps of 1 or 2; made when first needed. */
  size_t *rank_offsets[PATTERN_LENGTH][2];
  /* Of the rank that was last asked for. */
  int sources[MAX_NEIGHBORS], destinations[MAX_NEIGHBORS];
  int block_at_source[MAX_NEIGHBORS];
  size_t send_offsets[MAX_NEIGHBORS + 1], recv_offsets[MAX_NEIGHBORS + 1];
};

int
sample_call_grid(const CollArgs *shape, int sides[TOPOLOGY_MAX_DIMENSIONS])
{
  const CollTopology *topology = shape->topology;
  if (topology != NULL && topology->dimensions > 0) {
    /* In MPI's grids it is the last coordinate that varies fastest. */
    for (int i = 0; i < topology->dimensions; i++)
      sides[i] = topology->sides[topology->dimensions - 1 - i];
    return topology->dimensions;
  }
  sides[1] = 1;
  for (int side = 2; side <= shape->size / side; side++)
    if (shape->size % side == 0)
      sides[1] = side;
  sides[0] = shape->size / sides[1];
  return 2;
}

SampleCall *
sample_call_new(const CollArgs *shape)
{
  return sample_call_new_as(shape, SAMPLE_REGULAR);
}

SampleCall *
sample_call_new_as(const CollArgs *shape, SampleForm form)
{
  SampleCall *call = g_new0(SampleCall, 1);
  call->shape = *shape;
  call->form = form;
  call->dimensions = sample_call_grid(shape, call->sides);
  return call;
}

void
sample_call_free(SampleCall *call)
{
  if (call == NULL)
    return;
  for (int i = 0; i < PATTERN_LENGTH; i++)
    for (int j = 0; j < 2; j++)
      g_free(call->rank_offsets[i][j]);
  g_free(call);
}

static size_t
uneven_length(const SampleCall *call, int index)
{
  static const size_t halves[PATTERN_LENGTH] = {2, 1, 3, 0, 4};
  const size_t element = call->shape.element;
  return call->shape.bytes / element * halves[index % PATTERN_LENGTH] / 2 * element;
}

static const size_t *
rank_offsets(SampleCall *call, int shift, int step)
{
  size_t **offsets = &call->rank_offsets[shift % PATTERN_LENGTH][step - 1];
  if (*offsets == NULL) {
    *offsets = g_new0(size_t, call->shape.size + 1);
    for (int rank = 0; rank < call->shape.size; rank++)
      (*offsets)[rank + 1] = (*offsets)[rank] + uneven_length(call, shift + step * rank);
  }
  return *offsets;
}

static void
set_grid_neighbors(SampleCall *call, CollArgs *args)
{
  int stride = 1;
  for (int dimension = call->dimensions - 1; dimension >= 0; dimension--) {
    const int side = call->sides[dimension];
    const int own = args->rank / stride % side;
    for (int up = 0; up < 2; up++) {
      const int i = 2 * dimension + up, next = up ? own + 1 : own - 1;
      const gboolean missing = call->form == SAMPLE_OPEN_GRID && (next < 0 || next == side);
      call->sources[i] =
          missing ? NO_NEIGHBOR : args->rank + (sched_wrap(next, side) - own) * stride;
      call->block_at_source[i] = i ^ 1;
    }
    stride *= side;
  }
  const int count = 2 * call->dimensions;
  args->neighbors = (Neighbors){count, count, call->sources, call->sources, true};
}

/* Rank r has the first r mod 4 of these edges. */
static void
set_graph_neighbors(SampleCall *call, CollArgs *args)
{
  static const int distances[] = {1, 3, 1};
  const int edges = G_N_ELEMENTS(distances);
  Neighbors neighbors = {0, args->rank % (edges + 1), call->sources, call->destinations, false};
  for (int edge = 0; edge < edges; edge++) {
    const int source = sched_wrap(args->rank - distances[edge], args->size);
    call->destinations[edge] = sched_wrap(args->rank + distances[edge], args->size);
    if (edge < source % (edges + 1)) {
      call->block_at_source[neighbors.source_count] = edge;
      call->sources[neighbors.source_count++] = source;
    }
  }
  args->neighbors = neighbors;
}

static void
set_uneven_neighbor_blocks(SampleCall *call, CollArgs *args, gboolean block_per_neighbor)
{
  for (int i = 0; i < args->neighbors.destination_count; i++)
    call->send_offsets[i + 1] = call->send_offsets[i] + uneven_length(call, args->rank + i);
  for (int i = 0; i < args->neighbors.source_count; i++) {
    const int index =
        MAX(call->sources[i], 0) + (block_per_neighbor ? call->block_at_source[i] : 0);
    call->recv_offsets[i + 1] = call->recv_offsets[i] + uneven_length(call, index);
  }
  args->send_offsets = block_per_neighbor ? call->send_offsets : NULL;
  args->recv_offsets = call->recv_offsets;
}

static void
set_uneven_rank_blocks(SampleCall *call, CollArgs *args, const CollectiveInfo *info)
{
  if (call->form == SAMPLE_LOPSIDED) {
    args->send_offsets = rank_offsets(call, 2 * args->rank, 1);
    args->recv_offsets = rank_offsets(call, args->rank, 2);
    return;
  }
  /* The blocks of an all-to-all are symmetric, as they must be in place. */
  const size_t *offsets = rank_offsets(call, info->input == info->output ? args->rank : 0, 1);
  if (info->rooted && args->rank != args->root)
    return;
  args->send_offsets = info->input != SIDE_ONE ? offsets : NULL;
  args->recv_offsets = info->output != SIDE_ONE ? offsets : NULL;
}

void
sample_call_args(SampleCall *call, int rank, CollArgs *args)
{
  const CollectiveInfo *info = collective_info(call->shape.collective);
  *args = call->shape;
  args->rank = rank;
  args->in_place = args->in_place && info->has_in_place && (!info->rooted || rank == args->root);
  if (info->output == SIDE_NONE)
    args->bytes = 0;
  if (call->form == SAMPLE_GRAPH)
    set_graph_neighbors(call, args);
  else if (info->output == SIDE_PER_NEIGHBOR)
    set_grid_neighbors(call, args);
  if (!info->uneven)
    return;

  args->bytes = uneven_length(call, rank);
  if (info->output == SIDE_PER_NEIGHBOR)
    set_uneven_neighbor_blocks(call, args, info->input == SIDE_PER_NEIGHBOR);
  else
    set_uneven_rank_blocks(call, args, info);
}

static void
source_args(gpointer call, int rank, CollArgs *args)
{
  sample_call_args(call, rank, args);
}

CallSource
sample_call_source(SampleCall *call)
{
  return (CallSource){call->shape.size, source_args, call};
}
