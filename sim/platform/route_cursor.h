/* Where a packet is, and all that it carries for its routing. */
#pragma once

#include <glib.h>

typedef struct {
  guint32 at : 24; /* a vertex */
  /* A route never waits for a link of a lower virtual channel, and the links of one channel wait
   * for each other in no circle. */
  guint32 channel : 8;
  guint32 target : 24;
  guint32 stage : 7;     /* the topology's own; it starts at 0 */
  guint32 is_marked : 1; /* the network model's own */
  union {
    struct {
      guint16 entropy; /* what ecmp and spray choose by */
      guint16 detour;  /* on a dragonfly: one more than the group that it must visit first, or 0 */
    };
    gint32 straight; /* on a torus's static route: hops up (or down) to the next turn or wrap */
    guint32 hop;     /* on a route of SimGrid's, where the vertices are the two hosts */
  };
} RouteCursor;

/* Routes that would need more channels keep to this one. */
#define LAST_CHANNEL 63
