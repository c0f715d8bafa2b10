/* What a target remembers of one origin: how far its operations are served, and what then. */
#pragma once

#include "sim/rma_protocols/active_message.h"

void origins_clear(Window *window);

/* The operation with this header needs the window no longer. */
void origin_note_served(Window *window, const AmHeader *header);
/* Gives `then` the message's header once the operations up to its number are served. */
void origin_after_operations(Window *window, const Am *message, AmHandler then);
