/* Zones that SimGrid cannot route as they are written, put into a form that it can. */
#pragma once

#include "sim/platform/element.h"

/* For a zone whose attributes and children are clean. Fails if it has too many members. */
gboolean zone_adapt_routing(Element *zone, GPtrArray *warnings, GError **error);
