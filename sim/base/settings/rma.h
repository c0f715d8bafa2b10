/* The values of the choices in rma.def, in the order in which their rows name them. */
#pragma once

enum {
  RMA_TRANSFER_MESSAGE,
  RMA_TRANSFER_RDMA
};
enum {
  RMA_FENCE_COUNTS,
  RMA_FENCE_BARRIER
};
enum {
  RMA_LOCK_PIGGYBACK,
  RMA_LOCK_REQUEST,
  RMA_LOCK_ATOMIC,
  RMA_LOCK_MCS
};
enum {
  RMA_ACCUMULATE_SOFTWARE,
  RMA_ACCUMULATE_NIC,
  RMA_ACCUMULATE_LOCK
};
enum {
  RMA_MODEL_UNIFIED,
  RMA_MODEL_SEPARATE
};
