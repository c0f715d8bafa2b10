/* How a schedule is stored and built. A million of them must fit in memory at once, so a step names
 * its buffers by their index in a table, and all lists of successors share one array. */
#pragma once

#include "sim/nbc_schedules/builder.h"

typedef struct {
  guint64 slot : 2;
  guint64 offset : 62;
  guint64 length;
} StoredBuf;

typedef struct {
  guint32 kind : 3;
  guint32 waits : 29;
  guint32 successors_end; /* they begin where those of the step before end */
  union {
    struct {
      guint32 data;
      gint32 peer, tag;
    } message;
    struct {
      guint32 from, to;
      guint32 shuffle; /* counts from 1 */
    } copy;
    struct {
      guint32 left, right, result;
    } reduce;
    guint32 duration[2]; /* a Time, without its alignment */
  };
} StoredStep;

struct Shuffle {
  gboolean packs; /* the scattered side is the source */
  gsize piece;
  gsize (*offset)(gconstpointer context, gsize index);
  gpointer context;
};

/* The arrays follow it in the same allocation. */
struct Schedule {
  int step_count, shuffle_count;
  int sharers; /* holders beyond the first */
  gsize footprint;
  gsize slot_lengths[SLOT_COUNT];
  StoredBuf *bufs;
  Shuffle *shuffles;
  StoredStep *steps;
  Successor *successors;
};

/* What slots, peers and STEP_NONE mean to the builder that is running. */
typedef struct Frame {
  const struct Frame *outer;
  Buf input, output; /* in the schedule's own slots */
  int size;
  PeerMap peers; /* to those of the outer frame */
  StepId start;
  gsize element;
} Frame;

typedef struct {
  StepId from;
  Successor to;
} Edge;

/* An array that grows. Steps are added by the hundred million, and GArray would double the cost. */
#define GROWING(Type)                                                                              \
  struct {                                                                                         \
    Type *items;                                                                                   \
    guint count, room;                                                                             \
  }

/* The next item, not yet set. */
#define GROW(array)                                                                                \
  (((array).count == (array).room                                                                  \
        ? (void) ((array).items = g_realloc_n((array).items, (array).room = 2 * (array).room + 64, \
                                              sizeof *(array).items))                              \
        : (void) 0),                                                                               \
   &(array).items[(array).count++])

struct Sched {
  Frame outermost;
  const Frame *frame;
  gsize scratch_length;
  GROWING(StoredStep) steps; /* until the end, successors_end is their number */
  GROWING(StoredBuf) bufs;
  GROWING(Edge) edges;
  GROWING(Shuffle) shuffles;
  GHashTable *ordinals; /* of the next message, by peer and direction */
  GError *mistake;      /* the first one; no step is added after it */
};

/* Records a mistake in the step that is being added. Returns FALSE. */
gboolean sched_fail(Sched *sched, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Checks a buffer of the running builder and rewrites it in the schedule's own slots. */
gboolean sched_resolve(Sched *sched, Buf *buf, gboolean written);

/* Takes the builder's steps, which must have no mistake. */
Schedule *schedule_from(Sched *sched);
