/* The pinned buffers of pending operations, and what may not touch them meanwhile. */
#pragma once

#include "sim/check/calls/operation.h"

/* Checks the buffer against the rank's other pins, and pins it for this operation. */
void buffers_pin(Checker *checker, Operation *operation, PinRole role, TypedBuffer buffer);
/* Unpins the operation's buffers. Where they lie in a window, that counts as an access to it. */
void buffers_release(Checker *checker, Operation *operation);
/* The same, but no access is recorded. */
void buffers_forget(Checker *checker, Operation *operation);

/* Checks one of the program's own loads or stores, whose call has no name, or a local call's. */
void buffers_check_access(Checker *checker, int rank, ByteSet *footprint, gboolean stores,
                          CallEvent call);
/* The rank gives up these bytes. */
void buffers_check_release(Checker *checker, int rank, Range range, CallEvent call);
