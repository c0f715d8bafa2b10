#include "tools/plot/timeline/picture/pen.h"

#include <math.h>

#define HATCH_PITCH 5.0
#define PARAGRAPH_LINES 4

void
pen_init(Pen *pen, cairo_surface_t *surface, double scale)
{
  cairo_font_options_t *options = cairo_font_options_create();

  pen->cairo = cairo_create(surface);
  cairo_scale(pen->cairo, scale, scale);
  pen->layout = pango_cairo_create_layout(pen->cairo);
  pen->words = g_string_new(NULL);

  /* Text must be as wide on every surface as it was when it was measured. */
  PangoContext *context = pango_layout_get_context(pen->layout);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  pango_context_set_round_glyph_positions(context, FALSE);
  cairo_font_options_destroy(options);
}

void
pen_clear(Pen *pen)
{
  g_object_unref(pen->layout);
  cairo_destroy(pen->cairo);
  g_string_free(pen->words, TRUE);
}

/* ---- Shapes ---- */

void
pen_colour(Pen *pen, Colour colour, double opacity)
{
  cairo_set_source_rgba(pen->cairo, colour_channel(colour, 0), colour_channel(colour, 1),
                        colour_channel(colour, 2), opacity);
}

void
pen_line(Pen *pen, Point from, Point to, double width)
{
  cairo_set_line_width(pen->cairo, width);
  cairo_move_to(pen->cairo, from.x, from.y);
  cairo_line_to(pen->cairo, to.x, to.y);
  cairo_stroke(pen->cairo);
}

void
pen_fill(Pen *pen, Box box, Colour colour)
{
  pen_colour(pen, colour, 1);
  cairo_rectangle(pen->cairo, box.x, box.y, box.width, box.height);
  cairo_fill(pen->cairo);
}

/* Each stripe is cut to the box by hand, as a clip for each box makes vector files slow to show. */
static void
hatch(Pen *pen, Box box, Colour colour)
{
  const double bottom = box.y + box.height;
  const int first = (int) ceil((box.x - box.height) / HATCH_PITCH);

  for (int stripe = first; stripe * HATCH_PITCH < box.x + box.width; stripe++) {
    const double foot = stripe * HATCH_PITCH;
    const double left = fmax(foot, box.x), right = fmin(foot + box.height, box.x + box.width);
    cairo_move_to(pen->cairo, left, bottom - (left - foot));
    cairo_line_to(pen->cairo, right, bottom - (right - foot));
  }
  pen_colour(pen, colour, 1);
  cairo_set_line_width(pen->cairo, 1.1);
  cairo_stroke(pen->cairo);
}

void
pen_span(Pen *pen, Box box, const SpanStyle *style)
{
  pen_fill(pen, box, style->hatched ? PAPER : style->colour);
  if (style->hatched)
    hatch(pen, box, style->colour);
  if (box.width < 1.5 || box.height < 4)
    return;
  pen_colour(pen, INK, style->track == TRACK_WORK ? 0.15 : 0.45);
  cairo_set_line_width(pen->cairo, 0.35);
  cairo_rectangle(pen->cairo, box.x, box.y, box.width, box.height);
  cairo_stroke(pen->cairo);
}

void
pen_arrow(Pen *pen, Point from, Point to, const FlightKind *kind, double weight, double opacity)
{
  const double angle = atan2(to.y - from.y, to.x - from.x);
  const double head = 5.5 * weight, spread = 0.36;
  const Point neck = {to.x - 0.8 * head * cos(angle), to.y - 0.8 * head * sin(angle)};
  const double dashes[] = {3, 1.8};
  cairo_t *cairo = pen->cairo;

  pen_colour(pen, kind->colour, opacity);
  cairo_set_dash(cairo, dashes, kind->is_control ? 2 : 0, 0);
  pen_line(pen, from, kind->is_control ? to : neck, weight * (kind->is_control ? 0.7 : 1));
  cairo_set_dash(cairo, NULL, 0, 0);

  cairo_move_to(cairo, to.x - head * cos(angle - spread), to.y - head * sin(angle - spread));
  cairo_line_to(cairo, to.x, to.y);
  cairo_line_to(cairo, to.x - head * cos(angle + spread), to.y - head * sin(angle + spread));
  if (kind->is_control)
    cairo_stroke(cairo);
  else
    cairo_fill(cairo);
}

