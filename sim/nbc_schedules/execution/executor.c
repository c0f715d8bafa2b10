#include "sim/nbc_schedules/execution/executor.h"

#include "sim/base/error.h"
#include "sim/base/pool.h"
#include "sim/runtime/matcher.h"
#include "sim/runtime/op.h"
#include "sim/runtime/p2p.h"

/* A message's tag is its collective's sequence number, followed by this many bits of the step's. */
#define STEP_TAG_BITS 31
/* Under LogGOPS a step's start and end are known at one moment. This bit of a StepId puts what
 * waited for the start ahead of what waited for the end. */
#define READY_EARLY G_MININT

typedef struct {
  Request request;
  Comm *comm;
  Schedule *schedule;
  guint8 *slots[SLOT_COUNT];
  SparseCounts *counts;
  gint64 first_tag;
  int unfinished;
  int ready_count;
  int *waits;    /* by step: how many others it still waits for */
  StepId *ready; /* a min-heap */
  guint advancing : 1;
  guint prepared : 1;
  guint has_data : 1;
  guint operands_swap : 1;
  Op *op;
  Datatype *type;
  Callback before, after;
  ScheduleEvent names;
} Execution;

typedef struct {
  const Successor *items;
  int count;
} Successors;

/* A send or a receive under way. By its end the schedule has left the processor's cache, so it
 * keeps what it will need of it. */
typedef struct {
  union {
    Send send;
    Receive receive;
  };
  Execution *execution;
  Successors successors;
  const guint8 *sent_next; /* of a receive: what its end is likely to let go */
  Time start;
  gsize bytes;
  StepId id;
  int awaited; /* of a send that takes turns: how many of its start and its end are to come */
} Transfer;

static Endpoint *
endpoint_of(const Execution *execution)
{
  return execution->request.process->endpoint;
}

/* ---- Which steps are ready ---- */

static void
push_ready(Execution *execution, StepId id)
{
  StepId *heap = execution->ready;
  int place = execution->ready_count++;

  for (; place > 0 && heap[(place - 1) / 2] > id; place = (place - 1) / 2)
    heap[place] = heap[(place - 1) / 2];
  heap[place] = id;
}

