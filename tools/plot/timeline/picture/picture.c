#include "tools/plot/timeline/picture/picture.h"

#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

/* More arrows than this would hide a critical path under them. */
#define ARROWS_OVER_PATH 120

/* It shrinks a little before it wraps. Returns where it ends. */
static double
draw_title(Pen *pen, const Trace *trace)
{
  Font font = {.size = 11, .colour = INK, .bold = TRUE};
  const double fitting =
      0.99 * font.size * (PICTURE_WIDTH - 2 * MARGIN) / pen_text_width(pen, font, trace->title);

  font.size = CLAMP(fitting, 9, font.size);
  return 1.5 * MARGIN + pen_paragraph(pen, font, (Point){MARGIN, MARGIN},
                                      PICTURE_WIDTH - 2 * MARGIN, trace->title);
}

static void
draw_all(Pen *pen, gconstpointer data)
{
  const Layout *layout = data;
  const gboolean path_on_top = layout->trace->flights->len > ARROWS_OVER_PATH;
  g_auto(Room) room;

  pen_colour(pen, PAPER, 1);
  cairo_paint(pen->cairo);
  draw_title(pen, layout->trace);
  draw_frame(pen, layout);
  (layout->shaded ? draw_shading : draw_spans)(pen, layout);
  if (!layout->in_panels)
    draw_continuations(pen, layout);
  if (layout->has_arrows)
    draw_waits(pen, layout);
  if (layout->has_path && !path_on_top)
    draw_critical_path(pen, layout);
  (layout->has_arrows ? draw_arrows : draw_traffic)(pen, layout);
  if (layout->has_path && path_on_top)
    draw_critical_path(pen, layout);
  room_init(&room);
  avoid_arrows(&room, layout);
  draw_marks(pen, layout, &room);
  draw_labels(pen, layout, &room);
  draw_caption(pen, layout, layout_bottom(layout) + AXIS_HEIGHT);
}

/* How the title and the caption wrap decides the height, so they are first drawn on nothing. */
static double
lay_out(Layout *layout, const Trace *trace, gboolean draw_path)
{
  cairo_surface_t *nothing = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
  g_auto(Pen) pen;

  pen_init(&pen, nothing, 1);
  cairo_surface_destroy(nothing);
  layout_init(layout, trace, draw_path, draw_title(&pen, trace));
  return ceil(draw_caption(&pen, layout, layout_bottom(layout) + AXIS_HEIGHT) + MARGIN);
}

GBytes *
picture_draw(const Trace *trace, PictureFormat format, gboolean draw_path, GError **error)
{
  g_auto(Layout) layout = {0};
  const double height = lay_out(&layout, trace, draw_path);

  return canvas_draw(format, height, trace->title, draw_all, &layout, error);
}
