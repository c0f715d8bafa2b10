/* Post, start, complete and wait. */
#pragma once

#include "sim/rma_protocols/epoch.h"
#include "sim/rma_protocols/target.h"

void active_post(Window *window, const Sync *sync);
void active_start(Window *window, const Sync *sync);
void active_complete(Window *window, const Sync *sync);
void active_wait(Window *window, const Sync *sync);

/* Blocks while the access epoch lacks this target's post. */
void pscw_await_post(Target *target);
