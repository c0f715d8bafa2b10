/* What the files that make a sketch share. Times are the run's own until a span is kept. */
#pragma once

#include "sim/base/event.h"
#include "sim/check/source_lines.h"
#include "sim/trace/trace.h"

/* A span whose end is not known yet. */
typedef struct {
  Span span;
  guint64 key; /* its operation or window */
} OpenSpan;

/* A rank that is shown. */
typedef struct {
  GArray *spans;     /* its lane's */
  GQueue open;       /* of OpenSpan, the oldest first */
  GQueue open_steps; /* the same, for some of the sends and receives under way */
  Span call;         /* the one under way, or the last */
  gboolean in_call, only_polls, has_ended;
  guint last_poll;                /* one past the index of the last call, if that only polled */
  guint last_work[AGENT_NIC + 1]; /* one past the index of each agent's last span */
  Time free_since;                /* when its last call or computation ended */
  GHashTable *places;             /* the set of those at which it has made a call */
  GHashTable *windows;            /* from WindowId to RankWindow */
} RankSketch;

typedef struct Sketch Sketch;
struct Sketch {
  Trace *trace;
  Selection selection;
  RankSketch *ranks; /* one for each lane */
  Time origin;
  gboolean stopped;
  guint32 order;       /* counts the events */
  Time last_change;    /* when the last thing other than a repeated poll happened */
  GArray *flight_ids;  /* the EventId of each flight */
  GHashTable *places;  /* from SourceLine to text */
  GHashTable *windows; /* from WindowId to its number, from 1 */
  const char **calls;  /* the latest of each rank, shown or not */
  GHashTable
      *window_calls;    /* from the OpId of a schedule in an MPI_Win_* call to its packets' label */
  GHashTable *findings; /* from rule and places to the finding's number */
  GHashTable *marked;   /* the numbers and ranks that have a mark */
};

/* NULL if the rank is not shown. */
RankSketch *sketch_rank(const Sketch *sketch, int rank);
/* "halo.c:31"; NULL for no line, and for a site outside the user's program. */
const char *sketch_line(Sketch *sketch, const SourceLine *line);
const char *sketch_place(Sketch *sketch, Site site);

/* Keeps the span if the selection shows any of it. */
gboolean sketch_keep(Sketch *sketch, RankSketch *rank, Span span);
void sketch_open(const Sketch *sketch, GQueue *open, Span span, guint64 key);
/* Ends the oldest open span that has this key and peer and is of a kind from `first` to `last`. */
void sketch_close(Sketch *sketch, RankSketch *rank, SpanKind first, SpanKind last, guint64 key,
                  int peer, Time end);

/* activity.c: calls, work and collectives. */
void activity_add(Sketch *sketch, RankSketch *rank, const Event *event);
/* What the rank was doing when the recording ended. */
void activity_stop(Sketch *sketch, RankSketch *rank, Time end, gboolean failed);

/* epochs.c: epochs and locks. */
void epochs_add(Sketch *sketch, RankSketch *rank, const Event *event);

/* flights.c */
void flights_add(Sketch *sketch, const Event *packet);
void flights_serve(Sketch *sketch, const Event *receive, Time waited);
/* Drops those that the trace does not show, and gives the kinds of the others their colours. */
void flights_finish(Trace *trace);

/* marks.c */
void marks_add(Sketch *sketch, const Event *finding);

/* rows.c: sorts the lane's spans and gives each a row. */
void rows_assign(Lane *lane);
