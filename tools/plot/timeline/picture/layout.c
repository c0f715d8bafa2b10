#include "tools/plot/timeline/picture/layout.h"

#include <math.h>

#define LABEL_WIDTH 88.0
#define PROGRAM_ROW 17.0
#define OTHER_ROW 11.0
#define LANE_GAP 15.0
/* Few lanes share this among their gaps, within these limits. */
#define WIDE_GAPS 110.0
#define WIDEST_GAP 40.0
#define LEAST_WIDE_GAP 18.0
#define PLOT_HEIGHT_LIMIT 860.0
/* Lanes shrink to this before rows are given up, and to the next before there are panels. */
#define READABLE_SCALE 0.7
#define LEAST_SCALE 0.2
#define PANELS_HEIGHT 520.0
#define PANEL_HEIGHT_LIMIT 360.0
#define PANEL_GAP 18.0
#define TRAFFIC_HEIGHT 60.0

/* In points, over all the spans of a kind in one lane. */
#define LEAST_VISIBLE 0.3

#define ROW_LIMIT 6
#define SHAPE_LIMIT 20000
#define ARROW_LIMIT 1200

typedef struct {
  guint64 spans[TRACK_COUNT];
  guint rows[TRACK_COUNT];
} Census;

static Census
take_census(const Trace *trace)
{
  Census census = {.rows[TRACK_PROGRAM] = 1};

  for (guint i = 0; i < trace->lanes->len; i++) {
    const Lane *lane = trace_lane(trace, i);
    for (Track track = 0; track < TRACK_COUNT; track++)
      census.rows[track] = MAX(census.rows[track], lane->rows[track]);
    for (guint j = 0; j < lane->spans->len; j++)
      census.spans[span_track(lane_span(lane, j))]++;
  }
  return census;
}

/* ---- A lane for each rank ---- */

/* Stacks the tracks of a lane, and returns the scale at which all lanes would fit. */
static double
stack_tracks(Layout *layout, const Census *census, guint row_limit, gboolean with_steps,
             double scale)
{
  double height = scale * LANE_GAP / 2;

  for (Track track = 0; track < TRACK_COUNT; track++) {
    TrackLayout *place = &layout->tracks[track];
    if (track == TRACK_WORK)
      continue;
    place->rows = track == TRACK_STEP && !with_steps ? 0 : MIN(census->rows[track], row_limit);
    place->row_height = scale * (track == TRACK_PROGRAM ? PROGRAM_ROW : OTHER_ROW);
    place->offset = height;
    height += place->rows * place->row_height;
  }
  height += scale * LANE_GAP / 2;
  for (Track track = 0; track < TRACK_COUNT; track++)
    layout->tracks[track].pitch = height;
  layout->scale = scale;
  layout->gap = scale * LANE_GAP;
  layout->plot.height = height * layout->trace->lanes->len;
  return fmin(1, scale * PLOT_HEIGHT_LIMIT / layout->plot.height);
}

/* Gives up detail until the lanes fit. FALSE if they never do. */
static gboolean
arrange_lanes(Layout *layout, const Census *census)
{
  static const struct {
    guint row_limit;
    gboolean with_steps;
    double least_scale;
  } attempts[] = {{ROW_LIMIT, TRUE, READABLE_SCALE},
                  {2, TRUE, READABLE_SCALE},
                  {2, FALSE, READABLE_SCALE},
                  {1, FALSE, LEAST_SCALE}};

  for (gsize i = 0; i < G_N_ELEMENTS(attempts); i++) {
    const double scale =
        stack_tracks(layout, census, attempts[i].row_limit, attempts[i].with_steps, 1);
    if (scale >= attempts[i].least_scale) {
      stack_tracks(layout, census, attempts[i].row_limit, attempts[i].with_steps, scale);
      return TRUE;
    }
  }
  return FALSE;
}

static void
pack_lanes(Layout *layout)
{
  const guint count = layout->trace->lanes->len;
  double height = 0;

  layout->packed = TRUE;
  layout->gap = CLAMP(WIDE_GAPS / count, LEAST_WIDE_GAP, WIDEST_GAP);
  for (guint lane = 0; lane < count; lane++) {
    const guint *rows = trace_lane(layout->trace, lane)->rows;
    height += lane > 0 ? layout->gap : LANE_GAP;
    layout->tops[lane][TRACK_PROGRAM] = layout->tops[lane][TRACK_WORK] = height;
    height += layout->tracks[TRACK_PROGRAM].row_height;
    for (Track track = TRACK_WORK + 1; track < TRACK_COUNT; track++) {
      layout->tops[lane][track] = height;
      height += MIN(rows[track], layout->tracks[track].rows) * layout->tracks[track].row_height;
    }
  }
  layout->plot.height = height + LANE_GAP / 2;
}

/* ---- A panel for each track ---- */

static void
arrange_panels(Layout *layout, const Census *census)
{
  double shares[TRACK_COUNT] = {0}, total = 0;

  for (Track track = 0; track < TRACK_COUNT; track++)
    if (track != TRACK_WORK && track != TRACK_STEP && census->rows[track] > 0)
      total += shares[track] = track == TRACK_PROGRAM ? 3.5 : 1;

  layout->in_panels = TRUE;
  layout->scale = LEAST_SCALE;
  layout->plot.height = 0;
  for (Track track = 0; track < TRACK_COUNT; track++) {
    const double height = floor(fmin(PANELS_HEIGHT * shares[track] / total, PANEL_HEIGHT_LIMIT));
    const double pitch = height / layout->trace->lanes->len;
    layout->tracks[track] =
        (TrackLayout){shares[track] > 0, pitch, layout->plot.height + PANEL_GAP, pitch};
    if (shares[track] > 0)
      layout->plot.height += PANEL_GAP + height;
  }
}

