#include "sim/nbc_schedules/execution/executor.h"

#include "sim/base/error.h"
#include "sim/base/pool.h"
#include "sim/nbc_schedules/execution/overheads.h"
#include "sim/nbc_schedules/execution/ready_steps.h"
#include "sim/nbc_schedules/execution/remote_steps.h"
#include "sim/nbc_schedules/stored_schedule.h"
#include "sim/runtime/op.h"
#include "sim/runtime/p2p.h"

/* A message's tag is its collective's sequence number, followed by this many bits of the step's. */
#define STEP_TAG_BITS 31

typedef struct Execution Execution;

/* A step that is under way, or deferred. */
typedef struct OpenStep {
  union {
    Send send;
    Receive receive;
    struct OpenStep *next_deferred;
  };
  Execution *execution;
  Time start;
  StepId id;
  int awaited; /* of a send: 2 while it has neither started nor ended, and then 1 */
} OpenStep;

typedef struct {
  OpenStep *first, **end;
} OpenSteps;

/* The steps that one event lets go. It lies on the stack of whoever handles that. */
typedef struct {
  Execution *execution;
  Endpoint *endpoint;
  ReadySteps ready;
  OpenSteps deferred[DEFER_COMPUTATION + 1];
} Batch;

/* What every step reads comes first. */
struct Execution {
  Request request;
  const StepGraph *graph;
  Renumbering renumbering;
  Batch *batch; /* while steps are being started */
  int unfinished;
  guint is_world : 1; /* a peer is that rank of MPI_COMM_WORLD */
  guint has_data : 1;
  guint operands_swap : 1;
  guint defers : 1;
  SparseCounts *counts;
  guint8 *slots[SLOT_COUNT];
  guint64 context;
  gint64 first_tag;
  Op *op;
  Datatype *type;

  Comm *comm;
  Schedule *schedule;
  RemoteSteps *remote; /* NULL until it has such a step */
  Callback after;
  ScheduleEvent names;
  guint32 size;       /* of this allocation */
  guint32 counters[]; /* as the graph's, counting down */
};

static Endpoint *
endpoint_of(const Execution *execution)
{
  return execution->request.process->endpoint;
}

/* ---- What a step names ---- */

static inline int
world_rank_of(const Execution *execution, int stored_peer)
{
  const int peer = renumber(execution->graph, execution->renumbering, stored_peer);

  if (execution->is_world)
    return peer;
  const Comm *comm = execution->comm;
  return peer < comm->size ? group_world_rank(comm->group, peer)
                           : comm_peer_world_rank(comm, peer - comm->size);
}

static inline guint8 *
address_of(const Execution *execution, Place place, gsize length)
{
  guint8 *slot = execution->slots[place & PLACE_SLOT];

  if (slot == NULL)
    return NULL;
  return slot + place_offset(execution->graph, execution->renumbering, place, length);
}

static inline Buf
buf_of(const Execution *execution, Place place, gsize length)
{
  return place_buf(execution->graph, execution->renumbering, place, length);
}

/* The source is a rank of the world, since both groups of an intercommunicator count from 0. */
static inline Envelope
envelope_of(const Execution *execution, const StoredStep *step, int source)
{
  return (Envelope){.context = execution->context,
                    .tag = step->tag == STEP_ANY ? P2P_ANY : execution->first_tag + step->tag,
                    .source = source};
}

G_GNUC_NO_INLINE static void
report_step(const Execution *execution, EventKind kind, StepId id, Time start, gsize offered)
{
  const Step step = schedule_step(execution->schedule, id);
  const gboolean has_peer = step.kind != STEP_SWITCH && step.peer >= 0;
  const int peer = has_peer ? world_rank_of(execution, execution->graph->steps[id].peer) : -1;

  if (step.kind != STEP_JOIN)
    ENDPOINT_EMIT(endpoint_of(execution), kind, event.start = MIN(start, event.time),
                  event.step =
                      (StepEvent){step_kind_name(step.kind), id, peer, MAX(step.bytes, offered)});
}

