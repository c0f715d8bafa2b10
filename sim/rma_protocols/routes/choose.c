/* The methods of accumulating are not atomic against each other, so the choice depends only on what
 * all origins that may meet at a location agree on: the type, and under same_op the op. */
#include "sim/rma_protocols/routes/routes.h"

#define NIC_WIDEST_ELEMENT 8

static const Route *const transfers[] = {
    [RMA_TRANSFER_MESSAGE] = &route_message,
    [RMA_TRANSFER_RDMA] = &route_rdma,
};

static const Route *const accumulates[] = {
    [RMA_ACCUMULATE_SOFTWARE] = &route_message,
    [RMA_ACCUMULATE_NIC] = &route_rdma,
    [RMA_ACCUMULATE_LOCK] = &route_locked,
};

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

void
route_choose(RmaOp *op)
{
  const Window *window = op->target->window;
  /* Under same_op a read meets only other reads, so it need not be atomic. */
  if (window->hints.same_op && op->uses == USE_READ)
    op->kind = RMA_GET;

  if (op->kind == RMA_PUT || op->kind == RMA_GET) {
    const gboolean is_local = op->target->rank == window->comm->rank;
    op->route = is_local ? &route_message : transfers[window->settings->rma_transfer];
    return;
  }
  op->route = accumulates[window->settings->rma_accumulate];
  if (op->route == &route_rdma && !nic_serves(op, window->hints.same_op))
    op->route = &route_locked;
}
