/* Routes one run's packets, hop by hop. It says where they go, and a network model says when. */
#pragma once

#include "sim/base/event.h"
#include "sim/platform/graph.h"
#include "sim/platform/platform.h"

typedef struct Router {
  Platform *platform;
  const PortGraph *graph; /* NULL if the routes are SimGrid's */
  Steering steering;
  guint64 salt;
  guint16 *sprayed; /* under spray: how many packets each NIC has sent */
} Router;

typedef struct {
  Platform *platform;
  const Settings *settings;
  guint32 seed;
  const char *model_name;
  BacklogFunc backlog; /* NULL if the model takes static routes only */
  gpointer model;
  EventStream *events; /* for warnings; may be NULL */
} RouterConfig;

/* Refuses a link.routing that the platform or the model cannot have. */
Router *router_new(const RouterConfig *config, GError **error);
void router_free(Router *router);

/* Whether the packets of one connection can take different routes. */
static inline gboolean
router_is_multipath(const Router *router)
{
  return router->steering.routing == LINK_ROUTING_SPRAY ||
         router->steering.routing == LINK_ROUTING_ADAPTIVE;
}

/* Whether a cursor's channel keeps packets from waiting for each other in a circle. SimGrid's
 * routes follow no rule, and a shared link joins the circles of both its directions. */
gboolean router_has_channels(const Router *router);

RouteCursor router_start_on_simgrid(const Router *router, int source, int target);
guint32 router_next_on_simgrid(const Router *router, RouteCursor *cursor);

/* A new packet between two NICs. Under ecmp, those of one `connection` share a route. Where
 * platform_route has no link, it has arrived already. */
static inline RouteCursor
router_start(Router *router, int source, int target, guint64 connection)
{
  if (router->graph == NULL)
    return router_start_on_simgrid(router, source, target);

  RouteCursor cursor = {.at = graph_terminal(router->graph, source),
                        .target = graph_terminal(router->graph, target)};
  if (router->steering.routing == LINK_ROUTING_ECMP)
    cursor.entropy = hash_mix(hash_mix(router->salt, connection), source);
  else if (router->steering.routing == LINK_ROUTING_SPRAY)
    cursor.entropy = cursor.at + router->sprayed[source]++;
  return cursor;
}

static inline gboolean
cursor_has_arrived(const RouteCursor *cursor)
{
  return cursor->at == cursor->target;
}

/* The link that a packet which has not arrived takes next. Moves the cursor to its far end. */
static inline guint32
router_next(Router *router, RouteCursor *cursor, guint64 bytes)
{
  const PortGraph *graph = router->graph;

  if (graph == NULL)
    return router_next_on_simgrid(router, cursor);
  router->steering.bytes = bytes;
  const Hop hop = graph->kind->next_hop(graph, &router->steering, cursor);
  cursor->at = hop.to;
  return steering_link(&router->steering, hop.port);
}
