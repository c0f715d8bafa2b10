#include "sim/rma_protocols/operation.h"

#include "sim/base/pool.h"
#include "sim/rma_protocols/target.h"

#include <string.h>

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
                .target = target,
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

void
rma_op_free(RmaOp *op)
{
  g_queue_unlink(&op->target->window->targets.operations, &op->membership);
  footprint_free_stripes(&op->footprint);
  datatype_unref(op->origin.type);
  datatype_unref(op->result.type);
  g_free(op->packed_origin);
  g_free(op->packed_result);
  pool_free(op, sizeof *op);
}

/* ---- Completion ---- */

static void
complete_locally(RmaOp *op)
{
  Window *window = op->target->window;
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

static void
retire_if_over(RmaOp *op)
{
  if (op->local_parts > 0 || op->remote_parts > 0)
    return;
  Target *target = op->target;
  const Route *route = op->route;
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

/* ---- Data ---- */

const guint8 *
rma_op_source(RmaOp *op)
{
  if (op->origin.count == 0)
    return NULL;
  if (typed_is_contiguous(op->origin))
    return typed_start(op->origin);
  op->packed_origin = g_malloc(op->footprint.length);
  typed_pack(op->origin, op->packed_origin);
  transport_charge(op->target->window->endpoint, WORK_COPY, op->footprint.length);
  return op->packed_origin;
}

guint8 *
rma_op_destination(RmaOp *op)
{
  if (op->result.count == 0)
    return NULL;
  if (typed_is_contiguous(op->result))
    return typed_start(op->result);
  return op->packed_result = g_malloc0(op->footprint.length);
}

const char *
rma_kind_label(RmaKind kind)
{
  static const char *const labels[] = {
      [RMA_PUT] = "put",
      [RMA_GET] = "get",
      [RMA_ACCUMULATE] = "accumulate",
      [RMA_GET_ACCUMULATE] = "get-accumulate",
      [RMA_COMPARE_AND_SWAP] = "compare-and-swap",
  };
  return labels[kind];
}

gboolean
accumulate_apply(RmaKind kind, const Op *op, const Datatype *element, const void *operand,
                 const void *compare, void *bytes, gsize length)
{
  const gboolean has_data = operand != NULL && bytes != NULL;
  if (kind == RMA_COMPARE_AND_SWAP) {
    if (!has_data || memcmp(bytes, compare, length) != 0)
      return FALSE;
    memmove(bytes, operand, length);
    return TRUE;
  }
  if (op->handle == MPI_NO_OP)
    return FALSE;
  if (has_data)
    op_apply_packed(op, element, operand, bytes, length);
  return TRUE;
}
