/* Passive-target synchronisation: the calls, which run the lock protocol. */
#pragma once

#include "sim/rma_protocols/epoch.h"
#include "sim/rma_protocols/target.h"

void passive_lock(Window *window, const Sync *sync);
void passive_unlock(Window *window, const Sync *sync);
void passive_lock_all(Window *window, const Sync *sync);
void passive_unlock_all(Window *window, const Sync *sync);
void passive_flush(Window *window, const Sync *sync);
void passive_flush_local(Window *window, const Sync *sync);

/* target_use, in any epoch; locks the target if a lock_all has put that off. */
Target *passive_use_target(Window *window, int rank);
