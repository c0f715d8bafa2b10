/* SimGrid's routes between the hosts of a file, as fast as packets need them. */
#pragma once

#include "sim/platform/description.h"

typedef struct RouteCache RouteCache;

RouteCache *route_cache_new(const Description *description);
/* Valid until the next call. */
Route route_cache_find(RouteCache *cache, int source, int target);

/* Past the cache. The route lies in `links`, an array of guint32. */
Route route_from_simgrid(const Description *description, int source, int target, GArray *links);
void report_missing_route(const Description *description, int source, int target, GError **error);
