/* Symbolic execution of all the ranks' schedules, and what MPI says that they must leave behind. */
#include "sim/nbc_schedules/analysis/describe.h"
#include "sim/nbc_schedules/analysis/schedule_set.h"
#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/verify/proofs.h"
#include "sim/nbc_schedules/verify/span_map.h"
#include "sim/nbc_schedules/verify/values.h"

/* The writer of what a put has left, from the origin's rank; and the reverse. */
#define PUT_WRITER(number) (-2 - (number))

typedef struct {
  const ScheduleSet *set;
  gsize element;
  Values *values;
  SpanMap *memories;
  GArray *moving; /* the runs between a read and a write, and from a send to its receive */
  GArray *left, *right;
} Execution;

/* ---- Inputs ---- */

/* Where the program put a block of its input. */
static Buf
input_location(const CollArgs *args, const Schedule *schedule, int block)
{
  Buf input = sched_input_block(args, block);
  if (input.length == 0 || schedule_slot_length(schedule, SLOT_SEND) > 0)
    return input;
  if (input_block_count(args) < output_block_count(args))
    return sched_output_block(args, args->rank);
  input.slot = SLOT_RECV;
  return input;
}

static void
load_block(Execution *execution, int rank, int block, Buf buf)
{
  const Span span = {.end = buf.length, .value = value_of_rank(rank), .block = block};
  if (buf.length > 0)
    span_map_write(&execution->memories[rank], buf, g_array_append_val(execution->moving, span),
                   STEP_NONE);
}

static void
load_inputs(Execution *execution, int rank)
{
  const CollArgs args = call_source_args(&execution->set->call, rank);
  const Schedule *schedule = execution->set->schedules[rank];
  span_map_init(&execution->memories[rank], schedule);
  if (args.collective == COLL_BCAST && rank == args.root)
    load_block(execution, rank, 0, sched_output(&args));
  for (int block = 0; block < input_block_count(&args); block++)
    load_block(execution, rank, block, input_location(&args, schedule, block));
}

/* ---- Steps ---- */

/* The run that holds a byte, from there on. Bytes are asked for in rising order. */
static Span
run_at(const GArray *spans, guint *index, gsize byte)
{
  while (g_array_index(spans, Span, *index).end <= byte)
    ++*index;
  return span_from(g_array_index(spans, Span, *index), byte);
}

static void
combine_runs(Execution *execution, StepRef ref, gsize length)
{
  guint left_index = 0, right_index = 0;
  for (gsize byte = 0; byte < length;) {
    Span sum = run_at(execution->left, &left_index, byte);
    const Span right = run_at(execution->right, &right_index, byte);
    const gboolean aligned = sum.block == right.block && sum.offset == right.offset &&
                             sum.offset % execution->element == byte % execution->element;
    sum.value = values_combine(execution->values, sum.value, right.value, aligned, ref);
    byte = sum.end = MIN(sum.end, right.end);
    g_array_append_val(execution->moving, sum);
  }
  g_array_set_size(execution->left, 0);
  g_array_set_size(execution->right, 0);
}

static void
execute_access(Execution *execution, StepRef ref, const Step *step)
{
  SpanMap *own = &execution->memories[ref.rank], *theirs = &execution->memories[step->peer];
  const Buf remote = schedule_set_remote(execution->set, ref);

  if (step->kind == STEP_PUT) {
    span_map_read(own, step->from, execution->moving);
    span_map_write(theirs, remote, execution->moving, PUT_WRITER(ref.rank));
  } else {
    span_map_read(theirs, remote, execution->moving);
    span_map_write(own, step->to, execution->moving, ref.id);
  }
}

static void
append_runs(GArray *to, const GArray *from)
{
  g_array_append_vals(to, from->data, from->len);
}

