/* The receiving NIC's reorder buffer: where a connection's ordered messages can pass each other, it
 * keeps each until those before it are in. */
#pragma once

#include "sim/network_models/network.h"

/* From `carry`, for a message that a later one could pass, or while order_is_kept. */
void order_join(Message *message);

/* Whether an earlier message of the connection has joined and is still under way. */
gboolean order_has_earlier(const Message *message);

static inline gboolean
order_is_kept(const Network *network, const Message *message)
{
  return network->newest.count > 0 && order_has_earlier(message);
}

/* In place of `arrives_at`, for a message that has joined. */
void order_arrives_at(Message *message, Time time);

void order_clear(Network *network);
