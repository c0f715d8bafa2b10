/* How a switch picks among the ways on that its topology offers: link.routing. */
#pragma once

#include "sim/base/hash.h"
#include "sim/base/settings.h"
#include "sim/platform/link.h"
#include "sim/platform/route_cursor.h"

typedef struct {
  guint32 port, to;
} Hop;

/* How long the packets that wait for a link, or are on it, will keep it busy. */
typedef Time (*BacklogFunc)(gpointer model, guint32 link);

typedef struct {
  int routing; /* a LINK_ROUTING_*, but not AUTO */
  gboolean splits_ties;
  BacklogFunc backlog;
  gpointer model;
  const guint32 *link_of_port; /* NULL if the numbers are the same */
  guint64 bytes;               /* of the packet in hand */
  guint64 full_bytes;          /* link.chunk */
  double pace;                 /* picoseconds per byte on a host's link */
  guint64 draws;
} Steering;

static inline guint32
steering_link(const Steering *steering, guint32 port)
{
  return steering->link_of_port != NULL ? steering->link_of_port[port] : port;
}

static inline Time
steering_backlog(const Steering *steering, guint32 port)
{
  return steering->backlog(steering->model, steering_link(steering, port));
}

static inline gboolean
steering_uses_entropy(const Steering *steering)
{
  return steering->routing == LINK_ROUTING_ECMP || steering->routing == LINK_ROUTING_SPRAY;
}

/* A random number below `count`. */
static inline guint32
steering_draw(Steering *steering, guint32 count)
{
  return (guint32) ((hash_mix(0, steering->draws++) >> 32) * count >> 32);
}

/* Which of `count` equal ways a packet takes unless it meets a queue. The packet came here by one
 * of `earlier` ways, and so all packets here agree in that digit of their target. */
static inline guint32
steering_prefer(Steering *steering, const RouteCursor *cursor, guint32 count, guint32 earlier)
{
  if (steering->routing == LINK_ROUTING_SPRAY)
    return steering_draw(steering, count);
  return steering->routing == LINK_ROUTING_ECMP ? hash_mix(cursor->at, cursor->entropy) % count
                                                : cursor->target / earlier % count;
}

typedef Hop (*WayFunc)(gconstpointer ways, guint32 way);

/* A switch with more ways than this compares only so many. */
#define WAYS_COMPARED 32

/* The preferred way, or under adaptive routing the least loaded. The search starts at random, or
 * all the packets that one queue turns away would meet in the next. Inline, so that `way` is. */
static inline Hop
steering_choose(Steering *steering, guint32 count, guint32 preferred, WayFunc way,
                gconstpointer ways)
{
  Hop best = way(ways, preferred);

  if (steering->routing != LINK_ROUTING_ADAPTIVE || count == 1)
    return best;
  Time least = steering_backlog(steering, best.port);
  guint32 next = least > 0 ? steering_draw(steering, count) : 0;
  for (guint32 left = MIN(count, WAYS_COMPARED); least > 0 && left > 0; left--) {
    const Hop other = way(ways, next);
    const Time backlog = steering_backlog(steering, other.port);
    if (backlog < least) {
      least = backlog;
      best = other;
    }
    next = next + 1 < count ? next + 1 : 0;
  }
  return best;
}
