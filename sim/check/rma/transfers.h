/* RMA operations, from their issue to their completion at both ends.
 *
 * An operation is checked when it reaches its target, because only then is it sure what its epoch
 * came after: a lock, a start or an opening fence may return at once. */
#pragma once

#include "sim/check/rma/access.h"
#include "sim/check/rma/part.h"

/* Whether the operation touches nothing, and so need not be followed. */
gboolean transfers_is_idle(const RmaEvent *given);
void transfers_issue(Checker *checker, const Event *event, Part *origin, Gate *gate);
void transfers_on_applied(Checker *checker, const Event *event);

/* Each concerns the origin's operations to one target, or to SYNC_ALL_TARGETS. */

/* Where the first of them was issued; FALSE if there are none. */
gboolean transfers_find_any(const Part *origin, CallEvent *call);
/* Their buffers are free. A get or fetch has happened at its target too. */
void transfers_complete_locally(Checker *checker, Part *origin, int target);
/* They have happened at their targets as well, for whoever learns the origin's present. */
void transfers_complete_remotely(Checker *checker, Part *origin, int target);
/* Adds a reference to each one's Access to the list, for their target to complete. */
void transfers_hand_over(Part *origin, int target, Access **accesses);
/* The call that completed them returns: the origin learns what they read. */
void transfers_retire(Checker *checker, Part *origin, int target);
void transfers_clear(Part *origin);
