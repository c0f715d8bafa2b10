/* Active messages. */
#pragma once

#include "sim/base/transport.h"

/* As transport_send. */
void packets_send(Endpoint *endpoint, const Packet *packet, Callback sent);