/* ---- Ending steps ---- */

/* A deferred step's start and end may be known at one moment. What waited for the start then goes
 * ahead of what waited for the end. */
static inline void
release_successors(Batch *batch, StepId id, gboolean on_start)
{
  Execution *execution = batch->execution;
  const StepGraph *graph = execution->graph;
  const Successor *end = graph->successors + graph->steps[id + 1].successors;

  for (const Successor *next = graph->successors + graph->steps[id].successors; next < end; next++)
    if (next->on_start == on_start &&
        (next->counter == 0 || --execution->counters[next->counter - 1] == 0))
      ready_steps_push(&batch->ready, (StepId) next->step, on_start && execution->defers);
}

/* A receive gives the length of its message, which is reported if it was too long. */
static inline void
finish_step(Batch *batch, StepId id, Time start, gsize offered)
{
  if (G_UNLIKELY(events_wanted(batch->endpoint->events, EVENT_STEP)))
    report_step(batch->execution, EVENT_STEP, id, start, offered);
  batch->execution->unfinished--;
  release_successors(batch, id, FALSE);
}

static inline void
batch_open(Batch *batch, Execution *execution)
{
  batch->execution = execution;
  batch->endpoint = endpoint_of(execution);
  ready_steps_init(&batch->ready);
  for (gsize i = 0; i < G_N_ELEMENTS(batch->deferred); i++)
    batch->deferred[i] = (OpenSteps){NULL, &batch->deferred[i].first};
  execution->batch = batch;
}

static void batch_run(Batch *batch);

/* One that ends within the call that starts it leaves the rest to the batch under way. */
static void
close_step(OpenStep *open, gsize offered)
{
  Execution *execution = open->execution;
  const StepId id = open->id;
  const Time start = open->start;
  Batch own;

  pool_free(open, sizeof *open);
  if (execution->batch == NULL)
    batch_open(&own, execution);
  execution->batch->endpoint->op = execution->request.op;
  finish_step(execution->batch, id, start, offered);
  if (execution->batch == &own)
    batch_run(&own);
}

static void
close_now(gpointer data)
{
  OpenStep *open = data;
  const gboolean receives = open->execution->graph->steps[open->id].kind == STEP_RECV;

  close_step(open, receives ? open->receive.length : 0);
}

/* What waits for the step may run on another CPU, and so must not hear of its end in advance. */
static void
close_when_over(OpenStep *open)
{
  transport_timer(endpoint_of(open->execution), 0, (Callback){close_now, open});
}

static void
on_sent(Send *send)
{
  OpenStep *open = (OpenStep *) send;

  if (G_UNLIKELY(send->abridged != 0))
    g_free((void *) send->data);
  if (--open->awaited == 0)
    close_step(open, 0);
}

/* An eager send ends before the transport says that it has started. */
static void
on_send_started(gpointer data)
{
  OpenStep *open = data;
  Batch batch;

  batch_open(&batch, open->execution);
  release_successors(&batch, open->id, TRUE);
  if (--open->awaited == 0)
    close_step(open, 0);
  batch_run(&batch);
}

static void
on_received(Receive *receive)
{
  OpenStep *open = (OpenStep *) receive;
  Execution *execution = open->execution;
  const StoredStep *step = &execution->graph->steps[open->id];

  if (G_UNLIKELY(execution->counts != NULL)) {
    g_autofree void *abridged = receive->data;
    sparse_counts_write(execution->counts, buf_of(execution, step->from, step->length), abridged);
  }
  if (receive->length > step->length)
    execution->request.status.error = MPI_ERR_TRUNCATE;
  if (G_UNLIKELY(execution->graph->has_streams))
    close_when_over(open);
  else
    close_step(open, receive->length);
}

/* ---- Starting steps ---- */

