/* An accumulate done by its origin: take the target's accumulate lock by compare-and-swap, get the
 * bytes, apply the op, put them back, release. One runs at a time per target, so they keep their
 * order. An exclusive lock on the window makes the accumulate lock needless. */
#include "sim/rma_protocols/atomics.h"
#include "sim/rma_protocols/routes/routes.h"

#include <string.h>

typedef struct {
  Target *target;
  GQueue waiting; /* the first is under way */
  gboolean locks;
  guint64 found; /* in the lock word */
  gint64 failures;
  guint blocks_in_flight;
  const guint8 *source;
  guint8 *destination;
} UpdateQueue;

static void begin_first(UpdateQueue *queue);

/* The steps follow from the last to the first. */

static void
finish(UpdateQueue *queue)
{
  RmaOp *op = g_queue_pop_head_link(&queue->waiting)->data;
  const ProtoAtomic release = {op->rank, WORD_ACCUMULATE, "release accumulate lock", proto_add, -1};
  if (queue->locks)
    atomic_start(op->window, &release, FALSE, NULL, (Callback){0});
  if (!g_queue_is_empty(&queue->waiting))
    begin_first(queue);
  rma_op_remote_part_done(op);
}

static void
on_block_written(gpointer data)
{
  UpdateQueue *queue = data;
  if (--queue->blocks_in_flight == 0)
    finish(queue);
}

static void
modify(UpdateQueue *queue)
{
  RmaOp *op = g_queue_peek_head(&queue->waiting);
  Window *window = queue->target->window;
  const gsize length = op->footprint.length;
  if (queue->destination != NULL)
    memcpy(queue->destination, op->scratch, length);
  if (rma_kind_fetches(op->kind))
    transport_charge(window->endpoint, WORK_COPY, length);
  const gboolean writes = accumulate_apply(op->kind, op->op, op->element, queue->source,
                                           op->compare, op->scratch, length);
  if (writes)
    transport_charge(window->endpoint, WORK_REDUCE, length);
  window_note_work(window);
  rma_op_local_part_done(op);

  if (!writes) {
    finish(queue);
    return;
  }
  const Rdma put = {.kind = RDMA_PUT,
                    .label = "accumulate put",
                    .flags = PACKET_UNORDERED,
                    .source = op->scratch,
                    .done = {on_block_written, queue}};
  rma_op_each_block(op, put, &queue->blocks_in_flight, NULL);
}

static void
on_block_read(gpointer data)
{
  UpdateQueue *queue = data;
  if (--queue->blocks_in_flight == 0)
    modify(queue);
}

static void
read_bytes(UpdateQueue *queue)
{
  RmaOp *op = g_queue_peek_head(&queue->waiting);
  queue->source = rma_op_source(op);
  queue->destination = rma_op_destination(op);
  if (queue->source != NULL || queue->destination != NULL)
    op->scratch = g_malloc0(op->footprint.length); /* for the target's bytes, packed */

  if (op->kind == RMA_ACCUMULATE && op->op->handle == MPI_REPLACE) {
    modify(queue);
    return;
  }
  const Rdma get = {.kind = RDMA_GET,
                    .label = "accumulate get",
                    .flags = PACKET_UNORDERED,
                    .result = op->scratch,
                    .done = {on_block_read, queue}};
  rma_op_each_block(op, get, &queue->blocks_in_flight, NULL);
}

static void try_lock(gpointer data);

static void
on_attempt(gpointer data)
{
  UpdateQueue *queue = data;
  if (queue->found == 0)
    read_bytes(queue);
  else
    backoff_start(queue->target->window, ++queue->failures, (Callback){try_lock, queue});
}

static void
try_lock(gpointer data)
{
  UpdateQueue *queue = data;
  const ProtoAtomic take = {queue->target->rank, WORD_ACCUMULATE, "accumulate lock",
                            proto_set_if_zero, 1};
  atomic_start(queue->target->window, &take, queue->failures > 0, &queue->found,
               (Callback){on_attempt, queue});
}

static void
begin_first(UpdateQueue *queue)
{
  const Target *target = queue->target;
  Endpoint *endpoint = target->window->endpoint;
  const OpId outer = endpoint->op;
  endpoint->op = ((RmaOp *) g_queue_peek_head(&queue->waiting))->id;
  queue->locks = target->lock == TARGET_UNLOCKED || !target->exclusive;
  queue->failures = 0;
  if (queue->locks)
    try_lock(queue);
  else
    read_bytes(queue);
  endpoint->op = outer;
}

static void
issue(RmaOp *op)
{
  UpdateQueue *queue = target_state(op->target, &route_locked, sizeof *queue);
  queue->target = op->target;
  op->remote_parts++;
  g_queue_push_tail_link(&queue->waiting, &op->place);
  if (queue->waiting.length == 1)
    begin_first(queue);
}

const RmaRoute route_locked = {.issue = issue};
