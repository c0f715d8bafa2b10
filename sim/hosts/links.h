/* The platform's links, as the models that have a topology use them. */
#pragma once

#include "sim/hosts/wire.h"

struct LinkState {
  Time free_at;
  Time latency;
  double picoseconds_per_byte;
  guint64 bytes;
  Turn turn;
  LinkClass link_class;
  gboolean is_fatpipe;
};

void links_init(Machine *machine);

/* Finds the transfer's route, counts its bytes on each link, and fills in its idle times. The
 * route is valid until the next call. */
Route links_route(Transfer *transfer);
