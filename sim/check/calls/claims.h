/* The buffers that pending operations hold, and what may not touch them meanwhile. */
#pragma once

#include "sim/check/calls/operations.h"
#include "sim/check/order/byte_set.h"

typedef enum {
  CLAIM_SEND, /* of a message or a collective */
  CLAIM_RECEIVE,
  CLAIM_IN_PLACE, /* what a collective reads of its receive buffer */
  CLAIM_ARRAY,    /* counts, displacements or types */
  CLAIM_ORIGIN,   /* of an RMA operation */
  CLAIM_COMPARE,
  CLAIM_RESULT,
} ClaimKind;

/* Checks the buffer against the rank's other claims, and holds it for this one. */
void claims_add(Checker *checker, Operation *operation, ClaimKind kind, TypedBuffer buffer);
/* Lets go of the operation's buffers. Where they lie in a window, that counts as an access to it.
 */
void claims_release(Checker *checker, Operation *operation);
/* The same, but no access is recorded. */
void claims_forget(Checker *checker, Operation *operation);

/* Checks one of the program's own loads or stores, whose call has no name, or a local call's. */
void claims_check_access(Checker *checker, int rank, ByteSet *footprint, gboolean stores,
                         CallEvent call);

/* The rank gives up these bytes. */
void claims_check_release(Checker *checker, int rank, Range range, CallEvent call);

/* Brings the rank's memory filter up to date after its window memory has changed. */
void claims_refilter(Checker *checker, int rank);
