#include "tools/plot/network/picture.h"

#include <math.h>

#include "sim/base/sorting.h"
#include "tools/plot/network/scene.h"
#include "tools/plot/timeline/picture/canvas.h"

#define IDLE 0xDCDCDC
#define EDGE 12.0
#define TITLE_HEIGHT 48.0
#define CAPTION_HEIGHT 104.0
#define BAR_WIDTH 300.0
#define BAR_STEPS 60
#define LINKS_NAMED 3

static const Font small = {.size = 8, .colour = INK};

typedef struct {
  Scene scene;
  const char *title;
  double full; /* the load at the end of the colour scale */
} Drawing;

/* Darker all the way, so that it can be read in grey and with any colour vision. */
static Colour
colour_of(double share)
{
  static const Colour stops[] = {0xFBE08A, 0xF9A242, 0xE0503A, 0x9B1F62, 0x2D0F52};
  const int spans = G_N_ELEMENTS(stops) - 1;
  const double at = CLAMP(share, 0, 1) * spans;
  const int below = MIN((int) at, spans - 1);
  Colour colour = 0;

  if (share <= 0)
    return IDLE;
  for (int i = 0; i < 3; i++) {
    const double from = colour_channel(stops[below], i), to = colour_channel(stops[below + 1], i);
    colour = colour << 8 | (Colour) lround(255 * (from + (at - below) * (to - from)));
  }
  return colour;
}

/* Links lie under all else, and busy ones over idle ones. */
static int
compare_depths(gconstpointer a, gconstpointer b)
{
  const Figure *first = *(const Figure *const *) a, *second = *(const Figure *const *) b;
  return first->kind != second->kind ? COMPARE(first->kind, second->kind)
                                     : COMPARE(first->load, second->load);
}

static void
draw_figure(Pen *pen, const Drawing *drawing, const Figure *figure)
{
  const Point from = figure->from, via = figure->via, to = figure->to;
  const Box box = {from.x, from.y, to.x - from.x, to.y - from.y};
  const double share = figure->load / drawing->full;

  if (figure->kind == FIGURE_LINK) {
    pen_colour(pen, figure->load < 0 ? 0xBBBBBB : colour_of(share), 1);
    cairo_set_line_width(pen->cairo, drawing->scene.line_width * (0.35 + 0.65 * MAX(share, 0)));
    cairo_move_to(pen->cairo, from.x, from.y);
    cairo_curve_to(pen->cairo, via.x, via.y, via.x, via.y, to.x, to.y);
    cairo_stroke(pen->cairo);
  } else if (figure->kind == FIGURE_TILE) {
    /* A little larger, or smoothing would show seams between tiles. */
    pen_fill(pen, (Box){box.x, box.y, box.width + 0.3, box.height + 0.3}, colour_of(share));
  } else if (figure->kind == FIGURE_SWITCH) {
    pen_fill(pen, box, 0x33475B);
  } else if (figure->kind == FIGURE_HOST) {
    pen_colour(pen, 0x6B7F92, 1);
    cairo_arc(pen->cairo, box.x + box.width / 2, box.y + box.height / 2, box.width / 2, 0,
              2 * G_PI);
    cairo_fill(pen->cairo);
  } else {
    pen_text(pen, small, from, figure->load, figure->text);
  }
}

static void
draw_scale(Pen *pen, const Drawing *drawing, double top)
{
  const double left = SCENE_LEFT + 50, step = BAR_WIDTH / BAR_STEPS;

  pen_fill(pen, (Box){SCENE_LEFT, top, 26, 10}, IDLE);
  pen_text(pen, small, (Point){SCENE_LEFT + 13, top + 18}, 0.5, "idle");
  for (int i = 0; i < BAR_STEPS; i++)
    pen_fill(pen, (Box){left + i * step, top, step + 0.3, 10}, colour_of((i + 0.5) / BAR_STEPS));
  for (int i = 0; i <= 4; i++) {
    g_autofree char *text = g_strdup_printf("%.3g%%", 25 * i * drawing->full);
    pen_text(pen, small, (Point){left + i * BAR_WIDTH / 4, top + 18}, 0.5, text);
  }
  pen_text(pen, small, (Point){left + BAR_WIDTH + 12, top + 5}, 0,
           "share of the run's time for which a link was busy");
}