/* For all the members at once. The op is a predefined one, so their order does not matter. */
static void
execute_switch(Execution *execution, StepRef leader, gsize length)
{
  g_autoptr(GArray) sum = g_array_new(FALSE, FALSE, sizeof(Span));
  StepRef member = leader;

  do {
    const Buf given = schedule_set_step(execution->set, member).from;
    if (given.length > 0)
      span_map_read(&execution->memories[member.rank], given,
                    sum->len > 0 ? execution->right : sum);
    if (execution->right->len > 0) {
      append_runs(execution->left, sum);
      combine_runs(execution, member, length);
      append_runs(g_array_set_size(sum, 0), execution->moving);
      g_array_set_size(execution->moving, 0);
    }
    member = schedule_set_partner(execution->set, member);
  } while (member.rank != leader.rank);

  if (sum->len == 0)
    g_array_append_vals(sum, &(Span){.end = length, .value = VALUE_UNSET}, 1);
  do {
    const Buf taken = schedule_set_step(execution->set, member).to;
    if (taken.length > 0) {
      append_runs(execution->moving, sum);
      span_map_write(&execution->memories[member.rank], taken, execution->moving, member.id);
    }
    member = schedule_set_partner(execution->set, member);
  } while (member.rank != leader.rank);
}

static void
execute(StepRef ref, gpointer data)
{
  Execution *execution = data;
  SpanMap *memory = &execution->memories[ref.rank];
  const Step step = schedule_set_step(execution->set, ref);

  if (step.kind > STEP_JOIN) {
    if (step.bytes > 0 && step.kind != STEP_SWITCH)
      execute_access(execution, ref, &step);
    else if (step.bytes > 0 && schedule_set_leads_switch(execution->set, ref))
      execute_switch(execution, ref, step.bytes);
    return;
  }
  if (step.kind == STEP_REDUCE) {
    span_map_read(memory, step.from, execution->left);
    span_map_read(memory, step.right, execution->right);
    combine_runs(execution, ref, step.bytes);
    span_map_write(memory, step.to, execution->moving, ref.id);
    return;
  }
  for (gsize piece = 0; piece < step_piece_count(&step); piece++) {
    Buf from, to;
    step_piece(&step, piece, &from, &to);
    if (from.length > 0)
      span_map_read(memory, from, execution->moving);
    if (to.length > 0)
      span_map_write(memory, to, execution->moving, ref.id);
  }
}

/* ---- Outputs ---- */

typedef struct {
  Contributions ranks;
  int block; /* of their inputs */
  gboolean untouched;
} Expected;

static Contributions
contributors(const CollArgs *args, const CollectiveInfo *info, int block)
{
  if (info->reduces) {
    const int last = args->collective == COLL_SCAN     ? args->rank
                     : args->collective == COLL_EXSCAN ? args->rank - 1
                                                       : args->size - 1;
    return (Contributions){0, last, !args->commutative};
  }
  const int source = info->output == SIDE_PER_NEIGHBOR ? args->neighbors.sources[block]
                     : info->output == SIDE_ONE        ? args->root
                                                       : block;
  return (Contributions){source, source, FALSE};
}

/* In a graph, the edges from one rank to another pair off in the order of their lists. */
static int
block_sent_along(const CallSource *call, int rank, int edge)
{
  const Neighbors own = call_source_args(call, rank).neighbors;
  if (own.cartesian)
    return edge ^ 1; /* what comes from below was sent up */
  const int source = own.sources[edge];
  int earlier = 0;
  for (int i = 0; i < edge; i++)
    earlier += own.sources[i] == source;

  const Neighbors theirs = call_source_args(call, source).neighbors;
  for (int block = 0; block < theirs.destination_count; block++)
    if (theirs.destinations[block] == rank && earlier-- == 0)
      return block;
  g_assert_not_reached();
}

static Expected
expected_in(const CallSource *call, int rank, int block)
{
  const CollArgs args = call_source_args(call, rank);
  const CollectiveInfo *info = collective_info(args.collective);
  Expected expected = {
      contributors(&args, info, block), 0,
      .untouched = (args.collective == COLL_BCAST && rank == args.root) ||
                   (args.collective == COLL_EXSCAN && rank == 0) ||
                   (info->output == SIDE_PER_NEIGHBOR && args.neighbors.sources[block] < 0)};
  if (info->input == SIDE_PER_NEIGHBOR)
    expected.block = block_sent_along(call, rank, block);
  else if (info->input == SIDE_PER_RANK || info->input == SIDE_PER_RANK_AT_ROOT)
    expected.block = rank;
  return expected;
}

