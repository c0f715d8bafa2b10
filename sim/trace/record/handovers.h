/* A rank that retries for a lock hears nothing from its holder, so no chain of causes leads there.
 * This finds the release that let it in. */
#pragma once

#include "sim/base/event.h"

typedef struct Handovers Handovers;

Handovers *handovers_new(int ranks);
void handovers_free(Handovers *handovers);

/* Takes EVENT_LOCK and EVENT_BACKOFF. For a grant that came after retries, returns the cause of the
 * last release that stood in its way; else 0. */
EventId handovers_add(Handovers *handovers, const Event *event);
