/* Passive-target synchronisation, and the protocols that rma.lock chooses between. */
#pragma once

#include "sim/rma_protocols/target.h"

/* Never used for a lock with MPI_MODE_NOCHECK. Target.exclusive tells the kind of lock. */
typedef struct {
  /* May return with the target TARGET_DEFERRED or TARGET_REQUESTED. */
  void (*lock)(Target *target);
  /* Completes the operations, and releases the lock. */
  void (*unlock)(Target *target);
  /* Take and release all targets at once. Without these, each is locked when it is first used. */
  void (*lock_all)(Window *window);
  void (*unlock_all)(Window *window);
  /* Called when a TARGET_DEFERRED target's state has changed; must not block. */
  void (*request_if_needed)(Target *target);
  gboolean piggybacks; /* the unlock may travel on an operation */
} LockProtocol;

extern const LockProtocol lock_piggyback, lock_request, lock_atomic, lock_mcs;

const LockProtocol *lock_protocol(const Window *window);

/* ---- passive.c: the calls, and what all protocols share ---- */

void passive_lock(Window *window, const Sync *sync);
void passive_unlock(Window *window, const Sync *sync);
void passive_lock_all(Window *window, const Sync *sync);
void passive_unlock_all(Window *window, const Sync *sync);
void passive_flush(Window *window, const Sync *sync);
void passive_flush_local(Window *window, const Sync *sync);

/* target_use, in any epoch; locks the target if a lock_all has put that off. */
Target *lock_use_target(Window *window, int rank);

/* Either rank may be the window's own, and `target` may be SYNC_ALL_TARGETS. */
void lock_announce(Window *window, LockChange change, int origin, int target, gboolean exclusive);
/* The target becomes TARGET_REQUESTED; and TARGET_HELD, with the wait counted. */
void lock_note_requested(Target *target);
void lock_note_held(Target *target);

/* ---- queue.c: a lock that the target's CPU grants, for `piggyback` and `request` ---- */

/* The origin's side. */
guint lock_queue_flags(const Target *target);
void lock_queue_ask(Target *target);
void lock_queue_unlock(Target *target);
void lock_queue_lock_all(Window *window);
void lock_queue_unlock_all(Window *window);
/* The target's side. */
void lock_queue_on_request(Window *window, const WireMessage *message);
void lock_queue_release(Window *window, int origin, gboolean exclusive);

/* ---- mcs.c ---- */

void mcs_on_next(Window *window, const WireMessage *message);
void mcs_on_handover(Window *window, const WireMessage *message);
