#include "scenarios/collectives/exchange.h"

#include "scenarios/collectives/pattern.h"
#include "scenarios/collectives/repetition.h"
#include "scenarios/harness.h"
#include "sim/base/error.h"
#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/execution/collective_call.h"
#include "sim/nbc_schedules/execution/executor.h"
#include "sim/nbc_schedules/execution/side.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/runtime/op.h"

#include <sys/mman.h>

/* Of the result under any timing, which spares the overlap run its payload. */
typedef struct {
  gboolean was_tried, holds;
} Proof;

typedef struct {
  const CollectiveInfo *info;
  SampleCall *sample;
  gboolean no_data;
  Datatype *type;
  Op *op;
  guint32 *key_sums; /* in a reduction: of the ranks below each, and last of them all */
  int dimensions, sides[TOPOLOGY_MAX_DIMENSIONS];
  guint8 *arena;  /* all ranks' buffers */
  gsize *regions; /* where in it each rank's begin, and last where they end */
  Proof *proof;
  Measurement *measurement;
} Plan;

typedef struct {
  const Plan *plan;
  Comm *comm;
  guint8 *input, *output; /* in place, the input lies within the output's memory */
  gboolean no_data;       /* in this run */
} Participant;

/* A rank's call. */
typedef struct {
  CollArgs args;
  int input_blocks, output_blocks;
  gsize input_length, output_length;
} View;

/* ---- What a rank has ---- */

static gsize
offset_in(const CollArgs *args, const gsize *offsets, int block)
{
  return offsets != NULL ? offsets[block] : block * args->bytes;
}

static View
view_of(const Plan *plan, int rank)
{
  const CollectiveInfo *info = plan->info;
  View view;
  CollArgs *args = &view.args;

  sample_call_args(plan->sample, rank, args);
  view.input_blocks = input_block_count(args);
  view.output_blocks = output_block_count(args);
  if (args->collective == COLL_BCAST) {
    view.input_blocks = args->rank == args->root;
    view.output_blocks = !view.input_blocks;
  }
  if ((args->collective == COLL_EXSCAN && args->rank == 0) ||
      (view.args.in_place && info->input == SIDE_PER_RANK_AT_ROOT))
    view.output_blocks = 0;
  view.input_length = offset_in(args, args->send_offsets, view.input_blocks);
  view.output_length = offset_in(args, args->recv_offsets, view.output_blocks);
  return view;
}

/* ---- The data ---- */

static gsize
region_length(const View *view)
{
  return view->args.in_place ? MAX(view->input_length, view->output_length)
                             : view->input_length + view->output_length;
}

/* One mapping can have huge pages. With small ones, page faults take most of a short run's time. */
static gboolean
map_arena(Plan *plan, int ranks, GError **error)
{
  for (int rank = 0; rank < ranks; rank++) {
    const View view = view_of(plan, rank);
    plan->regions[rank + 1] = plan->regions[rank] + region_length(&view);
  }
  const gsize length = plan->regions[ranks] + 1;
  plan->arena = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (plan->arena == MAP_FAILED) {
    g_autofree char *amount = units_format_bytes(length);
    return error_input(error, "there is no memory for %s of buffers; try --no-data", amount);
  }
  madvise(plan->arena, length, MADV_HUGEPAGE);
  return TRUE;
}

static void
place_buffers(Participant *self, const View *view)
{
  const CollArgs *args = &view->args;
  const gboolean gathers = view->input_blocks < view->output_blocks;

  self->output = self->plan->arena + self->plan->regions[args->rank];
  if (args->in_place)
    self->input = self->output + (gathers ? offset_in(args, args->recv_offsets, args->rank) : 0);
  else
    self->input = self->output + view->output_length;
}

static void
fill_input(const Participant *self, const View *view)
{
  const CollArgs *args = &view->args;

  if (self->plan->info->reduces) {
    pattern_fill((Pattern){pattern_key(args->rank, 0), 0}, self->input, view->input_length);
    return;
  }
  for (int i = 0; i < view->input_blocks; i++) {
    const gsize start = offset_in(args, args->send_offsets, i);
    pattern_fill((Pattern){pattern_key(args->rank, i), 0}, self->input + start,
                 offset_in(args, args->send_offsets, i + 1) - start);
  }
}

static Pattern
expected_sum(const Plan *plan, const CollArgs *args)
{
  const int ranks = args->collective == COLL_SCAN     ? args->rank + 1
                    : args->collective == COLL_EXSCAN ? args->rank
                                                      : args->size;
  const gsize start =
      plan->info->input == SIDE_PER_RANK ? offset_in(args, args->send_offsets, args->rank) : 0;

  return (Pattern){plan->key_sums[ranks], start / args->element};
}

static Pattern
expected_block(const Plan *plan, const CollArgs *args, int block)
{
  const SideShape input = plan->info->input, output = plan->info->output;
  const int source = output == SIDE_PER_NEIGHBOR ? args->neighbors.sources[block]
                     : output == SIDE_ONE        ? args->root
                                                 : block;
  /* What comes from below is what that neighbour sent upwards. */
  const int its_block = input == SIDE_PER_NEIGHBOR                                 ? block ^ 1
                        : input == SIDE_PER_RANK || input == SIDE_PER_RANK_AT_ROOT ? args->rank
                                                                                   : 0;

  return (Pattern){pattern_key(source, its_block), 0};
}

/* ---- The harness's operation ---- */

static Comm *
communicator_for(Process *process, const Plan *plan)
{
  static const int periodic[TOPOLOGY_MAX_DIMENSIONS] = {1, 1, 1, 1, 1, 1, 1, 1};

  if (plan->info->output != SIDE_PER_NEIGHBOR)
    return comm_ref(comm_world(process));
  return comm_new_world_grid(process, plan->dimensions, plan->sides, periodic);
}