static inline OpenStep *
open_step(Execution *execution, StepId id, Time start)
{
  OpenStep *open = pool_alloc(sizeof *open);

  open->execution = execution;
  open->start = start;
  open->id = id;
  open->awaited = 1;
  return open;
}

static inline void
start_send(Execution *execution, const StoredStep *step, OpenStep *open)
{
  Process *process = execution->request.process;

  open->send = (Send){.envelope = envelope_of(execution, step, process->rank),
                      .target = world_rank_of(execution, step->peer),
                      .data = address_of(execution, step->from, step->length),
                      .length = step->length,
                      .done = on_sent};
  if (G_UNLIKELY(execution->counts != NULL))
    open->send.data = sparse_counts_read(
        execution->counts, buf_of(execution, step->from, step->length), &open->send.abridged);
  p2p_send(process, &open->send);
}

static inline void
start_receive(Execution *execution, const StoredStep *step, OpenStep *open)
{
  Receive *receive = &open->receive;

  receive->link.envelope = envelope_of(
      execution, step, step->peer == STEP_ANY ? P2P_ANY : world_rank_of(execution, step->peer));
  receive->data = address_of(execution, step->from, step->length);
  receive->length = step->length;
  receive->done = on_received;
  receive->is_step = TRUE;
  p2p_receive(execution->request.process, receive);
}

G_GNUC_NO_INLINE static void
start_remote(Execution *execution, OpenStep *open)
{
  if (execution->remote == NULL)
    execution->remote = remote_steps_new(
        &(RemoteCall){execution->comm, execution->schedule, execution->slots, execution->context,
                      execution->first_tag, execution->op, execution->type, execution->names});
  remote_steps_start(execution->remote, open->id, (Callback){close_now, open});
}

/* An op overwrites its right operand; a step may put the result anywhere. */
static void
reduce(const Execution *execution, const StoredStep *step)
{
  const guint8 *left = address_of(execution, step->from, step->length);
  const guint8 *right = address_of(execution, step->right, step->length);
  guint8 *result = address_of(execution, step->to, step->length);
  guint8 *saved = NULL;

  if (result == left && execution->operands_swap) {
    left = right;
    right = result;
  } else if (result == left) {
    left = saved = g_memdup2(left, step->length);
  }
  if (result != right)
    memmove(result, right, step->length);
  op_apply_packed(execution->op, execution->type, left, result, step->length);
  if (saved != NULL)
    g_free(saved);
}

G_GNUC_NO_INLINE static void
move_data(const Execution *execution, StepId id)
{
  const Step step = schedule_step(execution->schedule, id);

  if (execution->counts != NULL)
    sparse_counts_apply(execution->counts, &step);
  else
    step_copy(&step, execution->slots[step.from.slot] + step.from.offset,
              execution->slots[step.to.slot] + step.to.offset);
}

static inline void
do_local_work(const Batch *batch, const StoredStep *step, StepId id)
{
  const Execution *execution = batch->execution;
  const WorkKind kind = step->kind == STEP_COMPUTE ? WORK_COMPUTE
                        : step->kind == STEP_COPY  ? WORK_COPY
                                                   : WORK_REDUCE;

  if (G_UNLIKELY(kind == WORK_COPY && step->shuffle != 0))
    overheads_charge_blocks(batch->endpoint, execution->schedule, id);
  transport_charge(batch->endpoint, kind, step->length);
  if (kind == WORK_REDUCE && execution->has_data)
    reduce(execution, step);
  else if (kind != WORK_COMPUTE && (execution->has_data || execution->counts != NULL))
    move_data(execution, id);
}

static gboolean
start_is_awaited(const StepGraph *graph, StepId id)
{
  for (guint32 i = graph->steps[id].successors; i < graph->steps[id + 1].successors; i++)
    if (graph->successors[i].on_start)
      return TRUE;
  return FALSE;
}

