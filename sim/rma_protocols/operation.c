#include "sim/rma_protocols/operation.h"

#include "sim/base/pool.h"

#include <string.h>

void
rma_op_free(RmaOp *op)
{
  g_queue_unlink(&op->window->targets.operations, &op->membership);
  footprint_free_stripes(&op->footprint);
  datatype_unref(op->origin.type);
  datatype_unref(op->result.type);
  g_free(op->packed_origin);
  g_free(op->packed_result);
  g_free(op->scratch);
  pool_free(op, sizeof *op);
}

const guint8 *
rma_op_source(RmaOp *op)
{
  if (op->origin.count == 0)
    return NULL;
  if (typed_is_contiguous(op->origin))
    return typed_start(op->origin);
  op->packed_origin = g_malloc(op->footprint.length);
  typed_pack(op->origin, op->packed_origin);
  transport_charge(op->window->endpoint, WORK_COPY, op->footprint.length);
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

void
rma_op_each_block(const RmaOp *op, Rdma model, guint *parts, guint *more_parts)
{
  const Window *window = op->window;
  const gboolean is_atomic = model.kind != RDMA_PUT && model.kind != RDMA_GET;
  const gint64 atomic_size = is_atomic ? op->element->size * window->settings->rma_nic_vector : 0;
  model.target = window_world_rank(window, op->rank);
  model.region = window_region_id(window, REGION_DATA);

  for (BlockCursor at = {0}; footprint_next(&op->footprint, &at);) {
    Rdma rdma = model;
    rdma.offset = at.block.offset;
    rdma.length = at.block.length;
    rdma.source = model.source != NULL ? typed_address(model.source, (gint64) at.position) : NULL;
    rdma.result = model.result != NULL ? typed_address(model.result, (gint64) at.position) : NULL;
    rdma.elements = is_atomic ? (at.block.length + atomic_size - 1) / atomic_size : 0;
    ++*parts;
    if (more_parts != NULL)
      ++*more_parts;
    transport_rdma(window->endpoint, &rdma);
  }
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
