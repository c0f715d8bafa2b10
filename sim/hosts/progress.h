/* The progress models: who runs a node's handlers, when, and when its rank goes on. */
#pragma once

#include "sim/hosts/node.h"

void progress_init(Node *node);

/* Queues an item that is ready now. Only as the last act of a timer: it may run handlers and the
 * rank, and move the clock. */
void progress_post(Node *node, Item *item);
/* The same for a TRANSFER_FREE, which waits neither for a busy agent nor behind other packets. */
void progress_post_free(Node *node, Item *item);
/* The same for a PACKET_OFFLOADED, which the NIC takes whatever the progress model. */
void progress_post_to_nic(Node *node, Item *item);
/* Does all that has become possible at the node. Likewise. */
void progress_serve(Node *node);
/* Has the node served when its agent is next free. */
void progress_wake(Node *node);
/* The same for its CPU, when the rank's phase was changed from outside. */
void progress_wake_rank(Node *node);

/* Suspends the rank's own code until the phase is over. On the rank's stack it blocks, and `then`
 * is empty; otherwise it returns at once and `then` follows. */
void progress_suspend(Node *node, Phase phase, Callback then);

/* Has an agent that is free run an item now: one that has arrived, or the node's own. */
void progress_run_on(Node *node, Agent *agent, Item *item, gboolean has_arrived);

/* As transport_run_steps. */
void progress_run_steps(Endpoint *endpoint, Callback steps);
