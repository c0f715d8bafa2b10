/* How a schedule is built. */
#pragma once

#include "sim/nbc_schedules/builder.h"
#include "sim/nbc_schedules/stored_schedule.h"

/* Neither a builder's arrays nor a graph are kept for the next schedule beyond this many steps. */
#define LARGEST_KEPT (1U << 18)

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
  StepId required;
  guint step : 31;
  guint on_start : 1;
} Edge;

/* An array that grows. Steps are added by the hundred million, and GArray would double the cost. */
#define GROWING(Type)                                                                              \
  struct {                                                                                         \
    Type *items;                                                                                   \
    guint count, room;                                                                             \
  }

/* The next item, not yet set. */
#define GROW(array)                                                                                \
  ((G_UNLIKELY((array).count == (array).room)                                                      \
        ? (void) ((array).items = g_realloc_n((array).items, (array).room = 2 * (array).room + 64, \
                                              sizeof *(array).items))                              \
        : (void) 0),                                                                               \
   &(array).items[(array).count++])

struct Sched {
  Frame outermost;
  const Frame *frame;
  gsize scratch_length;
  GROWING(StoredStep) steps;
  GROWING(Edge) edges;
  GROWING(Shuffle) shuffles;
  gboolean has_tags; /* its messages were given theirs */
  gboolean has_streams;
  gboolean operands_swap; /* a (op) b has the same bits as b (op) a */
  GError *mistake;        /* the first one; no step is added after it */
};

/* Records a mistake in the step that is being added. Returns FALSE. */
gboolean sched_fail(Sched *sched, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Checks a buffer of the running builder and rewrites it in the schedule's own slots. */
gboolean sched_resolve(Sched *sched, Buf *buf, gboolean written);

/* Takes the builder's steps, which must have no mistake. */
Schedule *schedule_from(Sched *sched);
