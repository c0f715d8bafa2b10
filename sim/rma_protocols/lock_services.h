/* The part of fencepost/protocol.h that only locks use. */
#pragma once

#include "sim/rma_protocols/proto.h"

/* Either rank may be the window's own, and `target` may be SYNC_ALL_TARGETS. */
void lock_announce(Window *window, LockChange change, int origin, int target, gboolean exclusive);

/* Whether the first operation that waits for the target's lock could carry the request. */
gboolean lock_can_piggyback(const Target *target);
