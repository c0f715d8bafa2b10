/* Who last held each lock of each window, for the blame of those that waited for it. */
#pragma once

#include "sim/base/event_rma.h"
#include "sim/trace/profile/operations.h"

typedef struct Holders Holders;

Holders *holders_new(void);
void holders_free(Holders *holders);

void holders_note_release(Holders *holders, const LockEvent *lock, Delay held);
/* The latest release of a lock that conflicts with this one. Its `to` is 0 if there has been none.
 */
Delay holders_last_conflict(const Holders *holders, const LockEvent *lock);
void holders_forget(Holders *holders, WindowId window);