static inline void
start_step(Batch *batch, StepId id)
{
  Execution *execution = batch->execution;
  const StoredStep *step = &execution->graph->steps[id];
  const EventStream *events = batch->endpoint->events;
  Time start = 0;

  if (G_UNLIKELY(events_wanted(events, EVENT_STEP) || events_wanted(events, EVENT_STEP_BEGIN))) {
    start = transport_now(batch->endpoint);
    if (step->kind == STEP_SEND || step->kind == STEP_RECV || step->kind > STEP_JOIN)
      report_step(execution, EVENT_STEP_BEGIN, id, start, 0);
  }
  const gboolean is_awaited =
      G_UNLIKELY(execution->graph->has_start_edges) && start_is_awaited(execution->graph, id);
  const gboolean starts_later = is_awaited && step->kind == STEP_SEND && execution->defers;

  if (G_UNLIKELY(execution->graph->has_streams))
    batch->endpoint->stream = (WorkStream){step->cpu, step->nic};
  if (is_awaited && !starts_later)
    release_successors(batch, id, TRUE);
  if (step->kind == STEP_SEND) {
    OpenStep *open = open_step(execution, id, start);
    open->awaited += starts_later;
    start_send(execution, step, open);
    if (starts_later)
      transport_defer(batch->endpoint, DEFER_TO_LAST_SEND, (Callback){on_send_started, open});
  } else if (step->kind == STEP_RECV) {
    start_receive(execution, step, open_step(execution, id, start));
  } else if (G_UNLIKELY(step->kind > STEP_JOIN)) {
    start_remote(execution, open_step(execution, id, start));
  } else {
    if (step->length > 0)
      do_local_work(batch, step, id);
    if (G_UNLIKELY(execution->graph->has_streams) && step->length > 0)
      close_when_over(open_step(execution, id, start));
    else
      finish_step(batch, id, start, 0);
  }
}

/* Where sends wait for their turn, so must what would pass them: a computation, and a receive that
 * follows other work. Receives match in the order of their posting, so those after it wait too. */
static inline gboolean
defer_step(Batch *batch, StepId id)
{
  const StepGraph *graph = batch->execution->graph;
  const StoredStep *step = &graph->steps[id];
  OpenSteps *list = &batch->deferred[step->kind == STEP_RECV ? DEFER_RECEIVE : DEFER_COMPUTATION];

  if (step->kind == STEP_RECV
          ? step->waits == 0 && list->first == NULL && !start_is_awaited(graph, id)
          : step->kind != STEP_COMPUTE || step->length == 0)
    return FALSE;
  *list->end = open_step(batch->execution, id, 0);
  list->end = &(*list->end)->next_deferred;
  *list->end = NULL;
  return TRUE;
}

static void
start_deferred(gpointer data)
{
  const OpenStep *open = data;
  const StepId id = open->id;
  Batch batch;

  batch_open(&batch, open->execution);
  pool_free(data, sizeof *open);
  start_step(&batch, id);
  batch_run(&batch);
}

/* ---- From start to end ---- */

G_GNUC_NO_INLINE static void
conclude(Execution *execution)
{
  g_clear_pointer(&execution->remote, remote_steps_free);
  callback_run(execution->after);
  ENDPOINT_EMIT(endpoint_of(execution), EVENT_SCHEDULE_END, event.schedule = execution->names);
  g_clear_pointer(&execution->schedule, schedule_free);
  g_clear_pointer(&execution->slots[SLOT_SCRATCH], g_free);
  request_finish(&execution->request);
}

static void
batch_run(Batch *batch)
{
  Execution *execution = batch->execution;

  while (batch->ready.count > 0) {
    const StepId id = ready_steps_pop(&batch->ready);
    if (!execution->defers || !defer_step(batch, id))
      start_step(batch, id);
  }
  ready_steps_clear(&batch->ready);
  for (DeferKind kind = 0; execution->defers && kind < G_N_ELEMENTS(batch->deferred); kind++)
    for (OpenStep *open = batch->deferred[kind].first; open != NULL; open = open->next_deferred) {
      const StoredStep *step = &execution->graph->steps[open->id];
      batch->endpoint->stream = (WorkStream){step->cpu, step->nic};
      transport_defer(batch->endpoint, kind, (Callback){start_deferred, open});
    }
  execution->batch = NULL;
  if (execution->unfinished == 0)
    conclude(execution);
}

