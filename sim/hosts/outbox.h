/* A packet's way from the code that sends it to its NIC. Its item's `run` takes it over at the
 * target: an active message in its turn, RDMA at once. */
#pragma once

#include "sim/hosts/transfer.h"

void outbox_init(Node *node);

/* The running agent pays for the send, and the NIC gets it when that time has passed. */
void outbox_send(Node *node, Transfer *transfer);
/* The NIC sends it by itself, at `time`. */
void outbox_send_from_nic(Node *node, Transfer *transfer, Time time);
