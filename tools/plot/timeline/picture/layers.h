/* The layers of a picture, from the bottom up. */
#pragma once

#include "tools/plot/timeline/picture/room.h"

/* frame.c: the time axis and its grid, and the names of ranks and tracks. */
#define AXIS_HEIGHT 36.0
void draw_frame(Pen *pen, const Layout *layout);
/* The round step that cuts the range into at most about `parts`. */
gint64 round_step(gint64 range, int parts);

/* spans.c */
/* Marks the spans that go on beyond the part that is shown. */
void draw_continuations(Pen *pen, const Layout *layout);
void draw_spans(Pen *pen, const Layout *layout);
/* shading.c: in place of draw_spans, when there are too many. */
void draw_shading(Pen *pen, const Layout *layout);

/* arrows.c */
void draw_waits(Pen *pen, const Layout *layout);
void draw_arrows(Pen *pen, const Layout *layout);
void draw_critical_path(Pen *pen, const Layout *layout);
/* traffic.c: in place of draw_arrows, when there are too many. */
void draw_traffic(Pen *pen, const Layout *layout);
typedef enum {
  TRAFFIC_DATA,
  TRAFFIC_CONTROL,
  TRAFFIC_WAITING,
  TRAFFIC_KINDS,
} TrafficKind;
gboolean traffic_has(const Trace *trace, TrafficKind kind);
extern const SpanStyle traffic_styles[TRAFFIC_KINDS];

/* marks.c */
void draw_marks(Pen *pen, const Layout *layout, Room *room);
/* labels.c: the names of spans and packets, where there is room. */
void draw_labels(Pen *pen, const Layout *layout, Room *room);

/* arrows.c: where a packet's arrow begins and ends. */
void arrow_ends(const Layout *layout, const Flight *flight, Point *from, Point *to);
/* The same for a stretch of the critical path. FALSE if it is not shown. */
gboolean stretch_ends(const Layout *layout, const Stretch *stretch, Point *from, Point *to);
/* Has labels keep clear of both. */
void avoid_arrows(Room *room, const Layout *layout);

/* caption.c: the legend, the findings and the notes. Returns where they end. */
double draw_caption(Pen *pen, const Layout *layout, double top);
