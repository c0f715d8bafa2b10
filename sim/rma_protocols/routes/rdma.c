/* An operation as RDMA: one put, get or atomic for each contiguous block at the target, each
 * acknowledged or answered by the target's NIC. */
#include "sim/rma_protocols/routes/routes.h"

void
rdma_each_block(const RmaOp *op, Rdma model, guint *parts, guint *more_parts)
{
  const Window *window = op->target->window;
  const gboolean is_atomic = model.kind != RDMA_PUT && model.kind != RDMA_GET;
  const gint64 atomic_size = is_atomic ? op->element->size * window->settings->rma_nic_vector : 0;
  model.target = window_world_rank(window, op->target->rank);
  model.region = window_data_region(window);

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

static void
issue(RmaOp *op)
{
  static const RdmaKind kinds[] = {
      [RMA_PUT] = RDMA_PUT,
      [RMA_GET] = RDMA_GET,
      [RMA_ACCUMULATE] = RDMA_FETCH_OP,
      [RMA_GET_ACCUMULATE] = RDMA_FETCH_OP,
      [RMA_COMPARE_AND_SWAP] = RDMA_COMPARE_SWAP,
  };
  Rdma model = {.kind = kinds[op->kind],
                .label = rma_kind_label(op->kind),
                .flags = ordering_packet_flags(op),
                .source = rma_op_source(op),
                .compare = op->compare,
                .result = rma_op_destination(op),
                .fetches = rma_kind_fetches(op->kind),
                .done = {rma_op_both_parts_done, op}};
  if (model.kind == RDMA_FETCH_OP && op->uses & USE_WRITE)
    model.apply = op_kernel(op->op, op->element);
  if (!model.fetches) {
    model.source_free = (Callback){rma_op_local_part_done, op};
    model.done = (Callback){rma_op_remote_part_done, op};
  }
  rdma_each_block(op, model, &op->local_parts, &op->remote_parts);
  rma_op_local_part_done(op);
}

const Route route_rdma = {.issue = issue};
