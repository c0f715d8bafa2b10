#include "sim/hosts/connection.h"

static void
connection_free(gpointer connection)
{
  pool_free(connection, sizeof(Connection));
}

Connection *
connection_join(Transfer *transfer)
{
  Node *source = transfer_source(transfer);
  Connection *connection = connection_find(source, transfer);

  if (source->connections == NULL)
    source->connections = g_new0(IdMap, 1);
  if (connection == NULL) {
    connection = pool_alloc(sizeof *connection);
    *connection = (Connection){0};
    id_map_set(source->connections, transfer->message.target_rank, connection);
  }
  connection->tracked += !(transfer->flags & TRANSFER_TRACKED);
  transfer->flags |= TRANSFER_TRACKED;
  return connection;
}

void
connection_leave(Transfer *transfer)
{
  Node *source = transfer_source(transfer);

  if (--connection_find(source, transfer)->tracked == 0)
    connection_free(id_map_take(source->connections, transfer->message.target_rank));
}

void
connections_free(IdMap *connections)
{
  id_map_clear(connections, connection_free);
  g_free(connections);
}
