/* The platform's links, as the models that have a topology use them. */
#pragma once

#include "sim/network_models/network.h"

/* The largest chunk that waits in, or is leaving, a queue at which messages start. */
typedef struct {
  guint64 bytes;
  Time until;
} Turn;

struct LinkState {
  Time free_at;
  Time latency;
  double picoseconds_per_byte;
  guint64 bytes;
  Turn turn;
  LinkClass link_class;
  gboolean is_fatpipe;
};

void links_init(Network *network);

/* Finds the message's route, counts its bytes on each link, and tells its sender its idle times.
 * The route is valid until the next call. */
Route links_route(Message *message, Time *latency);
