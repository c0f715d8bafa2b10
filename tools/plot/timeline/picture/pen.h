/* Drawing the few things that a timeline is made of. Lengths are in points. */
#pragma once

#include <pango/pangocairo.h>

#include "sim/trace/trace.h"

#define INK 0x1A1A1A
#define FAINT_INK 0x666666
#define PAPER 0xFFFFFF

typedef struct {
  double x, y;
} Point;

typedef struct {
  double x, y, width, height;
} Box;

typedef struct {
  double size;
  Colour colour;
  gboolean bold;
  gboolean italic;
  Colour halo; /* an outline that keeps lines from crossing it; 0 for none */
} Font;

typedef struct {
  cairo_t *cairo;
  PangoLayout *layout;
  GString *words; /* all text that was drawn, as SVG text elements */
} Pen;

void pen_init(Pen *pen, cairo_surface_t *surface, double scale);
void pen_clear(Pen *pen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pen, pen_clear)

void pen_colour(Pen *pen, Colour colour, double opacity);
void pen_line(Pen *pen, Point from, Point to, double width);
void pen_fill(Pen *pen, Box box, Colour colour);
void pen_span(Pen *pen, Box box, const SpanStyle *style);
/* Control packets are dashed, with open heads. */
void pen_arrow(Pen *pen, Point from, Point to, const FlightKind *kind, double weight,
               double opacity);
void pen_path_line(Pen *pen, double weight); /* strokes the current path as the critical one */
void pen_mark(Pen *pen, Point centre, int number, gboolean is_note);

double pen_text_width(Pen *pen, Font font, const char *text);
/* `at` is halfway up the line; `anchor` is 0 for its left end, 0.5 for its middle, 1 for its right.
 */
void pen_text(Pen *pen, Font font, Point at, double anchor, const char *text);
/* Wraps the text to the width, from the top left corner. Returns its height. */
double pen_paragraph(Pen *pen, Font font, Point corner, double width, const char *text);
/* Black or white, whichever can be read on the style's colour. */
Colour ink_on(const SpanStyle *style);

/* The style's colour where there is no room for hatching. */
Colour flat_colour(const SpanStyle *style);

static inline double
colour_channel(Colour colour, int index)
{
  return (colour >> (16 - 8 * index) & 0xFF) / 255.0;
}