typedef struct {
  Execution *execution;
  const ExecutionPlan *plan;
} Start;

static void
begin(gpointer data)
{
  const Start *start = data;
  const StepGraph *graph = start->execution->graph;
  Batch batch;

  batch_open(&batch, start->execution);
  ENDPOINT_EMIT(batch.endpoint, EVENT_SCHEDULE, event.schedule = start->plan->names);
  if (!start->plan->prepared)
    overheads_charge_setup(batch.endpoint, start->execution->schedule);
  callback_run(start->plan->before);
  for (int i = 0; i < graph->root_count; i++)
    ready_steps_push(&batch.ready, graph->roots[i], FALSE);
  batch_run(&batch);
}

static void
destroy(Request *request)
{
  Execution *execution = (Execution *) request;

  op_unref(execution->op);
  datatype_unref(execution->type);
  comm_unref(execution->comm);
  pool_free(execution, execution->size);
}

static const RequestClass execution_class = {.kind = REQUEST_COLLECTIVE, .destroy = destroy};

static gboolean
allocate_scratch(const ExecutionPlan *plan, guint8 **scratch, GError **error)
{
  const gsize length = plan->has_data ? schedule_slot_length(plan->schedule, SLOT_SCRATCH) : 0;

  *scratch = g_try_malloc(length);
  if (length == 0 || *scratch != NULL)
    return TRUE;
  g_autofree char *amount = units_format_bytes(length);
  return error_input(error, "there is no memory for the %s of scratch that %s's %s needs", amount,
                     plan->names.collective, plan->names.algorithm);
}

static gboolean
counts_as_world(const Comm *comm)
{
  int first, stride;
  return !comm_is_inter(comm) && group_is_strided(comm->group, &first, &stride) && first == 0 &&
         stride == 1;
}

Request *
executor_start(const ExecutionPlan *plan, GError **error)
{
  Process *process = plan->comm->process;
  const StepGraph *graph = plan->schedule->graph;
  const gsize counters = graph->counter_count * sizeof(guint32);
  guint8 *scratch;

  if (!allocate_scratch(plan, &scratch, error)) {
    schedule_free(plan->schedule);
    return NULL;
  }
  Execution *execution = pool_alloc(sizeof *execution + counters);
  *execution = (Execution){
      .graph = graph,
      .renumbering = plan->schedule->renumbering,
      .unfinished = graph->step_count,
      .is_world = counts_as_world(plan->comm),
      .has_data = plan->has_data != FALSE,
      .operands_swap = plan->operands_swap != FALSE,
      .defers = transport_defers(process->endpoint),
      .counts = plan->counts,
      .slots = {[SLOT_SEND] = plan->has_data ? (guint8 *) plan->send : NULL,
                [SLOT_RECV] = plan->has_data ? plan->receive : NULL,
                [SLOT_SCRATCH] = scratch},
      .context = comm_collective_context(plan->comm),
      .first_tag = (gint64) comm_next_sequence(plan->comm) << STEP_TAG_BITS,
      .op = op_ref(plan->op),
      .type = datatype_ref(plan->type),
      .comm = comm_ref(plan->comm),
      .schedule = plan->schedule,
      .after = plan->after,
      .names = plan->names,
      .size = sizeof *execution + counters,
  };
  memcpy(execution->counters, graph->counters, counters);
  request_init(&execution->request, &execution_class, process);
  transport_run_steps(process->endpoint, (Callback){begin, &(Start){execution, plan}});
  return &execution->request;
}

const char *
executor_algorithm(const Request *request)
{
  g_assert(request->class == &execution_class);
  return ((const Execution *) request)->names.algorithm;
}
