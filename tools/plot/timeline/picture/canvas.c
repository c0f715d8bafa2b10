#include "tools/plot/timeline/picture/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "sim/base/error.h"

#define PNG_PIXELS_PER_POINT 2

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
canvas_draw(PictureFormat format, double height, const char *title, DrawFunc draw,
            gconstpointer data, GError **error)
{
  g_autoptr(GString) file = g_string_new(NULL);
  cairo_surface_t *surface = surface_new(format, height, title, file);
  g_auto(Pen) pen;

  pen_init(&pen, surface, format == PICTURE_PNG ? PNG_PIXELS_PER_POINT : 1);
  draw(&pen, data);

  cairo_status_t status = cairo_status(pen.cairo);
  if (status == CAIRO_STATUS_SUCCESS && format == PICTURE_PNG)
    status = cairo_surface_write_to_png_stream(surface, append_bytes, file);
  cairo_surface_finish(surface);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS) {
    error_input(error, "cannot draw the picture: %s", cairo_status_to_string(status));
    return NULL;
  }
  if (format == PICTURE_SVG)
    add_svg_text(file, title, pen.words);
  return g_string_free_to_bytes(g_steal_pointer(&file));
}
