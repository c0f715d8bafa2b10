/* The platform's links, as the models that have a topology use them.
 *
 * nic.bandwidth and nic.ejection are one more link each for every NIC, with no latency, in front of
 * its route and behind it. They are numbered after the platform's. */
#pragma once

#include "sim/network_models/network.h"
#include "sim/platform/router.h"

struct LinkState {
  Time free_at;
  guint64 bytes;
};

/* `backlog` is as in RouterConfig, and is given the network. */
gboolean links_init(Network *network, BacklogFunc backlog, GError **error);
/* With the NICs' own. */
guint32 links_total(const Network *network);

static inline const Link *
links_get(const Network *network, guint32 link)
{
  return link_table_get(&network->link_table, link);
}

static inline guint32
links_injection(const Network *network, int nic)
{
  return network->link_table.count + 2 * nic;
}

static inline guint32
links_ejection(const Network *network, int nic)
{
  return links_injection(network, nic) + 1;
}

static inline void
links_count(Network *network, const Message *message, guint32 link, LinkClass link_class,
            guint64 bytes)
{
  if (message->sender == network->other_job)
    return;
  network->links[link].bytes += bytes;
  network->traffic.link_bytes[link_class] += bytes;
}

/* From the ends' offsets in the message, so that its parts' rounded times add up to its own. */
static inline Time
time_of_part(guint64 begin, guint64 end, double picoseconds_per_byte)
{
  return time_from_picoseconds((double) (gint64) end * picoseconds_per_byte) -
         time_from_picoseconds((double) (gint64) begin * picoseconds_per_byte);
}

static inline guint64
message_connection(const Message *message)
{
  return (guint64) message->source_rank << 32 | (guint32) message->target_rank;
}

/* A new packet of the message, at its source. */
static inline RouteCursor
links_start(Network *network, const Message *message)
{
  return router_start(network->router, message->source, message->target,
                      message_connection(message));
}

/* A message's static route, which is the one that it takes on an idle network. */
typedef struct {
  Route route; /* valid until the next call */
  Time latency;
  double fatpipe_pace; /* picoseconds per byte of the slowest link that has no queue, or 0 */
} IdleRoute;

/* Tells the sender what the message takes alone. Halts the engine if there is no route. */
IdleRoute links_survey(Message *message);

/* A graph has a route for every pair, with nothing on it but queues. */
static inline gboolean
links_need_survey(const Network *network, const Message *message)
{
  return message->sender->takes_alone != NULL || network->router->graph == NULL;
}
