/* Post, start, complete and wait. */
#pragma once

#include "sim/rma_protocols/origin.h"
#include "sim/rma_protocols/target.h"

void active_post(Window *window, const Sync *sync);
void active_start(Window *window, const Sync *sync);
void active_complete(Window *window, const Sync *sync);
void active_wait(Window *window, const Sync *sync);

/* Blocks while the access epoch lacks this target's post. */
void pscw_await_post(Target *target);

void pscw_receive_post(Window *window, const WireMessage *message);
/* The origin has completed an epoch, and all its operations are served. */
void pscw_note_complete(Origin *origin);
