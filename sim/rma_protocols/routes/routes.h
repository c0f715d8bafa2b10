/* The ways in which an operation can reach its target's memory. */
#pragma once

#include "sim/rma_protocols/target.h"

struct Route {
  /* The operation may go now. It may be over, and gone, when this returns. */
  void (*issue)(RmaOp *op);
};

extern const Route route_message; /* the target's CPU applies it */
extern const Route route_rdma;    /* the target's NIC does */
extern const Route route_locked;  /* the origin gets, computes and puts, under a lock */

/* Sets the route by rma.transfer, rma.accumulate and the window's hints. These may also turn an
 * accumulate into a plain get. */
void route_choose(RmaOp *op);

void message_serve(Window *window, const WireMessage *message);
void message_on_reply(Window *window, const WireMessage *message);

/* Starts one RDMA operation like `model` for each block of the footprint, moving `source` and
 * `result` along. Before each, adds one to `parts` and, unless it is NULL, to `more_parts`. */
void rdma_each_block(const RmaOp *op, Rdma model, guint *parts, guint *more_parts);

/* Accepts NULL. */
void update_queue_free(struct UpdateQueue *queue);