static void
append_busiest(GString *text, const Scene *scene)
{
  const guint32 count = platform_links(scene->platform)->count;
  guint32 named[LINKS_NAMED];
  int found = 0;

  for (guint32 link = 0; link < count; link++) {
    int place = MIN(found, LINKS_NAMED);
    for (; place > 0 && scene->loads[link] > scene->loads[named[place - 1]]; place--)
      if (place < LINKS_NAMED)
        named[place] = named[place - 1];
    if (place < LINKS_NAMED && scene->loads[link] > 0)
      named[place] = link;
    found += scene->loads[link] > 0;
  }
  g_string_append_printf(text, "\n%d of %u links carried bytes.", found, count);
  for (int i = 0; i < MIN(found, LINKS_NAMED); i++) {
    g_autofree char *name = platform_link_name(scene->platform, named[i]);
    g_string_append_printf(text, "%s %.80s (%.3g%%)", i == 0 ? " The busiest:" : ",", name,
                           100 * scene->loads[named[i]]);
  }
}

static char *
caption_of(const Scene *scene)
{
  GString *text = g_string_new(NULL);

  if (scene->graph == NULL) {
    g_string_append(text, "Each box is a link, as high up as it is far from the nearest host.");
  } else {
    g_string_append(text, "A line has the colour of its busier direction.");
    if (scene->graph->wiring.kind == WIRING_TORUS)
      g_string_append(text, " A host's links to its next neighbours go right (first side), down "
                            "(second) and diagonally (the others); those at an edge wrap round.");
    if (scene->merges)
      g_string_append(text,
                      " Where a line or a tile stands for several links, it shows the busiest.");
  }
  append_busiest(text, scene);
  return g_string_free(text, FALSE);
}

static void
draw_all(Pen *pen, gconstpointer data)
{
  const Drawing *drawing = data;
  const Scene *scene = &drawing->scene;
  g_autofree char *caption = caption_of(scene);

  pen_colour(pen, PAPER, 1);
  cairo_paint(pen->cairo);
  pen_paragraph(pen, (Font){.size = 10, .colour = INK, .bold = TRUE}, (Point){EDGE, EDGE},
                PICTURE_WIDTH - 2 * EDGE, drawing->title);
  for (guint i = 0; i < scene->figures->len; i++)
    draw_figure(pen, drawing, scene->figures->pdata[i]);
  draw_scale(pen, drawing, scene->bottom + 6);
  pen_paragraph(pen, small, (Point){SCENE_LEFT, scene->bottom + 40}, SCENE_WIDTH, caption);
}

static void
lay_out(Scene *scene)
{
  if (scene->graph == NULL) {
    scene_add_routes(scene);
  } else if (scene->graph->wiring.kind == WIRING_TORUS) {
    scene_add_torus(scene);
  } else {
    (wiring_has_groups(&scene->graph->wiring) ? scene_add_dragonfly : scene_add_tree)(scene);
    if (scene->merges)
      scene_add_ports(scene);
  }
  g_ptr_array_sort(scene->figures, compare_depths);
}

/* 100%, or where all links are idler the next of 40%, 20%, 10%, 4%, ... above the busiest. */
static double
end_of_scale(double busiest)
{
  static const double steps[] = {0.4, 0.5, 0.5};
  double full = 1;

  for (int i = 0; busiest > 0 && busiest <= full * steps[i % 3]; i++)
    full *= steps[i % 3];
  return full;
}

GBytes *
network_picture_draw(Platform *platform, const double *loads, const char *title,
                     PictureFormat format, GError **error)
{
  Drawing drawing = {.title = title};
  double busiest = 0;

  for (guint32 link = 0; link < platform_links(platform)->count; link++)
    busiest = fmax(busiest, loads[link]);
  drawing.full = end_of_scale(busiest);
  scene_init(&drawing.scene, platform, loads, TITLE_HEIGHT);
  lay_out(&drawing.scene);

  GBytes *file = canvas_draw(format, ceil(drawing.scene.bottom + CAPTION_HEIGHT), title, draw_all,
                             &drawing, error);
  scene_clear(&drawing.scene);
  return file;
}