void
pen_path_line(Pen *pen, double weight)
{
  cairo_save(pen->cairo);
  cairo_set_line_join(pen->cairo, CAIRO_LINE_JOIN_ROUND);
  /* Colour alone would not tell it from computation for every reader. */
  pen_colour(pen, PAPER, 1);
  cairo_set_line_width(pen->cairo, 3.4 * weight);
  cairo_stroke_preserve(pen->cairo);
  pen_colour(pen, COLOUR_CRITICAL_PATH, 0.85);
  cairo_set_line_width(pen->cairo, 2.4 * weight);
  cairo_stroke(pen->cairo);
  cairo_restore(pen->cairo);
}

void
pen_mark(Pen *pen, Point centre, int number, gboolean is_note)
{
  g_autofree char *text = g_strdup_printf("%d", number);

  cairo_new_path(pen->cairo);
  cairo_arc(pen->cairo, centre.x, centre.y, 6, 0, 2 * G_PI);
  pen_colour(pen, is_note ? PAPER : COLOUR_FINDING, 1);
  cairo_fill_preserve(pen->cairo);
  pen_colour(pen, is_note ? COLOUR_FINDING : PAPER, 1);
  cairo_set_line_width(pen->cairo, 1);
  cairo_stroke(pen->cairo);
  pen_text(pen, (Font){.size = 7.5, .colour = is_note ? COLOUR_FINDING : PAPER, .bold = TRUE},
           centre, 0.5, text);
}

/* ---- Text ---- */

/* A negative width leaves it on one line. Returns the size that it takes. */
static Point
set_text(Pen *pen, Font font, double width, const char *text)
{
  PangoFontDescription *description = pango_font_description_from_string("DejaVu Sans");
  int across = 0, down = 0;

  pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
  pango_font_description_set_weight(description,
                                    font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style(description,
                                   font.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_layout_set_font_description(pen->layout, description);
  pango_font_description_free(description);
  pango_layout_set_width(pen->layout, width < 0 ? -1 : pango_units_from_double(width));
  pango_layout_set_wrap(pen->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(pen->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height(pen->layout, -PARAGRAPH_LINES);
  pango_layout_set_text(pen->layout, text, -1);
  pango_layout_get_size(pen->layout, &across, &down);
  return (Point){pango_units_to_double(across), pango_units_to_double(down)};
}

static void
show_text(Pen *pen, Font font, Point corner)
{
  g_autofree char *escaped = g_markup_escape_text(pango_layout_get_text(pen->layout), -1);
  const double baseline = corner.y + pango_units_to_double(pango_layout_get_baseline(pen->layout));

  if (font.halo != 0) {
    cairo_move_to(pen->cairo, corner.x, corner.y);
    pango_cairo_layout_path(pen->cairo, pen->layout);
    pen_colour(pen, font.halo, 0.8);
    cairo_set_line_width(pen->cairo, 2.4);
    cairo_set_line_join(pen->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(pen->cairo);
  }
  cairo_move_to(pen->cairo, corner.x, corner.y);
  pen_colour(pen, font.colour, 1);
  pango_cairo_show_layout(pen->cairo, pen->layout);
  cairo_new_path(pen->cairo);
  g_string_append_printf(pen->words, "<text x=\"%ld\" y=\"%ld\" font-size=\"%ld\">%s</text>\n",
                         lround(corner.x), lround(baseline), lround(font.size), escaped);
}

double
pen_text_width(Pen *pen, Font font, const char *text)
{
  return set_text(pen, font, -1, text).x;
}

void
pen_text(Pen *pen, Font font, Point at, double anchor, const char *text)
{
  const Point size = set_text(pen, font, -1, text);
  show_text(pen, font, (Point){at.x - anchor * size.x, at.y - size.y / 2});
}

double
pen_paragraph(Pen *pen, Font font, Point corner, double width, const char *text)
{
  const Point size = set_text(pen, font, width, text);

  show_text(pen, font, corner);
  return size.y;
}

Colour
flat_colour(const SpanStyle *style)
{
  const Colour halfway_to_white = (style->colour >> 1 & 0x7F7F7F) + 0x808080;
  return style->hatched ? halfway_to_white : style->colour;
}

Colour
ink_on(const SpanStyle *style)
{
  const double lightness = 0.3 * colour_channel(style->colour, 0) +
                           0.59 * colour_channel(style->colour, 1) +
                           0.11 * colour_channel(style->colour, 2);
  return lightness < 0.5 && !style->hatched ? PAPER : INK;
}
