/* Any number of spans as one image, whose pixels are the mean colour of what they cover. */
#include <math.h>

#include "tools/plot/timeline/picture/layers.h"

#define PIXELS_PER_POINT 2
#define HOLDER_PIXELS 3
/* A call this wide begins with a dark edge, which tells it from the one before. */
#define EDGED_CALL_PIXELS 12

typedef struct {
  float channels[3]; /* colours times the area that they cover */
  float area;
} Blend;

typedef struct {
  Blend *pixels;
  int width, height;
} Image;

/* Work replaces the waiting that its call has put there, so it adds a difference and no area. */
static Blend
blend_of(const Span *span, const Span *call)
{
  Blend blend = {.area = call != NULL ? 0 : 1};

  for (int i = 0; i < 3; i++)
    blend.channels[i] =
        (float) (colour_channel(flat_colour(&span_styles[span->kind]), i) -
                 (call != NULL ? colour_channel(flat_colour(&span_styles[call->kind]), i) : 0));
  return blend;
}

static void
add_box(Image *image, Box box, Blend blend)
{
  const double right = fmin(box.x + box.width, image->width);
  const double bottom = fmin(box.y + box.height, image->height);

  for (int y = (int) box.y; y < bottom; y++) {
    const double height = fmin(y + 1, bottom) - fmax(y, box.y);
    for (int x = (int) box.x; x < right; x++) {
      const float share = (float) (height * (fmin(x + 1, right) - fmax(x, box.x)));
      Blend *pixel = &image->pixels[(gsize) y * image->width + x];
      for (int i = 0; i < 3; i++)
        pixel->channels[i] += share * blend.channels[i];
      pixel->area += share * blend.area;
    }
  }
}

static Box
in_pixels(const Layout *layout, Box box)
{
  return (Box){PIXELS_PER_POINT * (box.x - layout->plot.x),
               PIXELS_PER_POINT * (box.y - layout->plot.y), PIXELS_PER_POINT * box.width,
               PIXELS_PER_POINT * box.height};
}

static void
add_lane(Image *image, const Layout *layout, guint index)
{
  const Lane *lane = trace_lane(layout->trace, index);
  const Blend edge = {.channels = {-0.4F, -0.4F, -0.4F}};
  guint call = 0;
  Box box;

  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    if (!layout_span(layout, index, span, &box))
      continue;
    box = in_pixels(layout, box);
    add_box(image, box,
            blend_of(span, span->kind == SPAN_WORK ? lane_call_around(lane, span, &call) : NULL));
    if (span_track(span) == TRACK_PROGRAM && box.width >= EDGED_CALL_PIXELS)
      add_box(image, (Box){box.x, box.y, 1, box.height}, edge);
  }
}

/* Cairo's pixels are premultiplied by their opacity, which here is the area. */
static guint32
pixel_of(const Blend *blend)
{
  const float opacity = CLAMP(blend->area, 0, 1);
  guint32 pixel = (guint32) lroundf(255 * opacity);

  for (int i = 0; i < 3; i++)
    pixel = pixel << 8 | (guint32) lroundf(255 * CLAMP(blend->channels[i], 0, opacity));
  return pixel;
}

static cairo_surface_t *
surface_of(const Image *image)
{
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data(surface);
  const gsize stride = cairo_image_surface_get_stride(surface) / sizeof *pixels;

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      pixels[y * stride + x] = pixel_of(&image->pixels[(gsize) y * image->width + x]);
  cairo_surface_mark_dirty(surface);
  return surface;
}

/* One holder among a thousand waiters would blend away, and the holder is what matters. */
static void
show_lock_holders(Image *image, const Layout *layout, guint index)
{
  const Lane *lane = trace_lane(layout->trace, index);
  Box box;

  for (guint i = 0; i < lane->spans->len; i++) {
    const Span *span = lane_span(lane, i);
    if ((span->kind != SPAN_LOCK_SHARED && span->kind != SPAN_LOCK_EXCLUSIVE) ||
        !layout_span(layout, index, span, &box))
      continue;
    box = in_pixels(layout, box);
    const int right = MIN((int) (box.x + fmax(box.width, HOLDER_PIXELS)), image->width);
    const int bottom = MIN((int) (box.y + fmax(box.height, HOLDER_PIXELS)), image->height);
    for (int y = (int) box.y; y < bottom; y++)
      for (int x = (int) box.x; x < right; x++)
        image->pixels[(gsize) y * image->width + x] = blend_of(span, NULL);
  }
}

void
draw_shading(Pen *pen, const Layout *layout)
{
  Image image = {.width = (int) ceil(layout->plot.width * PIXELS_PER_POINT),
                 .height = (int) ceil(layout->plot.height * PIXELS_PER_POINT)};

  image.pixels = g_new0(Blend, (gsize) image.width * image.height);
  for (guint i = 0; i < layout->trace->lanes->len; i++)
    add_lane(&image, layout, i);
  for (guint i = 0; layout->in_panels && i < layout->trace->lanes->len; i++)
    show_lock_holders(&image, layout, i);

  cairo_surface_t *surface = surface_of(&image);
  cairo_save(pen->cairo);
  cairo_translate(pen->cairo, layout->plot.x, layout->plot.y);
  cairo_scale(pen->cairo, 1.0 / PIXELS_PER_POINT, 1.0 / PIXELS_PER_POINT);
  cairo_set_source_surface(pen->cairo, surface, 0, 0);
  cairo_paint(pen->cairo);
  cairo_restore(pen->cairo);
  cairo_surface_destroy(surface);
  g_free(image.pixels);
}