static char *
judge_run(Execution *execution, Expected expected, const Span *span, gsize offset)
{
  if (expected.untouched)
    return span->writer == STEP_NONE ? NULL : g_strdup("must not be written at this rank");

  char *flaw = values_judge(execution->values, span->value, expected.ranks);
  if (flaw != NULL)
    return flaw;
  if (span->block != expected.block)
    return g_strdup_printf("comes from input block %d, not %d", span->block, expected.block);
  if (span->offset != offset)
    return g_strdup_printf("comes from byte %zu of the input block, not %zu", span->offset, offset);
  return NULL;
}

static gboolean
fail_at_run(const Execution *execution, int rank, const Span *span, const char *flaw,
            GError **error)
{
  const ScheduleSet *set = execution->set;
  g_autofree char *bytes =
      describe_buf(set, rank, (Buf){SLOT_RECV, span->start, span->end - span->start});
  g_autofree char *writer = span->writer == STEP_NONE ? g_strdup("no step")
                            : span->writer < 0
                                ? g_strdup_printf("a put of rank %d", PUT_WRITER(span->writer))
                                : describe_step(set, (StepRef){rank, span->writer});
  return fail_at_rank(set, rank, error, "%s, written by %s, %s", bytes, writer, flaw);
}

static gboolean
check_outputs(Execution *execution, int rank, GError **error)
{
  const CallSource *call = &execution->set->call;
  CollArgs args = call_source_args(call, rank);
  /* The root of an in-place scatter has none. */
  if (schedule_slot_length(execution->set->schedules[rank], SLOT_RECV) == 0)
    return TRUE;

  for (int block = 0; block < output_block_count(&args); block++) {
    const Expected expected = expected_in(call, rank, block);
    args = call_source_args(call, rank); /* that may have asked for another rank's */
    const Buf buf = sched_output_block(&args, block);
    guint count;
    const Span *spans = span_map_carve(&execution->memories[rank], buf, &count);
    for (const Span *span = spans; span < spans + count; span++) {
      g_autofree char *flaw = judge_run(execution, expected, span, span->start - buf.offset);
      if (flaw != NULL)
        return fail_at_run(execution, rank, span, flaw, error);
    }
  }
  return TRUE;
}

static gboolean
check_same_bits_as_rank_0(Execution *execution, int rank, GError **error)
{
  const GArray *reference = execution->memories[0].spans[SLOT_RECV];
  const GArray *spans = execution->memories[rank].spans[SLOT_RECV];
  const gsize length = schedule_slot_length(execution->set->schedules[rank], SLOT_RECV);
  guint reference_index = 0, index = 0;

  for (gsize byte = 0; byte < length;) {
    const Span theirs = run_at(reference, &reference_index, byte);
    Span own = run_at(spans, &index, byte);
    byte = own.end = MIN(own.end, theirs.end);
    if (own.value != theirs.value)
      return fail_at_run(execution, rank, &own,
                         "is combined in another order than at rank 0, and may round differently",
                         error);
  }
  return TRUE;
}

static gboolean
run_and_check(Execution *execution, GError **error)
{
  const CallSource *call = &execution->set->call;
  const CollArgs first = call_source_args(call, 0);
  const gboolean must_agree = first.collective == COLL_ALLREDUCE && !first.exact;

  execution->element = first.element;
  for (int rank = 0; rank < call->size; rank++)
    load_inputs(execution, rank);
  if (!schedule_set_walk(execution->set, SENDS_SYNCHRONOUS, execute, execution, error))
    return FALSE;
  for (int rank = 0; rank < call->size; rank++)
    if (!check_outputs(execution, rank, error))
      return FALSE;
  for (int rank = 1; must_agree && rank < call->size; rank++)
    if (!check_same_bits_as_rank_0(execution, rank, error))
      return FALSE;
  return TRUE;
}

gboolean
prove_outputs(const ScheduleSet *set, GError **error)
{
  g_autoptr(Values) values = values_new(set);
  g_autofree SpanMap *memories = g_new0(SpanMap, set->call.size);
  g_autoptr(GArray) moving = g_array_new(FALSE, FALSE, sizeof(Span));
  g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(Span));
  g_autoptr(GArray) right = g_array_new(FALSE, FALSE, sizeof(Span));

  const gboolean proved =
      run_and_check(&(Execution){set, 1, values, memories, moving, left, right}, error);
  for (int rank = 0; rank < set->call.size; rank++)
    span_map_clear(&memories[rank]);
  return proved;
}
