/* How a link's queue treats chunks of different sizes.
 *
 * A message longer than link.max_chunks packets has coarse chunks, each of which stands for many
 * packets. A real link would fit other packets in between those, so a finer chunk does not wait for
 * a coarser one: it goes ahead, and leaves the coarser messages their share of the link before the
 * next of its own grade may follow. Chunks of one grade, and all behind finer ones, go in turn. */
#pragma once

#include "sim/network_models/links.h"

typedef struct Grade Grade;

typedef struct {
  Network *network;
  Grade **grades; /* by link, finest first; NULL until a coarse chunk comes */
  guint64 shared; /* links that have any */
} Sharing;

/* What one message has reserved on the links that it shares with coarse chunks. Starts zeroed. */
typedef struct {
  guint32 grade; /* 0 if its chunks are packets */
  guint32 latest;
  GArray *links;
} Reservations;

/* For a message whose chunks are `packets` times link.chunk. */
guint32 sharing_grade(double packets);

static inline gboolean
sharing_is_needed(const Sharing *sharing, guint32 link)
{
  return sharing->shared > 0 && sharing->grades[link] != NULL;
}

/* Returns when a chunk that reaches the link now starts to cross it. `held` is NULL for a message
 * of one packet. */
Time sharing_reserve(Sharing *sharing, guint32 link, Time duration, Reservations *held);
/* When all that is reserved has crossed a link that needs sharing. */
Time sharing_busy_until(const Sharing *sharing, guint32 link);

/* When the message's chunks will have crossed their links, after all that has gone ahead so far. */
Time reservations_end(const Reservations *held);
void reservations_release(Reservations *held, Sharing *sharing);
void sharing_clear(Sharing *sharing);
