/* A long message spread over all its host's NICs. */
#pragma once

#include "sim/network_models/network.h"

/* Carries the message as one part for each of a host's `nics`. Its sender hears of the whole, as
 * from a model that ignores `holds_connection`. Only the part on the message's own NICs is in order
 * with the messages before it, and later ones may pass the others. */
void stripes_carry(Message *message, int nics, guint64 header);
