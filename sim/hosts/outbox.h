/* A packet's way from the code that sends it to its NIC. */
#pragma once

#include "sim/hosts/wire.h"

void outbox_init(Node *node);

/* The running agent pays for the send, and the NIC gets it when that time has passed. */
void outbox_send(Transfer *transfer);
/* The NIC sends it by itself, at `time`. */
void outbox_send_from_nic(Transfer *transfer, Time time);
