/* The three modes of synchronisation. Each has the order that its calls make, the promises that
 * their assertions give, and whom a call that is stuck waits for. A gate is NULL where the origin
 * has no such epoch on the target. */
#pragma once

#include "sim/check/rma/part.h"

typedef void SyncHandler(Checker *checker, Part *part, const SyncEvent *sync);

SyncHandler fence_check_begin, fence_check_end;
/* For an operation that the origin issues. */
Gate *fence_admit(Checker *checker, Part *origin, int target);
/* Reports a fence that the part's rank, which has freed the window, never called. */
void fence_check_freed(Checker *checker, const Part *part);
Awaited fence_awaited(Part *part);
void fence_clear(CheckedWindow *window);

SyncHandler pscw_check_post, pscw_check_start, pscw_check_started, pscw_check_complete,
    pscw_check_completed, pscw_check_wait, pscw_check_waited;
Gate *pscw_gate(Part *origin, int target);
/* Where the part was posted, unless the moment knows that its owner has begun to wait. */
gboolean pscw_may_be_exposed(const Part *part, const Moment *moment, CallEvent *posted_at);
/* Whether its rank has a start or a post open, and which. */
gboolean pscw_find_open(const Part *part, CallEvent *call);
Awaited pscw_awaited(Part *part, gboolean as_target);
void pscw_clear(Part *part);

SyncHandler locks_check_lock, locks_check_locked, locks_check_unlock, locks_check_unlocked,
    locks_check_flushed;
void locks_note_granted(Part *origin, const LockEvent *lock);
Gate *locks_gate(Part *origin, int target);
/* A rank that may have the part locked, for all that the moment knows, and where it did so; else
 * -1. */
int locks_find_holder(Part *part, const Moment *moment, CallEvent *locked_at);
/* Whether the origin has a lock open, and which. */
gboolean locks_find_open(const Part *origin, CallEvent *call);
/* Checks the operation in `target->reached` against the locks between the same fences. */
void locks_check_fenced(Checker *checker, Part *target);
Awaited locks_awaited(Part *origin, int target);
void locks_clear(CheckedWindow *window);
