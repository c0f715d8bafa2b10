/* An origin's dealings with one target: operations queue here until they may go, and endings
 * (flush, unlock, complete) follow them. All synchronisation protocols share this. */
#pragma once

#include "sim/rma_protocols/ordering.h"

typedef enum {
  TARGET_UNLOCKED,
  TARGET_DEFERRED, /* the program has locked it, and the protocol has not asked yet */
  TARGET_REQUESTED,
  TARGET_HELD,
  TARGET_UNCHECKED, /* locked with MPI_MODE_NOCHECK */
  TARGET_RELEASED,  /* in the course of MPI_Win_unlock */
} TargetLock;

struct Target {
  Window *window;
  int rank;

  GQueue unsent;
  guint locally_incomplete;
  guint in_flight;      /* issued, and not yet over */
  guint rdma_in_flight; /* of those, the ones that are no message */
  Unconfirmed accumulates;

  /* Numbers of messages. A reply confirms its operation, so only the others need a flush. */
  guint64 last_sent, last_without_reply, flushed, confirmed;
  guint32 fence_messages; /* of this epoch */

  guint ending; /* AmFlags, until they are sent */
  const Closing *closing;
  OpId ending_op;

  TargetLock lock;
  gboolean exclusive;
  Time lock_wait_began;
  void (*ask_if_due)(Target *target); /* called while it is TARGET_DEFERRED */
  struct TargetState *states;

  guint awaits_post : 1;
  guint releasing : 1; /* an unlock follows its operations */
  guint hurried : 1;   /* the program needs what is unsent */
  guint delayed : 1;   /* under --seed */
  guint is_used : 1, in_backlog : 1;
  guint advancing : 1, changed : 1;
};

void targets_init(Targets *targets);
void targets_clear(Targets *targets);

/* NULL if the rank has never been used. */
Target *target_find(const Window *window, int rank);
Target *target_of(Window *window, int rank);
/* The same, and lists it in Targets.used. */
Target *target_use(Window *window, int rank);
/* What `owner`, a protocol, remembers about the target. Zeroed at first, and freed with it. */
void *target_state(Target *target, gconstpointer owner, gsize size);

/* Issues the operation now, or as soon as it may go. */
void target_submit(Target *target, RmaOp *op);
/* Sends what has become possible. */
void target_advance(Target *target);
/* Stops keeping back what is unsent by choice. */
void target_hurry(Target *target);
/* Has these ending flags follow all that is submitted. A flush is left out if nothing needs it.
 * `closing` may be NULL. */
void target_end(Target *target, guint flags, const Closing *closing);

/* Conditions, each stronger than the last: every operation has left, and those by RDMA are
 * complete; they are locally complete too; they are complete at the target as well. */
gboolean target_has_sent_all(gconstpointer target);
gboolean target_is_locally_complete(gconstpointer target);
gboolean target_is_complete(gconstpointer target);
/* The end of an active-target epoch stands for the acknowledgements that were never asked for. */
void target_assume_confirmed(Target *target);

/* These block. */
void target_flush(Target *target);
void target_flush_local(Target *target);
void targets_flush(Window *window);
void targets_flush_local(Window *window);
/* Empties Targets.used, when all of them are complete. */
void targets_forget_used(Window *window);

/* ---- For the lock protocols and the routes ---- */

/* Issues the first unsent operation with these AmFlags, and with the ending if it can carry it.
 */
void target_issue_next(Target *target, guint flags);
void target_note_retired(Target *target, const RmaRoute *route);
/* Counts the time since the lock was requested, or since the last call, as waiting for it. */
void target_count_lock_wait(Target *target);

/* At the target, for a message with an ending; and at the origin, for its answer. */
void target_on_ending(Window *window, const Am *message);
void target_on_answer(Window *window, const Am *message);
