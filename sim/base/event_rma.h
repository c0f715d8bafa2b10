/* What the event stream says of one-sided communication. These follow MPI's semantics and are the
 * same under every protocol, but for LockEvent and the number and moments of AppliedEvents.
 *
 * Targets are ranks of MPI_COMM_WORLD. A call with MPI_PROC_NULL as its target has no events.
 * Creating a window, setting its info or counters and freeing it are each an EVENT_COLLECTIVE and
 * an EVENT_COMPLETION: the first on the program's communicator, the others on the window's own. */
#pragma once

#include "sim/base/event_mpi.h"

/* The same at all ranks of a window, and never used again. */
typedef guint64 WindowId;

typedef enum {
  WINDOW_CREATED, /* this rank's part exists; before any other rank can reach it */
  WINDOW_INFO_SET,
  WINDOW_ATTACHED,
  WINDOW_DETACHED,
  WINDOW_NAMED,
  WINDOW_FREED, /* MPI_Win_free is about to return */
} WindowChange;

typedef enum {
  ORDER_RAR = 1 << 0,
  ORDER_RAW = 1 << 1,
  ORDER_WAR = 1 << 2,
  ORDER_WAW = 1 << 3,
} AccumulateOrder;

/* The promises in a window's info. */
typedef struct {
  gboolean no_locks;
  gboolean same_op; /* accumulate_ops=same_op, not same_op_no_op */
  gboolean same_size;
  gboolean same_disp_unit;
  guint ordering; /* AccumulateOrder bits */
} WindowHints;

typedef struct {
  WindowId id;
  WindowChange change;
  Group *group;
  int flavor;
  gboolean separate;
  void *base; /* as the program sees it; of the piece, when one is attached or detached */
  gsize size;
  int unit;
  WindowHints hints;
  const char *name;
} WindowEvent;

typedef enum {
  RMA_PUT,
  RMA_GET,
  RMA_ACCUMULATE,
  RMA_GET_ACCUMULATE, /* MPI_Fetch_and_op too */
  RMA_COMPARE_AND_SWAP,
} RmaKind;

typedef struct {
  WindowId window;
  RmaKind kind;
  int target;
  gint64 offset; /* bytes from the target's base; an address in a dynamic window */
  gint64 target_count;
  Datatype *target_type;
  gsize length; /* the packed bytes that move; a put may fill only the start of the target buffer */
  TypedBuffer origin, result, compare; /* a count of 0 where unused; a get has only a result */
  Op *op;                              /* NULL for a put, a get and a compare-and-swap */
  gboolean has_request;
  gboolean notifies; /* even if it moves nothing */
  int counter;
} RmaEvent;

/* An operation has one for each block if it goes by RDMA, separate ones for reading and for writing
 * under rma.accumulate=lock, and none if it moves nothing. */
typedef struct {
  gboolean reads, writes;
} AppliedEvent;

typedef enum {
  SYNC_FENCE,
  SYNC_POST,
  SYNC_START,
  SYNC_COMPLETE,
  SYNC_WAIT, /* also an MPI_Win_test, both events at once, when it returns true */
  SYNC_LOCK,
  SYNC_UNLOCK,
  SYNC_LOCK_ALL,
  SYNC_UNLOCK_ALL,
  SYNC_FLUSH,
  SYNC_FLUSH_LOCAL,
  SYNC_MEMORY, /* MPI_Win_sync */
} SyncKind;

#define SYNC_ALL_TARGETS (-1)

typedef struct {
  WindowId window;
  SyncKind kind;
  int assertions;
  int target;         /* or SYNC_ALL_TARGETS */
  gboolean exclusive; /* of lock and unlock */
  Group *group;       /* of post, start, complete and wait */
} SyncEvent;

typedef enum {
  ACCESS_NONE,
  ACCESS_MAYBE_FENCE,
  ACCESS_FENCE,
  ACCESS_START,
  ACCESS_LOCK,
  ACCESS_LOCK_ALL,
} AccessState;

typedef enum {
  EXPOSURE_CLOSED,
  EXPOSURE_POSTED,
} ExposureState;

/* Follows the EVENT_SYNC_END, or precedes the EVENT_RMA, that changes the state. */
typedef struct {
  WindowId window;
  AccessState access;
  ExposureState exposure;
} EpochEvent;

typedef enum {
  LOCK_REQUESTED,
  LOCK_GRANTED,  /* where the protocol decides it, before any operation of the epoch is applied */
  LOCK_RELEASED, /* before any conflicting LOCK_GRANTED */
} LockChange;

/* None for a lock with MPI_MODE_NOCHECK, or a lazy one that is never needed. A lock_all that locks
 * on first use has them per target. Where the target releases the lock, that may be after the
 * origin's EVENT_SYNC_END and its next LOCK_REQUESTED. */
typedef struct {
  WindowId window;
  LockChange change;
  int target; /* or SYNC_ALL_TARGETS */
  gboolean exclusive;
} LockEvent;

typedef enum {
  NOTIFY_RAISED,  /* to `value`, by `op`, which has had its last AppliedEvent */
  NOTIFY_SEEN,    /* the program reads `value` */
  NOTIFY_RESET,   /* it reads `value`, and sets the counter to zero */
  NOTIFY_AWAITED, /* `op` is a request, whose EVENT_COMPLETION shows that `value` was reached */
} NotifyChange;

/* The rank is the counter's owner. Only operations that it has seen counted are complete for it. */
typedef struct {
  WindowId window;
  NotifyChange change;
  int counter;
  gint64 value;
} NotifyEvent;
