/* A loaded platform, as the files that implement platform.h, router.h and flows.h see it. */
#pragma once

#include "sim/platform/graph.h"
#include "sim/platform/platform.h"
#include "sim/platform/simgrid_routes.h"
#include "sim/platform/source.h"

/* One moment on both clocks: when the network last became busy. */
typedef struct {
  Time time;
  double seconds;
} FlowOrigin;

/* SimGrid's clock stands still while no flow is under way, which keeps its doubles precise. */
typedef struct {
  Time now;
  FlowOrigin origin;
  guint64 under_way;
  GPtrArray *ended; /* NULL until flows_prepare */
} FlowClock;

struct Platform {
  Platform *earlier;     /* that this process loaded */
  PlatformSource source; /* with no file */
  Layout layout;
  int nics_per_host;
  gboolean splits_ties;

  PortGraph *graph; /* NULL unless it is one regular network */
  LinkTable links;
  gboolean has_simgrid_links; /* else they are the graph's ports, and SimGrid has not seen it */
  RouteCache *routes;         /* where the static routes are SimGrid's; else the graph gives them */
  GArray *route;              /* the latest of those */
  char *host_names;           /* of a shape: a slot for each host, filled when it is asked for */
  FlowClock flows;
};
