/* A torus, as planes of its first two dimensions. Each host's cables to its next neighbours start
 * from it: rightwards, downwards, and as short diagonals to other planes. */
#include "tools/plot/network/scene.h"

#include <math.h>

/* Beyond these, neighbouring hosts or planes are merged. */
#define MOST_ACROSS 96
#define MOST_PLANES 36
#define WIDEST_PITCH 70.0
#define LABEL_HEIGHT 18.0
#define RING_ROW 64

typedef struct {
  guint32 width, height, planes;        /* in hosts */
  guint32 columns, rows, shown, across; /* cells of a plane; planes, and planes in a row */
  double pitch, top;
} Grid;

static Grid
grid_of(const PortGraph *graph, double top)
{
  const Wiring *torus = &graph->wiring;
  Grid grid = {.width = torus->sizes[0], .top = top};

  /* A lone ring is broken into rows, like a line of text. */
  if (torus->levels == 1)
    grid.width = MIN(grid.width, MAX(RING_ROW, (guint32) sqrt(grid.width)));
  grid.height =
      torus->levels > 1 ? (guint32) torus->sizes[1] : (graph->terminals - 1) / grid.width + 1;
  grid.planes = torus->levels > 1 ? graph->terminals / grid.width / grid.height : 1;
  grid.shown = MIN(grid.planes, MOST_PLANES);
  grid.across = (guint32) CLAMP(ceil(sqrt((double) grid.shown * grid.height / grid.width)), 1,
                                MIN(grid.shown, 12));
  const guint32 down = (grid.shown - 1) / grid.across + 1;
  grid.columns = MIN(grid.width, MOST_ACROSS / grid.across);
  grid.rows = MIN(grid.height, MAX(MOST_ACROSS / down, 1));
  grid.pitch =
      MIN(WIDEST_PITCH, SCENE_WIDTH / MAX(grid.across * (grid.columns + 1), down * grid.rows));
  return grid;
}

static Point
corner_of(const Grid *grid, guint32 plane)
{
  const guint32 cell = (guint64) plane * grid->shown / grid->planes, row = cell / grid->across;
  const double left =
      SCENE_LEFT + (SCENE_WIDTH - grid->across * (grid->columns + 1) * grid->pitch) / 2;

  return (Point){left + (cell % grid->across) * (grid->columns + 1) * grid->pitch,
                 grid->top + row * ((grid->rows + 0.6) * grid->pitch + LABEL_HEIGHT)};
}

static Point
place_of(const Grid *grid, guint32 host)
{
  const Point corner = corner_of(grid, host / grid->width / grid->height);
  const guint64 column = (guint64) (host % grid->width) * grid->columns / grid->width;
  const guint64 row = (guint64) (host / grid->width % grid->height) * grid->rows / grid->height;

  return (Point){corner.x + (double) column * grid->pitch,
                 corner.y + LABEL_HEIGHT + ((double) row + 0.4) * grid->pitch};
}

static Point
direction_of(int dimension)
{
  static const double degrees[WIRING_MAX_LEVELS] = {0, 90, -45, 135, 45, -135, -20, 110};
  const double angle = degrees[dimension] * G_PI / 180, length = dimension < 2 ? 1 : 0.55;
  return (Point){length * cos(angle), length * sin(angle)};
}

void
scene_add_torus(Scene *scene)
{
  const PortGraph *graph = scene->graph;
  const int dimensions = graph->wiring.levels;
  const Grid grid = grid_of(graph, scene->bottom);
  Point ways[WIRING_MAX_LEVELS];

  for (int i = 0; i < dimensions; i++)
    ways[i] = direction_of(i);
  for (guint32 host = 0; host < graph->terminals; host++) {
    const Point at = place_of(&grid, host);
    for (int i = 0; i < dimensions; i++)
      scene_add_line(scene, at,
                     (Point){at.x + grid.pitch * ways[i].x, at.y + grid.pitch * ways[i].y},
                     scene_cable_load(scene, host * dimensions + i));
    scene_add_node(scene, FIGURE_HOST, at, MIN(0.22 * grid.pitch, 9));
    if (grid.pitch >= 36)
      scene_add_label(scene, (Point){at.x - 6, at.y - 9}, 1, "%u", host);
    else if (grid.planes > 1 && host % (grid.width * grid.height) == 0)
      scene_add_label(scene, (Point){at.x, at.y - 0.4 * grid.pitch - 7}, 0, "from host %u", host);
    scene->bottom = MAX(scene->bottom, at.y + grid.pitch + 14);
  }
  scene->line_width = CLAMP(0.2 * grid.pitch, 1.5, 4);
}
