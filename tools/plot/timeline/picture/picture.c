#include "tools/plot/timeline/picture/picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

#include "sim/base/error.h"
#include "tools/plot/timeline/picture/layers.h"

#define PNG_PIXELS_PER_POINT 2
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
draw_all(Pen *pen, const Layout *layout)
{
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
  room_init(&room, layout);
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

static cairo_status_t
append_bytes(void *file, const unsigned char *bytes, unsigned length)
{
  g_string_append_len(file, (const char *) bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
surface_new(PictureFormat format, double height, const char *title, GString *file)
{
  if (format == PICTURE_PNG)
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24,
                                      (int) PICTURE_WIDTH * PNG_PIXELS_PER_POINT,
                                      (int) height * PNG_PIXELS_PER_POINT);
  if (format == PICTURE_SVG)
    return cairo_svg_surface_create_for_stream(append_bytes, file, PICTURE_WIDTH, height);

  cairo_surface_t *pdf =
      cairo_pdf_surface_create_for_stream(append_bytes, file, PICTURE_WIDTH, height);
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, title);
  /* With no date, the same run gives the same bytes. */
  cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
  return pdf;
}

/* Cairo draws an SVG's text as outlines. Invisible text over them can be searched and copied. */
static void
add_svg_text(GString *svg, const char *title, const GString *words)
{
  g_autofree char *escaped = g_markup_escape_text(title, -1);
  g_autofree char *ending = g_strdup_printf(
      "<title>%s</title>\n<g font-family=\"DejaVu Sans\" fill-opacity=\"0\">\n%s</g>\n</svg>",
      escaped, words->str);

  g_string_replace(svg, "</svg>", ending, 1);
}

GBytes *
picture_draw(const Trace *trace, PictureFormat format, gboolean draw_path, GError **error)
{
  g_auto(Layout) layout = {0};
  const double height = lay_out(&layout, trace, draw_path);
  g_autoptr(GString) file = g_string_new(NULL);
  cairo_surface_t *surface = surface_new(format, height, trace->title, file);
  g_auto(Pen) pen;

  pen_init(&pen, surface, format == PICTURE_PNG ? PNG_PIXELS_PER_POINT : 1);
  draw_all(&pen, &layout);

  cairo_status_t status = cairo_status(pen.cairo);
  if (status == CAIRO_STATUS_SUCCESS && format == PICTURE_PNG)
    status = cairo_surface_write_to_png_stream(surface, append_bytes, file);
  cairo_surface_finish(surface);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS) {
    error_input(error, "cannot draw the timeline: %s", cairo_status_to_string(status));
    return NULL;
  }
  if (format == PICTURE_SVG)
    add_svg_text(file, trace->title, pen.words);
  return g_string_free_to_bytes(g_steal_pointer(&file));
}
