/* A lock that its target's CPU grants in the order of arrival, so that nobody starves.
 *
 * MPI_Win_lock_all locks each target when it is first used. Two such epochs could each wait behind
 * a writer that waits for the other, so their requests queue as of the time when the epoch began.
 */
#pragma once

#include <fencepost/protocol.h>

/* The protocol's state. */
typedef struct {
  int readers;
  bool writer;
  bool granting;
  ProtoRequest *first, *last;
} LockQueue;

void lock_queue_lock(Proto *proto, int target, bool exclusive);
void lock_queue_unlock(Proto *proto, int target, bool exclusive);
void lock_queue_on_request(Proto *proto, const ProtoRequest *request);
void lock_queue_on_release(Proto *proto, int origin, bool exclusive);
