#include "sim/rma_protocols/ordering.h"

#include "sim/rma_protocols/target.h"

static gboolean
uses_are_ordered(const RmaOp *op, guint earlier, guint later)
{
  guint orders = 0;
  if (earlier & USE_READ)
    orders |= (later & USE_READ ? ORDER_RAR : 0) | (later & USE_WRITE ? ORDER_WAR : 0);
  if (earlier & USE_WRITE)
    orders |= (later & USE_READ ? ORDER_RAW : 0) | (later & USE_WRITE ? ORDER_WAW : 0);
  return (orders & op->target->window->hints.ordering) != 0;
}

static gboolean
is_large(const RmaOp *op)
{
  return op->footprint.length > op->target->window->settings->rma_ordered_size;
}

static Unconfirmed
summary_of(const RmaOp *op)
{
  const Block span = op->footprint.span;
  return (Unconfirmed){op->uses, is_large(op), span.offset, span.offset + span.length};
}

static gboolean
must_follow(Unconfirmed earlier, const RmaOp *op)
{
  const Unconfirmed later = summary_of(op);
  return earlier.low < later.high && later.low < earlier.high &&
         uses_are_ordered(op, earlier.uses, later.uses);
}

gboolean
ordering_binds(const RmaOp *earlier, const RmaOp *later)
{
  return must_follow(summary_of(earlier), later);
}

gboolean
ordering_must_wait(const Unconfirmed *unconfirmed, const RmaOp *op)
{
  return (unconfirmed->any_large || is_large(op)) && must_follow(*unconfirmed, op);
}

void
ordering_note_issued(Unconfirmed *unconfirmed, const RmaOp *op)
{
  if (op->uses == 0)
    return;
  const Unconfirmed added = summary_of(op);
  if (unconfirmed->uses == 0) {
    *unconfirmed = added;
    return;
  }
  unconfirmed->uses |= added.uses;
  unconfirmed->any_large |= added.any_large;
  unconfirmed->low = MIN(unconfirmed->low, added.low);
  unconfirmed->high = MAX(unconfirmed->high, added.high);
}

guint
ordering_packet_flags(const RmaOp *op)
{
  const guint any = USE_READ | USE_WRITE;
  const gboolean ordered =
      uses_are_ordered(op, op->uses, any) || uses_are_ordered(op, any, op->uses);
  return ordered && !is_large(op) ? 0 : PACKET_UNORDERED;
}
