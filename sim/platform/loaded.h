/* A loaded platform, as the files that implement platform.h and flows.h see it. */
#pragma once

#include "sim/platform/description.h"

typedef struct Router Router;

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
  GPtrArray *ended;
} FlowClock;

struct Platform {
  Description *description;
  Link *links;
  int link_count;
  Router *router;
  FlowClock flows;
};

/* handover.c: gives SimGrid the platform. Unless it is `trusted`, a child process tries it first,
 * so that an abort is an error. */
gboolean handover(const Description *description, gboolean trusted, GError **error);

/* links.c: a new array of SimGrid's links, with their classes, and slowed as the settings ask. */
Link *links_collect(const Description *description, const Settings *settings, GError **error);

/* routes.c */
gboolean router_check_ties(const Description *description, const Settings *settings,
                           GError **error);
Router *router_new(const Description *description, const Settings *settings);
/* Past the caches. The route lies in `links`, an array of guint32. */
Route route_from_simgrid(const Description *description, int source, int target, GArray *links);
void report_missing_route(const Description *description, int source, int target, GError **error);

/* survey.c: the first host of each switch, as a new array of int. */
GArray *switch_leaders(const Description *description);
