/* How a schedule is built. */
#pragma once

#include "sim/base/id_map.h"
#include "sim/nbc_schedules/builder.h"
#include "sim/nbc_schedules/stored_schedule.h"

/* Neither a builder's arrays nor a graph are kept for the next schedule beyond this many steps. */
#define LARGEST_KEPT (1U << 18)

#define SCRATCH_ALIGNMENT 16

/* What slots, peers and STEP_NONE mean to the builder that is running. */
typedef struct Frame {
  const struct Frame *outer;
  Buf input, output; /* in the schedule's own slots */
  int size;
  PeerMap peers; /* to those of the outer frame */
  StepId start;
  gsize element;
  const Phase *phase; /* NULL in the outermost */
  int serial;         /* tells it from the schedule's other frames */
  gsize scratch_start;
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
  int frames;
  IdMap handshakes;  /* by frame and peer: the first wait's id, plus 1 */
  IdMap meetings;    /* by group: how many switch steps it has had */
  gboolean has_tags; /* its messages were given theirs */
  gboolean has_streams;
  gboolean operands_swap; /* a (op) b has the same bits as b (op) a */
  GError *mistake;        /* the first one; no step is added after it */
};

static inline gsize
sched_next_scratch(const Sched *sched)
{
  return (sched->scratch_length + SCRATCH_ALIGNMENT - 1) / SCRATCH_ALIGNMENT * SCRATCH_ALIGNMENT;
}

/* Records a mistake in the step that is being added. Returns FALSE. */
gboolean sched_fail(Sched *sched, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Checks a buffer of the running builder and rewrites it in the schedule's own slots. */
gboolean sched_resolve(Sched *sched, Buf *buf, gboolean written);

/* The same for a peer. */
gboolean sched_resolve_peer(Sched *sched, int *peer);
/* Adds a step whose buffers and peer have been resolved. */
StepId sched_add(Sched *sched, StoredStep step, StepId after);

/* Takes the builder's steps, which must have no mistake. */
Schedule *schedule_from(Sched *sched);
