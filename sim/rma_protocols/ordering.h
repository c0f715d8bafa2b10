/* accumulate_ordering: which operations to one target must keep their order, and how.
 *
 * The network keeps the order of accumulates up to rma.ordered_size, except that a NIC, as on
 * InfiniBand, lets a write pass a read. Where an order is asked for that it does not keep, the
 * later operation waits until the earlier is confirmed. */
#pragma once

#include "sim/rma_protocols/operation.h"

/* How some accumulates use a window, and the range that covers them. Zeroed, there are none. */
typedef struct {
  guint uses;
  gint64 low, high;
} Reach;

/* The accumulates that a target has not confirmed. */
typedef struct {
  Reach all, large, nic_reads;
  const RmaRoute *route; /* of them all; NULL if they differ */
} Unconfirmed;

/* Whether MPI orders these two, issued in this order. */
gboolean ordering_binds(const RmaOp *earlier, const RmaOp *later);
gboolean ordering_must_wait(const Unconfirmed *unconfirmed, const RmaOp *op);
void ordering_note_issued(Unconfirmed *unconfirmed, const RmaOp *op);
/* PACKET_UNORDERED, or 0 if the network has to keep the operation in order. */
guint ordering_packet_flags(const RmaOp *op);
