/* The one-sided protocols by name: a row here gives a setting its choice, and registers the
 * protocol with sim/rma_protocols. */
#pragma once

#define RMA_LOCKS(ROW)                                                                             \
  ROW("piggyback", lock_piggyback)                                                                 \
  ROW("request", lock_request)                                                                     \
  ROW("atomic", lock_atomic)                                                                       \
  ROW("mcs", lock_mcs)

#define RMA_FENCES(ROW)                                                                            \
  ROW("counts", fence_counts)                                                                      \
  ROW("barrier", fence_barrier)

#define RMA_TRANSFERS(ROW)                                                                         \
  ROW("message", route_message)                                                                    \
  ROW("rdma", route_rdma)

#define RMA_ACCUMULATES(ROW)                                                                       \
  ROW("software", route_message)                                                                   \
  ROW("nic", route_rdma)                                                                           \
  ROW("lock", route_locked)

#define RMA_CHOICE(name, protocol) "|" name
#define RMA_CHOICES(ROWS) (&ROWS(RMA_CHOICE)[1])

enum {
  RMA_MODEL_UNIFIED,
  RMA_MODEL_SEPARATE
};
