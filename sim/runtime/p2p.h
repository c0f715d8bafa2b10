/* Matched messages of contiguous bytes, eagerly or by rendezvous.
 *
 * The caller owns each Send and Receive, and keeps it in place until its `done`, which may run
 * within the call that starts it. Both belong to the endpoint's current operation. */
#pragma once

#include "sim/runtime/message.h"
#include "sim/runtime/process.h"

void p2p_send(Process *process, Send *send);
void p2p_receive(Process *process, Receive *receive);

/* Asks the target to drop a message. `send` is a copy of the Send that started it, and its `done`
 * runs with the answer, cancelled or not. The original's `done` runs too, if it has not yet. */
void p2p_cancel_send(Process *process, Send *send);
/* Withdraws a receive whose `done` has not run, and never will; FALSE if it is already matched. */
gboolean p2p_cancel_receive(Process *process, Receive *receive);

/* The message that a receive would take now, or NULL. */
Arrival *p2p_probe(Process *process, Envelope pattern);
const ArrivalInfo *p2p_arrival_info(const Arrival *arrival);
/* Hides a probed message from all others, for p2p_receive_claimed. */
void p2p_claim(Process *process, Arrival *arrival);
void p2p_receive_claimed(Process *process, Arrival *arrival, Receive *receive);

/* For process_new. */
void p2p_init(Process *process);
