/* The three modes of synchronisation. Each has the order that its calls make, the promises that
 * their assertions give, and whom a call that is stuck waits for. A gate is NULL where the origin
 * has no such epoch on the target. */
#pragma once

#include "sim/check/rma/windows.h"

typedef void SyncHandler(Checker *checker, Part *part, const SyncEvent *sync);

SyncHandler fence_check_begin, fence_check_end;
Gate *fence_gate(Part *origin);
Awaited fence_awaited(Part *part);
void fence_clear(CheckedWindow *window);

SyncHandler pscw_check_post, pscw_check_start, pscw_check_started, pscw_check_complete,
    pscw_check_completed, pscw_check_wait, pscw_check_waited;
Gate *pscw_gate(Part *origin, int target);
/* Where the part was posted, if its owner has not yet begun to wait. */
gboolean pscw_is_exposed(const Part *part, Site *posted_at);
Awaited pscw_awaited(Part *part, gboolean as_target);
void pscw_clear(Part *part);

SyncHandler locks_check_lock, locks_check_locked, locks_check_unlock, locks_check_unlocked,
    locks_check_flushed;
void locks_note_granted(Part *origin, const LockEvent *lock);
Gate *locks_gate(Part *origin, int target);
/* Another rank that has the part locked, and where it did so; else -1. */
int locks_find_holder(Part *part, Site *locked_at);
Awaited locks_awaited(Part *origin, int target);
void locks_clear(CheckedWindow *window);
