/* What the event stream says of one-sided communication. These follow MPI's semantics and are the
 * same under every protocol, but for LockEvent and the moment of an AppliedEvent. */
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
  TypedBuffer origin, result, compare; /* a count of 0 where unused; a get has only a result */
  Op *op;
  gboolean has_request;
} RmaEvent;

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
  int target; /* or SYNC_ALL_TARGETS */
  gboolean exclusive;
  Group *group; /* of post, start, complete and wait */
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

typedef struct {
  WindowId window;
  LockChange change;
  int target; /* or SYNC_ALL_TARGETS */
  gboolean exclusive;
} LockEvent;