static gboolean
is_proved(const Plan *plan, const Process *process)
{
  if (!plan->proof->was_tried)
    *plan->proof = (Proof){
        TRUE, repetition_is_proved(plan->sample, process->launch->algorithms, process->settings)};
  return plan->proof->holds;
}

static gpointer
prepare(Process *process, gpointer state, gconstpointer plan)
{
  Participant *self = state;

  if (state == NULL) {
    self = g_new(Participant, 1);
    *self = (Participant){.plan = plan, .comm = communicator_for(process, plan)};
  }
  self->no_data = self->plan->no_data || (state != NULL && is_proved(plan, process));
  if (self->no_data)
    return self;
  const View view = view_of(self->plan, self->comm->rank);
  if (state == NULL)
    place_buffers(self, &view);
  else
    memset(self->output, 0, view.output_length);
  if (state == NULL || view.args.in_place)
    fill_input(self, &view);
  return self;
}

/* A new array for a CollectiveSide to point to: each block if there are offsets, else the first. */
static TypedBuffer *
describe_side(const Participant *self, const CollArgs *args, guint8 *address, const gsize *offsets,
              int blocks, CollectiveSide *side)
{
  Datatype *type = self->plan->type;
  const int listed = offsets != NULL ? blocks : MIN(blocks, 1);
  TypedBuffer *list = g_new(TypedBuffer, listed);

  for (int i = 0; i < listed; i++) {
    const gsize start = offset_in(args, offsets, i), end = offset_in(args, offsets, i + 1);
    list[i] = (TypedBuffer){typed_address(address, (gint64) start),
                            (gint64) (end - start) / type->size, type};
  }
  if (blocks > 0)
    *side =
        offsets != NULL ? side_of_listed_blocks(list, blocks) : side_of_equal_blocks(list, blocks);
  return list;
}

static Request *
start(gpointer state)
{
  const Participant *self = state;
  const View view = view_of(self->plan, self->comm->rank);
  const CollArgs *args = &view.args;
  CollectiveCall call = {.collective = args->collective,
                         .comm = self->comm,
                         .root = args->root,
                         .blocking = args->blocking,
                         .op = self->plan->op,
                         .in_place = view.args.in_place,
                         .no_data = self->no_data,
                         .algorithms = self->comm->process->launch->algorithms};
  G_GNUC_UNUSED g_autofree TypedBuffer *sent =
      describe_side(self, args, self->input, args->send_offsets, view.input_blocks, &call.send);
  G_GNUC_UNUSED g_autofree TypedBuffer *received = describe_side(
      self, args, self->output, args->recv_offsets, view.output_blocks, &call.receive);
  Request *request = collective_start(&call);

  if (request != NULL)
    self->plan->measurement->algorithm = executor_algorithm(request);
  return request;
}

static char *
check(gpointer state)
{
  const Participant *self = state;
  const View view = view_of(self->plan, self->comm->rank);
  const CollArgs *args = &view.args;

  for (int i = 0; !self->no_data && i < view.output_blocks; i++) {
    const gsize start = offset_in(args, args->recv_offsets, i);
    const gsize length = offset_in(args, args->recv_offsets, i + 1) - start;
    const Pattern pattern = self->plan->info->reduces ? expected_sum(self->plan, args)
                                                      : expected_block(self->plan, args, i);
    const gsize wrong = pattern_mismatch(pattern, self->output + start, length);

    if (wrong < length)
      return g_strdup_printf("byte %zu of block %d of rank %d's result is 0x%02x, not 0x%02x",
                             wrong, i, args->rank, self->output[start + wrong],
                             pattern_byte(pattern, wrong));
  }
  return NULL;
}

static void
release(gpointer state)
{
  Participant *self = state;

  comm_unref(self->comm);
  g_free(self);
}

/* ---- The run ---- */

static guint32 *
sum_keys(int ranks)
{
  guint32 *sums = g_new0(guint32, ranks + 1);

  for (int rank = 0; rank < ranks; rank++)
    sums[rank + 1] = sums[rank] + pattern_key(rank, 0);
  return sums;
}

gboolean
exchange_run(Job *job, const char *call, const CollArgs *shape, const Workload *workload,
             Measurement *measurement, GError **error)
{
  const CollectiveInfo *info = collective_info(shape->collective);
  const Operation operation = {
      call, prepare, start, info->output != SIDE_NONE ? check : NULL, release, shape->blocking};
  CollArgs placed = *shape;

  placed.topology = collective_topology(comm_world(job_process(job, 0)));
  g_autoptr(SampleCall) sample = sample_call_new(&placed);
  g_autofree guint32 *key_sums = info->reduces ? sum_keys(shape->size) : NULL;
  g_autofree gsize *regions = workload->no_data ? NULL : g_new0(gsize, shape->size + 1);
  Proof proof = {0};
  Plan plan = {.info = info,
               .sample = sample,
               .no_data = workload->no_data,
               .type = datatype_predefined(info->reduces ? MPI_UINT32_T : MPI_BYTE),
               .op = info->reduces ? op_predefined(MPI_SUM) : NULL,
               .key_sums = key_sums,
               .regions = regions,
               .proof = &proof,
               .measurement = measurement};

  plan.dimensions = sample_call_grid(&placed, plan.sides);
  if (regions != NULL && !map_arena(&plan, shape->size, error))
    return FALSE;
  const gboolean ran = harness_run_operation(job, &operation, &plan, workload, measurement, error);
  if (regions != NULL)
    munmap(plan.arena, regions[shape->size] + 1);
  return ran;
}
