/* The routes that others fall back on. */
#pragma once

#include "sim/rma_protocols/completion.h"

extern const RmaRoute route_message; /* the target's CPU applies it */
extern const RmaRoute route_rdma;    /* the target's NIC does */
extern const RmaRoute route_locked;  /* the origin gets, computes and puts, under a lock */

/* At its target, applies an operation of route_message. */
void message_serve(Window *window, const Am *message);
