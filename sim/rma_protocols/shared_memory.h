/* The memory of a shared window: one segment on the host, cut into the ranks' parts. */
#pragma once

#include "sim/rma_protocols/window_state.h"

/* Collective. Sets the window's base, or fails on all ranks alike. */
int shared_memory_allocate(Window *window);