/* ---- What it shows, and what it does not ---- */

/* Work hides the part of its call that it lies over. */
static void
find_kinds_shown(Layout *layout, guint index)
{
  const Lane *lane = trace_lane(layout->trace, index);
  double widths[SPAN_KIND_COUNT] = {0};
  guint next_call = 0;
  Box box;

  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    const Span *call = span->kind == SPAN_WORK ? lane_call_around(lane, span, &next_call) : NULL;
    if (!layout_span(layout, index, span, &box))
      continue;
    widths[span->kind] += box.width;
    if (call != NULL)
      widths[call->kind] -= box.width;
  }
  for (SpanKind kind = 0; kind < SPAN_KIND_COUNT; kind++)
    layout->shows[kind] |=
        widths[kind] > (span_styles[kind].track == TRACK_LOCK ? 0 : LEAST_VISIBLE);
}

static void
note_omissions(Layout *layout, const Census *census)
{
  GPtrArray *notes = layout->notes;

  if (layout->shaded)
    g_ptr_array_add(notes,
                    g_strdup("Aggregated: each pixel blends the colours of what falls in it, "
                             "by their shares of the time."));
  if (layout->in_panels)
    g_ptr_array_add(
        notes, g_strdup_printf("The labels are those of rank %d.",
                               trace_lane(layout->trace, layout->trace->lanes->len / 2)->rank));
  if (layout->in_panels && census->rows[TRACK_LOCK] > 0)
    g_ptr_array_add(notes, g_strdup("Lock holders are enlarged."));
  if (!layout->has_arrows)
    g_ptr_array_add(notes, g_strdup_printf("The %u packets are aggregated into the bottom chart.",
                                           layout->trace->flights->len));
  for (Track track = 0; track < TRACK_COUNT; track++) {
    const guint rows = layout->tracks[track].rows;
    if (rows == 0 && census->rows[track] > 0)
      g_ptr_array_add(notes, g_strdup_printf("The %s are left out.", track_names[track]));
    else if (rows < census->rows[track])
      g_ptr_array_add(notes,
                      g_strdup_printf("Of up to %u rows of “%s”, %u %s drawn.", census->rows[track],
                                      track_names[track], rows, rows == 1 ? "is" : "are"));
  }
  if (notes->len > 0)
    g_ptr_array_add(notes, g_strdup("For more detail, choose a part with --timeline-ranks, "
                                    "--timeline-from and --timeline-to."));
}

void
layout_init(Layout *layout, const Trace *trace, gboolean draw_path, double top)
{
  const Census census = take_census(trace);
  guint64 shapes = 0;

  *layout = (Layout){
      .trace = trace,
      .horizon = trace_horizon(trace),
      .plot = {MARGIN + LABEL_WIDTH, round(top), PICTURE_WIDTH - 3 * MARGIN - LABEL_WIDTH, 0},
      .has_path = draw_path && trace->path != NULL && trace->path->length > 0,
      .notes = g_ptr_array_new_with_free_func(g_free)};
  if (!arrange_lanes(layout, &census))
    arrange_panels(layout, &census);
  else if (trace->lanes->len <= FEW_LANES)
    pack_lanes(layout);
  layout->tracks[TRACK_WORK] = layout->tracks[TRACK_PROGRAM];

  for (Track track = 0; track < TRACK_COUNT; track++)
    shapes += layout->tracks[track].rows > 0 ? census.spans[track] : 0;
  layout->shaded = layout->in_panels || shapes > SHAPE_LIMIT;
  layout->has_arrows = trace->flights->len <= (layout->in_panels ? 0 : ARROW_LIMIT);
  layout->traffic =
      (Box){layout->plot.x, layout->plot.y + layout->plot.height, layout->plot.width, 0};
  if (!layout->has_arrows) {
    layout->traffic.y += PANEL_GAP;
    layout->traffic.height = TRAFFIC_HEIGHT;
  }
  for (guint i = 0; i < trace->lanes->len; i++)
    find_kinds_shown(layout, i);
  note_omissions(layout, &census);
}

void
layout_clear(Layout *layout)
{
  g_clear_pointer(&layout->notes, g_ptr_array_unref);
}

double
layout_x(const Layout *layout, Time time)
{
  const Time from = layout->trace->from;
  return layout->plot.x +
         layout->plot.width * (double) (time - from) / (double) (layout->horizon - from);
}

Box
layout_row(const Layout *layout, guint lane, Track track, guint row)
{
  const TrackLayout *place = &layout->tracks[track];
  const double top =
      layout->packed ? layout->tops[lane][track] : place->offset + lane * place->pitch;
  return (Box){layout->plot.x, layout->plot.y + top + row * place->row_height, layout->plot.width,
               place->row_height};
}

double
layout_lane_top(const Layout *layout, guint lane)
{
  if (lane == layout->trace->lanes->len)
    return layout->plot.y + layout->plot.height;
  return fmax(layout->plot.y, layout_row(layout, lane, TRACK_PROGRAM, 0).y - layout->gap / 2);
}

gboolean
layout_span(const Layout *layout, guint lane, const Span *span, Box *box)
{
  if (span->row >= layout->tracks[span_track(span)].rows)
    return FALSE;
  *box = layout_row(layout, lane, span_track(span), span->row);
  box->x = layout_x(layout, MAX(span->start, layout->trace->from));
  box->width =
      layout_x(layout, span->unfinished ? layout->horizon : MIN(span->end, layout->trace->to)) -
      box->x;
  return TRUE;
}

double
layout_bottom(const Layout *layout)
{
  return layout->traffic.y + layout->traffic.height;
}
