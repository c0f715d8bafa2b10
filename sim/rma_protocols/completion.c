#include "sim/rma_protocols/completion.h"

#include "sim/base/pool.h"
#include "sim/rma_protocols/counters.h"

static void
request_destroy(Request *request)
{
  g_free(request);
}

Request *
rma_op_request_new(Process *process)
{
  static const RequestClass class = {.kind = REQUEST_RMA, .destroy = request_destroy};
  Request *request = g_new(Request, 1);
  request_init(request, &class, process);
  return request;
}

RmaOp *
rma_op_new(Target *target, RmaKind kind, TypedBuffer origin, TypedBuffer result)
{
  Window *window = target->window;
  RmaOp *op = pool_alloc(sizeof *op);
  *op = (RmaOp){.place = {.data = op},
                .membership = {.data = op},
                .window = window,
                .target = target,
                .rank = target->rank,
                .id = window->endpoint->op,
                .kind = kind,
                .origin = origin,
                .result = result,
                .local_parts = 1};
  datatype_ref(origin.type);
  datatype_ref(result.type);
  g_queue_push_tail_link(&window->targets.operations, &op->membership);
  window->targets.locally_incomplete++;
  target->locally_incomplete++;
  return op;
}

static void
complete_locally(RmaOp *op)
{
  Window *window = op->window;
  if (op->packed_result != NULL) {
    typed_unpack(op->packed_result, op->footprint.length, op->result);
    transport_charge(window->endpoint, WORK_COPY, op->footprint.length);
    window_note_work(window);
  }
  window->targets.locally_incomplete--;
  op->target->locally_incomplete--;
  if (op->request != NULL)
    request_finish(g_steal_pointer(&op->request));
}

void
rma_op_notify(RmaOp *op)
{
  Endpoint *endpoint = op->window->endpoint;
  const OpId outer = endpoint->op;
  op->flags &= ~AM_NOTIFIES;
  op->remote_parts++;
  endpoint->op = op->id;
  counter_raise_at(op->window, op->rank, op->counter, (Callback){rma_op_remote_part_done, op});
  endpoint->op = outer;
}

static void
retire_if_over(RmaOp *op)
{
  if (op->local_parts > 0 || op->remote_parts > 0)
    return;
  if (op->flags & AM_NOTIFIES && !route_is_by_message(op->route)) {
    rma_op_notify(op);
    return;
  }
  Target *target = op->target;
  const RmaRoute *route = op->route;
  rma_op_free(op);
  target_note_retired(target, route);
}

void
rma_op_local_part_done(gpointer data)
{
  RmaOp *op = data;
  if (--op->local_parts == 0)
    complete_locally(op);
  retire_if_over(op);
}

void
rma_op_remote_part_done(gpointer data)
{
  RmaOp *op = data;
  op->remote_parts--;
  retire_if_over(op);
}

void
rma_op_both_parts_done(gpointer data)
{
  RmaOp *op = data;
  op->remote_parts--;
  rma_op_local_part_done(op);
}
