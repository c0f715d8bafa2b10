/* What a timeline shows of a run, whatever its format. Times count from the start of the run or of
 * its measured region. All text is valid UTF-8 on one line, and lasts as long as the trace. */
#pragma once

#include "sim/trace/critical_path.h"

/* The parts of a rank's lane, from the top. */
typedef enum {
  TRACK_PROGRAM,
  TRACK_WORK, /* lies over TRACK_PROGRAM: what it leaves bare of a call is waiting */
  TRACK_THREAD,
  TRACK_NIC,
  TRACK_COLLECTIVE,
  TRACK_STEP,
  TRACK_ACCESS,
  TRACK_EXPOSURE,
  TRACK_LOCK,
  TRACK_COUNT,
} Track;

extern const char *const track_names[TRACK_COUNT];

typedef enum {
  SPAN_COMPUTE,
  SPAN_WORK,
  SPAN_CALL,
  SPAN_STUCK_CALL,
  SPAN_THREAD_WORK,
  SPAN_NIC_WORK,
  SPAN_COLLECTIVE,
  SPAN_SEND_STEP,
  SPAN_RECEIVE_STEP,
  SPAN_LOCAL_STEP,
  SPAN_MAYBE_FENCE,
  SPAN_FENCE,
  SPAN_ACCESS,
  SPAN_PASSIVE,
  SPAN_EXPOSURE,
  SPAN_LOCK_WAIT,
  SPAN_LOCK_SHARED,
  SPAN_LOCK_EXCLUSIVE,
  SPAN_KIND_COUNT,
} SpanKind;

typedef guint32 Colour; /* 0xRRGGBB */

typedef struct {
  const char *legend;
  Track track;
  Colour colour;
  gboolean hatched;
} SpanStyle;

extern const SpanStyle span_styles[SPAN_KIND_COUNT];

#define COLOUR_PROGRESS_WAIT 0xF0701A
#define COLOUR_CRITICAL_PATH 0xEE3377
#define COLOUR_FINDING 0xCC3311

#define NO_PEER (-1)

typedef struct {
  Time start, end;        /* true, though either may lie outside the part that is shown */
  guint32 opened, closed; /* among things of one moment, causes have lower numbers than effects */
  const char *name;
  const char *place; /* "halo.c:31", or NULL */
  guint64 bytes;
  int peer;
  guint repeats; /* further polls, back to back with the first, that it stands for */
  guint row;     /* the spans in one row of a track do not overlap */
  guint8 kind;
  guint8 communicates; /* of a call: it is not a mere query */
  guint8 unfinished;   /* a failed run ended first */
} Span;

typedef struct {
  int rank;
  const char *seat; /* "host 3, NIC 1", or NULL */
  GArray *spans;    /* by track, then by start */
  guint rows[TRACK_COUNT];
} Lane;

/* The label of the packets that make and free windows. */
#define SET_UP_LABEL "window set-up"

typedef struct {
  const char *label;
  gboolean is_control;
  Colour colour;
} FlightKind;

/* One packet. */
typedef struct {
  Time sent, arrived;
  Time waited; /* for progress, after it arrived */
  guint64 bytes;
  int source, target;
  guint kind;        /* an index into flight_kinds */
  gboolean unserved; /* it was still waiting when the run ended */
} Flight;

/* Where one rank took part in a finding. */
typedef struct {
  Time time;
  int rank;
  int number; /* of the finding, from 1; its repeats share it */
  gboolean is_note, is_repeat;
  const char *rule, *place, *text;
  const char *remedy; /* or NULL */
} Mark;

/* A row of a program's profile, which is of the whole run. */
typedef struct {
  const char *call, *place;
  guint64 calls;
  double time, wait; /* in picoseconds, summed over the ranks */
  int waited_for;    /* or NO_PEER */
} SiteTotals;

/* The part of a run that a trace shows. */
typedef struct {
  GArray *ranks; /* of gint64; NULL for all */
  Time from, to;
} Selection;

typedef struct {
  const char *title;
  int ranks;     /* of the run; the lanes may be fewer */
  Time duration; /* of the run */
  Time from, to; /* the part that is shown */
  gboolean failed;
  gboolean has_windows;
  GArray *lanes; /* by rank */
  GArray *flights, *flight_kinds;
  GArray *marks;
  GArray *choices;    /* of Mark: what led to a counterexample, in order */
  GArray *sites;      /* of SiteTotals */
  CriticalPath *path; /* or NULL */
  GPtrArray *notes;   /* sentences on what is left out */
  GHashTable *code;   /* from a place to the text of that line, if its file can be read */
  GStringChunk *texts;
} Trace;

Trace *trace_new(int ranks);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* Text that the trace keeps, made fit to show. Equal texts give the same pointer. */
const char *trace_text(Trace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The index of the rank's lane, or -1 if it is not shown. */
int trace_lane_of(const Trace *trace, int rank);
gboolean trace_shows_mark(const Trace *trace, const Mark *mark);
/* "before", "after" or "before and after": where the span goes on beyond the part that is shown.
 * NULL if it does not. */
const char *trace_span_continues(const Trace *trace, const Span *span);
/* Whether the axis goes on past the moment at which the run failed. */
gboolean trace_shows_failure(const Trace *trace);
/* Where a picture's axis ends: after a failure, far enough past the end to show who is stuck. */
Time trace_horizon(const Trace *trace);

/* The call in which the work is done, or NULL: a rank of a built-in scenario that has finished
 * serves the others outside any. `*next` starts at 0 and moves on, as work is asked about in its
 * order. */
const Span *lane_call_around(const Lane *lane, const Span *work, guint *next);

/* "MPI_Put (rank 3)", "recv from 2", "MPI_Test ×40". */
char *span_label(const Span *span);

static inline Track
span_track(const Span *span)
{
  return span_styles[span->kind].track;
}

static inline const Lane *
trace_lane(const Trace *trace, guint index)
{
  return &g_array_index(trace->lanes, Lane, index);
}

static inline const Span *
lane_span(const Lane *lane, guint index)
{
  return &g_array_index(lane->spans, Span, index);
}

static inline const Flight *
trace_flight(const Trace *trace, guint index)
{
  return &g_array_index(trace->flights, Flight, index);
}

static inline const FlightKind *
trace_flight_kind(const Trace *trace, guint kind)
{
  return &g_array_index(trace->flight_kinds, FlightKind, kind);
}

static inline const Mark *
trace_mark(const Trace *trace, guint index)
{
  return &g_array_index(trace->marks, Mark, index);
}
