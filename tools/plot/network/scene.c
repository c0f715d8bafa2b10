#include "tools/plot/network/scene.h"

#include <math.h>

/* Places that are closer than one over this are the same. */
#define STEPS_PER_POINT 16

static guint64
place_of(const Figure *figure)
{
  const double numbers[] = {figure->from.x, figure->from.y, figure->to.x, figure->to.y};
  guint64 hash = figure->kind;

  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    hash = hash_mix(hash, (guint64) (gint64) (numbers[i] * STEPS_PER_POINT));
  return hash;
}

static void
figure_free(gpointer figure)
{
  g_free(((Figure *) figure)->text);
  g_free(figure);
}

void
scene_init(Scene *scene, Platform *platform, const double *loads, double top)
{
  *scene = (Scene){.platform = platform,
                   .graph = platform_graph(platform),
                   .loads = loads,
                   .places = g_hash_table_new(NULL, NULL),
                   .figures = g_ptr_array_new_with_free_func(figure_free),
                   .bottom = top,
                   .line_width = 2.5};
}

void
scene_clear(Scene *scene)
{
  g_hash_table_unref(scene->places);
  g_ptr_array_unref(scene->figures);
}

double
scene_port_load(const Scene *scene, guint32 port)
{
  return scene->loads[scene->graph->link_of_port != NULL ? scene->graph->link_of_port[port] : port];
}

double
scene_cable_load(const Scene *scene, guint32 cable)
{
  return fmax(scene_port_load(scene, 2 * cable), scene_port_load(scene, 2 * cable + 1));
}

/* Returns whether the place was taken. */
static gboolean
add(Scene *scene, Figure figure)
{
  gpointer place = GSIZE_TO_POINTER(place_of(&figure));
  Figure *earlier = g_hash_table_lookup(scene->places, place);

  if (earlier != NULL) {
    earlier->load = fmax(earlier->load, figure.load);
    g_free(figure.text);
    return TRUE;
  }
  Figure *added = g_memdup2(&figure, sizeof figure);
  g_hash_table_insert(scene->places, place, added);
  g_ptr_array_add(scene->figures, added);
  return FALSE;
}

void
scene_add_curve(Scene *scene, Point from, Point via, Point to, double load)
{
  scene->merges |= add(scene, (Figure){FIGURE_LINK, from, to, via, load, NULL});
}

void
scene_add_line(Scene *scene, Point from, Point to, double load)
{
  scene_add_curve(scene, from, (Point){(from.x + to.x) / 2, (from.y + to.y) / 2}, to, load);
}

void
scene_add_tile(Scene *scene, Box box, double load)
{
  add(scene, (Figure){.kind = FIGURE_TILE,
                      .from = {box.x, box.y},
                      .to = {box.x + box.width, box.y + box.height},
                      .load = load});
}

void
scene_add_node(Scene *scene, FigureKind kind, Point centre, double size)
{
  add(scene, (Figure){.kind = kind,
                      .from = {centre.x - size / 2, centre.y - size / 2},
                      .to = {centre.x + size / 2, centre.y + size / 2}});
}

void
scene_add_label(Scene *scene, Point at, double anchor, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  add(scene, (Figure){.kind = FIGURE_LABEL,
                      .from = at,
                      .load = anchor,
                      .text = g_strdup_vprintf(format, arguments)});
  va_end(arguments);
}
