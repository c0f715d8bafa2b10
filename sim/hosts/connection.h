/* Keeping the order of the packets from one rank to another. Most need nothing for that, so a
 * connection exists only while some packet does. */
#pragma once

#include "sim/hosts/transfer.h"

typedef struct {
  int tracked;       /* transfers that have not arrived */
  gboolean is_held;  /* by one that is leaving */
  ItemQueue waiting; /* for that one */
  Time last_arrival;
} Connection;

/* Of an ordered transfer; NULL if there is none. */
static inline Connection *
connection_find(const Node *source, const Transfer *transfer)
{
  if (source->connections == NULL || source->connections->count == 0)
    return NULL;
  return id_map_find(source->connections, transfer->message.target_rank);
}

/* The transfer's connection, which lasts at least until its connection_leave. */
Connection *connection_join(Transfer *transfer);
void connection_leave(Transfer *transfer);
void connections_free(IdMap *connections);
