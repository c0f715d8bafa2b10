/* A packet's way from its sender's NIC to its target: the part that all network models share. */
#pragma once

#include "sim/hosts/transfer.h"

void wire_init(Machine *machine);

/* The sender's NIC has the transfer: now, which only a timer may say, or at `time`. */
void wire_inject(Node *source, Transfer *transfer);
void wire_inject_at(Transfer *transfer, Time time);
/* For a TRANSFER_FREE. */
void wire_skip(Transfer *transfer);

/* The transfer whose arrival the timer is, or NULL. */
const Transfer *wire_arriving_at(const Timer *timer);
