#include "sim/rma_protocols/ordering.h"

static gboolean
uses_are_ordered(const RmaOp *op, guint earlier, guint later)
{
  guint orders = 0;
  if (earlier & USE_READ)
    orders |= (later & USE_READ ? ORDER_RAR : 0) | (later & USE_WRITE ? ORDER_WAR : 0);
  if (earlier & USE_WRITE)
    orders |= (later & USE_READ ? ORDER_RAW : 0) | (later & USE_WRITE ? ORDER_WAW : 0);
  return (orders & op->window->hints.ordering) != 0;
}

static gboolean
is_large(const RmaOp *op)
{
  return op->footprint.length > op->window->settings->rma_ordered_size;
}

static Reach
reach_of(const RmaOp *op)
{
  const Block span = op->footprint.span;
  return (Reach){op->uses, span.offset, span.offset + span.length};
}

static void
widen(Reach *reach, const RmaOp *op)
{
  const Reach added = reach_of(op);
  *reach = reach->uses == 0 ? added
                            : (Reach){reach->uses | added.uses, MIN(reach->low, added.low),
                                      MAX(reach->high, added.high)};
}

/* Whether MPI puts these uses of the operation after what came earlier. */
static gboolean
must_follow(Reach earlier, const RmaOp *op, guint uses)
{
  const Reach later = reach_of(op);
  return earlier.low < later.high && later.low < earlier.high &&
         uses_are_ordered(op, earlier.uses, uses);
}

gboolean
ordering_binds(const RmaOp *earlier, const RmaOp *later)
{
  return must_follow(reach_of(earlier), later, later->uses);
}

/* Only under same_op does the route depend on the op, and so differ at one location. */
static gboolean
changes_route(const Unconfirmed *unconfirmed, const RmaOp *op)
{
  return op->window->hints.same_op && op->route != unconfirmed->route;
}

gboolean
ordering_must_wait(const Unconfirmed *unconfirmed, const RmaOp *op)
{
  const gboolean may_pass_any = is_large(op) || changes_route(unconfirmed, op);
  return must_follow(may_pass_any ? unconfirmed->all : unconfirmed->large, op, op->uses) ||
         must_follow(unconfirmed->nic_reads, op, op->uses & USE_WRITE);
}

void
ordering_note_issued(Unconfirmed *unconfirmed, const RmaOp *op)
{
  if (op->uses == 0)
    return;
  unconfirmed->route =
      unconfirmed->all.uses == 0 || unconfirmed->route == op->route ? op->route : NULL;
  widen(&unconfirmed->all, op);
  if (is_large(op))
    widen(&unconfirmed->large, op);
  if (op->route->capabilities & ROUTE_WRITES_PASS_READS && op->uses == USE_READ)
    widen(&unconfirmed->nic_reads, op);
}

guint
ordering_packet_flags(const RmaOp *op)
{
  const guint any = USE_READ | USE_WRITE;
  const gboolean ordered =
      uses_are_ordered(op, op->uses, any) || uses_are_ordered(op, any, op->uses);
  return ordered && !is_large(op) ? 0 : PACKET_UNORDERED;
}
