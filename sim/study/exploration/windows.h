/* One-sided communication: when locks are granted and operations take effect. */
#pragma once

#include "sim/study/exploration/execution.h"

void windows_observe(EventStream *events);
/* Takes note of what the last move did to memory. Returns whether it changed any. */
gboolean windows_look(void);

void windows_take_access(Process *process, Callback start);
void windows_load(Process *process, const void *address, gsize size, Site site);