static StepId
pop_ready(Execution *execution)
{
  StepId *heap = execution->ready;
  const int count = --execution->ready_count;
  const StepId first = heap[0], last = heap[count];
  int place = 0;

  for (int child = 1; child < count; child = 2 * place + 1) {
    child += child + 1 < count && heap[child + 1] < heap[child];
    if (heap[child] > last)
      break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = last;
  return first & ~READY_EARLY;
}

static void
release_successors(Execution *execution, Successors successors, gboolean on_start)
{
  const StepId early =
      on_start && successors.count > 0 && endpoint_of(execution)->handshake_free ? READY_EARLY : 0;

  for (const Successor *next = successors.items; next < successors.items + successors.count; next++)
    if (next->on_start == on_start && --execution->waits[next->step] == 0)
      push_ready(execution, (StepId) next->step | early);
}

/* ---- The steps ---- */

static int
world_rank_of(const Comm *comm, int peer)
{
  return peer < comm->size ? group_world_rank(comm->group, peer)
                           : comm_peer_world_rank(comm, peer - comm->size);
}

static guint8 *
address_of(const Execution *execution, Buf buffer)
{
  guint8 *slot = execution->slots[buffer.slot];
  return slot != NULL ? slot + buffer.offset : NULL;
}

static void
report_step(const Execution *execution, EventKind kind, StepId id, Time start, gsize offered)
{
  const Step step = schedule_step(execution->schedule, id);
  const gboolean has_peer = (step.kind == STEP_SEND || step.kind == STEP_RECV) && step.peer >= 0;
  const int peer = has_peer ? world_rank_of(execution->comm, step.peer) : -1;

  if (step.kind != STEP_JOIN)
    ENDPOINT_EMIT(endpoint_of(execution), kind, event.start = MIN(start, event.time),
                  event.step =
                      (StepEvent){step_kind_name(step.kind), id, peer, MAX(step.bytes, offered)});
}

/* A receive gives the length of its message, which is reported if it was too long. */
static void
finish_step(Execution *execution, StepId id, Successors successors, Time start, gsize offered)
{
  if (G_UNLIKELY(events_wanted(endpoint_of(execution)->events, EVENT_STEP)))
    report_step(execution, EVENT_STEP, id, start, offered);
  execution->unfinished--;
  release_successors(execution, successors, FALSE);
}

/* Of several steps, the first is the likeliest to need its memory next. */
static void
expect(const Transfer *transfer, void (*prefetch_it)(gconstpointer data, int depth))
{
  Endpoint *endpoint = endpoint_of(transfer->execution);

  if (endpoint->awaited.run == NULL)
    endpoint->awaited = (Prefetcher){prefetch_it, transfer};
}

static void
stop_expecting(const Transfer *transfer)
{
  Endpoint *endpoint = endpoint_of(transfer->execution);

  if (endpoint->awaited.data == transfer)
    endpoint->awaited = (Prefetcher){0};
}

static void advance(Execution *execution);

static void
finish_transfer(Transfer *transfer)
{
  Execution *execution = transfer->execution;

  __builtin_prefetch(transfer->successors.items);
  __builtin_prefetch(execution->waits + transfer->id);
  __builtin_prefetch(execution->ready);
  schedule_prefetch(execution->schedule, transfer->id);
  endpoint_of(execution)->op = execution->request.op;
  finish_step(execution, transfer->id, transfer->successors, transfer->start, transfer->bytes);
  pool_free(transfer, sizeof *transfer);
  /* A transfer that ends within the call that starts it leaves the rest to the loop under way. */
  if (!execution->advancing)
    advance(execution);
}

static void
on_sent(Send *send)
{
  if (send->abridged != 0)
    g_free((void *) send->data);
  finish_transfer((Transfer *) send);
}

static void
take_counts(const Transfer *transfer)
{
  const Execution *execution = transfer->execution;
  g_autofree void *abridged = transfer->receive.data;

  sparse_counts_write(execution->counts, schedule_step(execution->schedule, transfer->id).to,
                      abridged);
}

static void
on_received(Receive *receive)
{
  Transfer *transfer = (Transfer *) receive;

  stop_expecting(transfer);
  if (transfer->execution->counts != NULL)
    take_counts(transfer);
  if (receive->length > transfer->bytes)
    transfer->execution->request.status.error = MPI_ERR_TRUNCATE;
  transfer->bytes = receive->length;
  finish_transfer(transfer);
}

static Transfer *
transfer_new(Execution *execution, StepId id, const Step *step, Successors successors, Time start)
{
  Transfer *transfer = pool_alloc(sizeof *transfer);

  transfer->execution = execution;
  transfer->successors = successors;
  transfer->start = start;
  transfer->bytes = step->bytes;
  transfer->id = id;
  return transfer;
}

/* The source is a rank of the world, since both groups of an intercommunicator count from 0. */
static Envelope
envelope_of(const Execution *execution, const Step *step, int source)
{
  return (Envelope){.context = comm_collective_context(execution->comm),
                    .tag = step->tag == STEP_ANY ? P2P_ANY : execution->first_tag + step->tag,
                    .source = source};
}

static void
start_send(Execution *execution, const Step *step, Transfer *transfer, void (*done)(Send *))
{
  Process *process = execution->request.process;

  transfer->send = (Send){.envelope = envelope_of(execution, step, process->rank),
                          .target = world_rank_of(execution->comm, step->peer),
                          .data = address_of(execution, step->from),
                          .length = step->bytes,
                          .done = done};
  if (execution->counts != NULL)
    transfer->send.data =
        sparse_counts_read(execution->counts, step->from, &transfer->send.abridged);
  p2p_send(process, &transfer->send);
}

/* What the end of a step and the steps after it will read. */
static void
prefetch_step(gconstpointer data, int depth)
{
  const Transfer *transfer = data;

  if (depth == 0) {
    prefetch(transfer, sizeof *transfer);
    return;
  }
  const Execution *execution = transfer->execution;
  if (depth == 1) {
    prefetch(execution, sizeof *execution);
    prefetch(transfer->successors.items, sizeof(Successor));
  } else if (depth == 2) {
    prefetch(execution->schedule, 2 * CACHE_LINE);
    prefetch(execution->comm, CACHE_LINE);
    prefetch(execution->waits + transfer->id, 4 * sizeof(int));
    prefetch(execution->ready, sizeof(StepId));
  } else {
    schedule_prefetch(execution->schedule, transfer->id);
  }
}

static void
prefetch_receive(gconstpointer data, int depth)
{
  const Transfer *transfer = data;

  prefetch_step(transfer, depth);
  if (depth == 1) {
    prefetch(transfer->receive.data, MIN(transfer->bytes, 4 * CACHE_LINE));
    prefetch(transfer->sent_next, MIN(transfer->bytes, 4 * CACHE_LINE));
  } else if (depth > 1) {
    matcher_prefetch(transfer->execution->request.process->matcher, &transfer->receive, depth - 2);
  }
}

static const guint8 *
payload_after(const Execution *execution, Successors successors)
{
  if (!execution->has_data || successors.count == 0)
    return NULL;
  return address_of(execution,
                    schedule_sent_from(execution->schedule, (StepId) successors.items->step));
}

static void
start_receive(Execution *execution, const Step *step, Transfer *transfer)
{
  const int source = step->peer == STEP_ANY ? P2P_ANY : world_rank_of(execution->comm, step->peer);

  transfer->receive = (Receive){.link.envelope = envelope_of(execution, step, source),
                                .data = address_of(execution, step->to),
                                .length = step->bytes,
                                .done = on_received};
  transfer->sent_next = payload_after(execution, transfer->successors);
  expect(transfer, prefetch_receive);
  p2p_receive(execution->request.process, &transfer->receive);
}

/* An op overwrites its right operand; a step may put the result anywhere. */
static void
reduce(const Execution *execution, const Step *step)
{
  const guint8 *left = address_of(execution, step->from);
  const guint8 *right = address_of(execution, step->right);
  guint8 *result = address_of(execution, step->to);
  g_autofree guint8 *saved = NULL;

  if (result == left && execution->operands_swap) {
    left = right;
    right = result;
  } else if (result == left) {
    left = saved = g_memdup2(left, step->bytes);
  }
  if (result != right)
    memmove(result, right, step->bytes);
  op_apply_packed(execution->op, execution->type, left, result, step->bytes);
}

static void
do_local_work(const Execution *execution, const Step *step)
{
  Endpoint *endpoint = endpoint_of(execution);

  if (step->kind == STEP_COMPUTE) {
    transport_charge(endpoint, WORK_COMPUTE, step->duration);
    return;
  }
  if (step->kind == STEP_JOIN || step->bytes == 0)
    return;
  transport_charge(endpoint, step->kind == STEP_COPY ? WORK_COPY : WORK_REDUCE, step->bytes);
  if (execution->counts != NULL)
    sparse_counts_apply(execution->counts, step);
  else if (execution->has_data && step->kind == STEP_COPY)
    step_copy(step, address_of(execution, step->from), address_of(execution, step->to));
  else if (execution->has_data)
    reduce(execution, step);
}

static void
start_step(Execution *execution, StepId id)
{
  Endpoint *endpoint = endpoint_of(execution);
  const Step step = schedule_step(execution->schedule, id);
  const Time start = events_wanted(endpoint->events, EVENT_STEP) ? transport_now(endpoint) : 0;
  Successors successors;

  if (G_UNLIKELY(events_wanted(endpoint->events, EVENT_STEP_BEGIN)) &&
      (step.kind == STEP_SEND || step.kind == STEP_RECV))
    report_step(execution, EVENT_STEP_BEGIN, id, start, 0);
  successors.items = schedule_successors(execution->schedule, id, &successors.count);
  release_successors(execution, successors, TRUE);
  if (step.kind == STEP_SEND) {
    start_send(execution, &step, transfer_new(execution, id, &step, successors, start), on_sent);
  } else if (step.kind == STEP_RECV) {
    start_receive(execution, &step, transfer_new(execution, id, &step, successors, start));
  } else {
    do_local_work(execution, &step);
    finish_step(execution, id, successors, start, 0);
  }
}

/* ---- Under LogGOPS, where steps take turns ---- */

static void
start_in_turn(gpointer data)
{
  Transfer *turn = data;

  stop_expecting(turn);
  turn->execution->advancing = TRUE;
  start_step(turn->execution, turn->id);
  advance(turn->execution);
  pool_free(turn, sizeof *turn);
}

/* An eager send ends before the transport says that it has started. */
static void
on_sent_in_turn(Send *send)
{
  Transfer *transfer = (Transfer *) send;

  if (--transfer->awaited == 0)
    on_sent(send);
}

static void
on_send_started(gpointer data)
{
  Transfer *transfer = data;

  release_successors(transfer->execution, transfer->successors, TRUE);
  if (--transfer->awaited == 0)
    on_sent(&transfer->send);
  else
    advance(transfer->execution);
}

static gboolean
start_is_awaited(Successors successors)
{
  for (int i = 0; i < successors.count; i++)
    if (successors.items[i].on_start)
      return TRUE;
  return FALSE;
}

static void
queue_turns(Endpoint *endpoint, TurnKind kind, GQueue *turns)
{
  for (Transfer *turn; (turn = g_queue_pop_head(turns)) != NULL;) {
    expect(turn, prefetch_step);
    transport_in_turn(endpoint, kind, (Callback){start_in_turn, turn});
  }
}

/* As in LogGOPSim, the steps that become ready together go in the order of sends, receives and
 * computations, a receive is posted when the work that it required is over, and a send has not
 * started until it has the CPU and the NIC. */
static void
start_ready_in_turn(Execution *execution)
{
  Endpoint *endpoint = endpoint_of(execution);
  GQueue receives = G_QUEUE_INIT, computations = G_QUEUE_INIT;

  while (execution->ready_count > 0) {
    const StepId id = pop_ready(execution);
    const Step step = schedule_step(execution->schedule, id);
    Successors next;

    next.items = schedule_successors(execution->schedule, id, &next.count);
    if (step.kind == STEP_COMPUTE && step.duration > 0) {
      g_queue_push_tail(&computations, transfer_new(execution, id, &step, next, 0));
    } else if (step.kind == STEP_RECV &&
               (!g_queue_is_empty(&receives) || /* they match in the order of their posting */
                schedule_wait_count(execution->schedule, id) > 0 || start_is_awaited(next))) {
      g_queue_push_tail(&receives, transfer_new(execution, id, &step, next, 0));
    } else if (step.kind == STEP_SEND && start_is_awaited(next)) {
      Transfer *transfer = transfer_new(execution, id, &step, next, transport_now(endpoint));
      transfer->awaited = 2;
      report_step(execution, EVENT_STEP_BEGIN, id, transfer->start, 0);
      start_send(execution, &step, transfer, on_sent_in_turn);
      transport_in_turn(endpoint, TURN_WITH_LAST_SEND, (Callback){on_send_started, transfer});
    } else {
      start_step(execution, id);
    }
  }
  queue_turns(endpoint, TURN_AFTER_THIS_WORK, &receives);
  queue_turns(endpoint, TURN_AFTER_OLDER_WORK, &computations);
}

/* ---- From start to end ---- */

static void
conclude(Execution *execution)
{
  callback_run(execution->after);
  ENDPOINT_EMIT(endpoint_of(execution), EVENT_SCHEDULE_END, event.schedule = execution->names);
  g_clear_pointer(&execution->schedule, schedule_free);
  g_clear_pointer(&execution->slots[SLOT_SCRATCH], g_free);
  g_clear_pointer(&execution->waits, g_free);
  request_finish(&execution->request);
}

static void
advance(Execution *execution)
{
  execution->advancing = TRUE;
  if (G_UNLIKELY(endpoint_of(execution)->handshake_free))
    start_ready_in_turn(execution);
  while (execution->ready_count > 0)
    start_step(execution, pop_ready(execution));
  execution->advancing = FALSE;
  if (execution->unfinished == 0)
    conclude(execution);
}

static void
begin(gpointer data)
{
  Execution *execution = data;
  const int steps = schedule_step_count(execution->schedule);

  ENDPOINT_EMIT(endpoint_of(execution), EVENT_SCHEDULE, event.schedule = execution->names);
  if (!execution->prepared)
    transport_charge(endpoint_of(execution), WORK_SEND,
                     endpoint_of(execution)->settings->host_collective);
  callback_run(execution->before);
  execution->unfinished = steps;
  execution->waits = g_new(int, 2 * (gsize) steps + 1);
  execution->ready = execution->waits + steps;
  for (StepId id = 0; id < steps; id++) {
    execution->waits[id] = schedule_wait_count(execution->schedule, id);
    if (execution->waits[id] == 0)
      push_ready(execution, id);
  }
  advance(execution);
}

static void
destroy(Request *request)
{
  Execution *execution = (Execution *) request;

  op_unref(execution->op);
  datatype_unref(execution->type);
  comm_unref(execution->comm);
  g_free(execution);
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

Request *
executor_start(const ExecutionPlan *plan, GError **error)
{
  Process *process = plan->comm->process;
  guint8 *scratch;

  if (!allocate_scratch(plan, &scratch, error)) {
    schedule_free(plan->schedule);
    return NULL;
  }
  Execution *execution = g_new(Execution, 1);
  *execution = (Execution){
      .comm = comm_ref(plan->comm),
      .schedule = plan->schedule,
      .slots = {[SLOT_SEND] = plan->has_data ? (guint8 *) plan->send : NULL,
                [SLOT_RECV] = plan->has_data ? plan->receive : NULL,
                [SLOT_SCRATCH] = scratch},
      .counts = plan->counts,
      .first_tag = (gint64) comm_next_sequence(plan->comm) << STEP_TAG_BITS,
      .prepared = plan->prepared != FALSE,
      .has_data = plan->has_data != FALSE,
      .operands_swap = plan->operands_swap != FALSE,
      .op = op_ref(plan->op),
      .type = datatype_ref(plan->type),
      .before = plan->before,
      .after = plan->after,
      .names = plan->names,
  };
  request_init(&execution->request, &execution_class, process);
  transport_run_steps(process->endpoint, (Callback){begin, execution});
  return &execution->request;
}

const char *
executor_algorithm(const Request *request)
{
  g_assert(request->class == &execution_class);
  return ((const Execution *) request)->names.algorithm;
}
