/* Short operations on one target that share a packet of up to rma.bundle bytes, as in Open MPI's
 * one-sided component over point-to-point messages. */
#pragma once

#include "sim/base/transport.h"

/* Gathers what is sent to one peer while it is open. It lies on the stack of whoever opened it. */
typedef struct {
  Endpoint *endpoint;
  int peer;
  GByteArray *entries; /* NULL while it is empty */
  gsize length;        /* on the wire */
} Bundle;

/* Whether so many operations, each with this much payload, leave room for one more. */
gboolean bundle_has_room(const Settings *settings, guint operations, gsize length);

/* Takes a copy of the packet and runs `sent`; or gives FALSE, having sent all that the packet must
 * follow. A packet that is no operation only joins those that are. */
gboolean bundle_take(Bundle *bundle, const Packet *packet, gboolean is_operation, Callback sent);
void bundle_send(Bundle *bundle);

/* If the packet is a bundle, gives its parts to the channel's handler and returns TRUE. */
gboolean bundle_deliver(Endpoint *endpoint, const Packet *packet);
