/* An operation as RDMA: one put, get or atomic for each contiguous block at the target, each
 * acknowledged or answered by the target's NIC. */
#include "sim/rma_protocols/routes/routes.h"

#define NIC_WIDEST_ELEMENT 8

static gboolean
allows(const Datatype *element, MPI_Op op)
{
  return op_kernel(op_predefined(op), element) != NULL;
}

static gboolean
is_one_word(const Datatype *element)
{
  return element->dense && element->size <= NIC_WIDEST_ELEMENT;
}

/* The NIC lacks MPI_MAXLOC, MPI_MINLOC and the complex product. */
static gboolean
nic_performs(const Datatype *element, MPI_Op op)
{
  if (op == MPI_MAXLOC || op == MPI_MINLOC)
    return !allows(element, op);
  return op != MPI_PROD || !allows(element, MPI_PROD) || allows(element, MPI_MAX);
}

/* Under same_op_no_op a reader cannot know the writers' op, so the NIC must have them all. */
static gboolean
nic_serves(const RmaOp *op, gboolean same_op)
{
  if (!is_one_word(op->element))
    return FALSE;
  if (same_op && op->op != NULL)
    return nic_performs(op->element, op->op->handle);
  return nic_performs(op->element, MPI_MAXLOC) && nic_performs(op->element, MPI_PROD);
}

static const RmaRoute *
route_for(const RmaOp *op)
{
  const gboolean is_transfer = op->kind == RMA_PUT || op->kind == RMA_GET;
  return is_transfer || nic_serves(op, op->window->hints.same_op) ? &route_rdma : &route_locked;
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
  /* The notification may follow at once only if the network keeps it behind the data. */
  const gboolean notifies_now =
      op->flags & AM_NOTIFIES && op->footprint.length <= op->window->settings->rma_ordered_size;
  Rdma model = {.kind = kinds[op->kind],
                .label = rma_kind_label(op->kind),
                .flags = notifies_now ? 0 : ordering_packet_flags(op),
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
  rma_op_each_block(op, model, &op->local_parts, &op->remote_parts);
  if (notifies_now)
    rma_op_notify(op);
  rma_op_local_part_done(op);
}

const RmaRoute route_rdma = {ROUTE_WRITES_PASS_READS, issue, route_for};
