/* How much of a trace a picture has room for, and where each part of it goes. */
#pragma once

#include "tools/plot/timeline/picture/canvas.h"

#define MARGIN 12.0
/* Lanes any smaller have no room for labels between them. */
#define ROOMY_SCALE 0.8
/* Up to this many lanes have only the rows that they use, and wide gaps for the arrows. */
#define FEW_LANES 8

typedef struct {
  guint rows; /* 0 if the track is not drawn */
  double row_height;
  double offset; /* of the first lane's first row, from the top of the plot */
  double pitch;  /* from one lane to the next */
} TrackLayout;

typedef struct {
  const Trace *trace;
  Time horizon;
  Box plot;    /* the lanes */
  Box traffic; /* the chart of packets under way, which stands in for arrows; or of no height */
  TrackLayout tracks[TRACK_COUNT];
  gboolean packed; /* there are few lanes, and `tops` replaces the tracks' offsets and pitches */
  double tops[FEW_LANES][TRACK_COUNT];
  double gap;         /* between lanes */
  double scale;       /* of the rows, against their full height */
  gboolean in_panels; /* a panel for each track, in place of a lane for each rank */
  gboolean shaded;    /* spans are blended into pixels */
  gboolean has_arrows;
  gboolean has_path;
  gboolean shows[SPAN_KIND_COUNT]; /* enough of it to be seen */
  GPtrArray *notes;                /* on what is left out or merged */
} Layout;

/* The plot begins at `top`. */
void layout_init(Layout *layout, const Trace *trace, gboolean draw_path, double top);
void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

double layout_x(const Layout *layout, Time time);
/* A row's whole width. */
Box layout_row(const Layout *layout, guint lane, Track track, guint row);
/* Where the gap above a lane has its middle; for the lane after the last, where the plot ends. */
double layout_lane_top(const Layout *layout, guint lane);
/* FALSE if the span is not drawn. */
gboolean layout_span(const Layout *layout, guint lane, const Span *span, Box *box);
/* Where the time axis goes. */
double layout_bottom(const Layout *layout);
