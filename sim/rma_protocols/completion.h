/* Counting an operation from its call to its completion, locally and at its target. */
#pragma once

#include "sim/rma_protocols/target.h"

/* Keeps the buffers' types. It starts with one local part. */
RmaOp *rma_op_new(Target *target, RmaKind kind, TypedBuffer origin, TypedBuffer result);

/* These are Callback functions. The operation may be gone when they return. */
void rma_op_local_part_done(gpointer op);
void rma_op_remote_part_done(gpointer op);
void rma_op_both_parts_done(gpointer op);

/* For an operation with AM_NOTIFIES that is no message. Unless its route calls this, the counter is
 * raised when all else is complete. */
void rma_op_notify(RmaOp *op);

/* The request of an operation that starts now. */
Request *rma_op_request_new(Process *process);
