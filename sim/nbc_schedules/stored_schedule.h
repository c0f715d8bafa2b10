/* How a finished schedule is stored. Ranks whose steps differ only in the numbers of their peers
 * and blocks share one copy of them, which then stays in the processor's cache. */
#pragma once

#include "sim/nbc_schedules/schedule.h"

/* Where a buffer starts: from the lowest bit, its slot, PLACE_IS_BLOCK, and its offset. */
typedef guint64 Place;

#define PLACE_SLOT 3
/* The offset is a rank, and counts blocks of the step's length. */
#define PLACE_IS_BLOCK 4
#define PLACE_OFFSET_SHIFT 3

typedef struct {
  guint32 kind : 4;
  guint32 waits : 28;
  guint32 successors; /* where they begin; while it is being built, their number */
  guint64 length;     /* or the duration, or where a signal's scratch starts */
  Place from;         /* also what a receive or get writes */
  union {
    struct {
      gint32 peer, tag;
    };
    Place right;
    guint64 shuffle; /* counts from 1 */
  };
  union {
    Place to; /* of a put or get, at the peer */
    struct {
      guint16 cpu, nic; /* of a message or a computation from a GOAL file */
    };
  };
} StoredStep;

struct Shuffle {
  gboolean packs; /* the scattered side is the source */
  gsize scattered_length;
  gsize piece;
  gsize (*offset)(gconstpointer context, gsize index);
  gpointer context;
};

/* The arrays follow it in the same allocation. */
typedef struct {
  StoredStep *steps; /* and one more, which ends the last list of successors */
  Successor *successors;
  int step_count, peers;
  guint8 has_start_edges, has_streams;
  int references;
  /* Of each step that waits for several, how many; Successor.counter is its place in here, plus 1.
   */
  guint32 *counters;
  StepId *roots; /* the steps that wait for none */
  int counter_count, root_count;
  Shuffle *shuffles;
  int shuffle_count;
  gsize footprint;
  gsize slot_lengths[SLOT_COUNT];
} StepGraph;

/* A rank of the graph stands for the rank (it ^ flipped) + shift, modulo the number of peers. */
typedef struct {
  int flipped, shift;
} Renumbering;

struct Schedule {
  StepGraph *graph;
  Renumbering renumbering;
  int sharers; /* holders beyond the first */
  gboolean made_graph;
};

void step_graph_unref(StepGraph *graph);

static inline Place
place_of(Buf buf)
{
  return buf.offset << PLACE_OFFSET_SHIFT | buf.slot;
}

static inline int
renumber(const StepGraph *graph, Renumbering renumbering, int rank)
{
  const int shifted = (rank ^ renumbering.flipped) + renumbering.shift;
  return shifted >= graph->peers ? shifted - graph->peers : shifted;
}

static inline gsize
place_offset(const StepGraph *graph, Renumbering renumbering, Place place, gsize length)
{
  const gsize offset = place >> PLACE_OFFSET_SHIFT;
  return place & PLACE_IS_BLOCK ? renumber(graph, renumbering, (int) offset) * length : offset;
}

static inline Buf
place_buf(const StepGraph *graph, Renumbering renumbering, Place place, gsize length)
{
  return (Buf){place & PLACE_SLOT, place_offset(graph, renumbering, place, length), length};
}
