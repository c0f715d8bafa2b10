/* accumulate_ordering: which operations to one target must keep their order, and how.
 *
 * The network keeps the order of accumulates up to rma.ordered_size. Where a larger one is
 * involved, the later one waits until the earlier is confirmed. */
#pragma once

#include "sim/rma_protocols/operation.h"

/* A summary of the accumulates that a target has not confirmed. Zeroed, there are none. */
typedef struct {
  guint uses;
  gboolean any_large;
  gint64 low, high;
} Unconfirmed;

/* Whether MPI orders these two, issued in this order. */
gboolean ordering_binds(const RmaOp *earlier, const RmaOp *later);
gboolean ordering_must_wait(const Unconfirmed *unconfirmed, const RmaOp *op);
void ordering_note_issued(Unconfirmed *unconfirmed, const RmaOp *op);
/* PACKET_UNORDERED, or 0 if the network has to keep the operation in order. */
guint ordering_packet_flags(const RmaOp *op);
