/* A fat tree or a star, level above level. */
#include "tools/plot/network/scene.h"

#define LEVEL_HEIGHT 130.0
/* Beyond these, a level's nodes are merged, and hosts are left to the map of ports. */
#define MOST_HOSTS 128
#define MOST_CABLES 700
#define MERGED_NODES 16
#define MOST_LABELS 36

typedef struct {
  guint32 first, count; /* vertices */
  guint32 shown;
  double y;
} Row;

static Point
place_in(const Row *row, guint32 vertex)
{
  const guint64 cell = (guint64) (vertex - row->first) * row->shown / row->count;
  return (Point){SCENE_LEFT + SCENE_WIDTH * ((double) cell + 0.5) / row->shown, row->y};
}

static void
add_row(Scene *scene, const Row *row, int level)
{
  const gboolean has_nics = scene->graph->nics_per_host > 1;
  const gboolean is_top = level == scene->graph->wiring.levels;
  const double size = MIN(level == 0 ? 8 : 13, 0.7 * SCENE_WIDTH / row->shown);
  const char *switches = level == 1 ? (is_top ? "switch" : "leaves") : is_top ? "top" : "middle";

  scene_add_label(scene, (Point){SCENE_LEFT - 4, row->y}, 1, "%u %s", row->count,
                  level == 0 ? (has_nics ? "NICs" : "hosts") : switches);
  for (guint32 i = 0; i < row->count; i++) {
    const Point centre = place_in(row, row->first + i);
    scene_add_node(scene, level == 0 ? FIGURE_HOST : FIGURE_SWITCH, centre, size);
    if (level == 0 && !has_nics && i % (1 + (row->count - 1) / MOST_LABELS) == 0)
      scene_add_label(scene, (Point){centre.x, centre.y + 12}, 0.5, "%u", i);
    else if (level == 1 && row->shown < row->count && !is_top)
      scene_add_label(scene, (Point){centre.x, centre.y + 14}, 0.5, "%u\u2026", i);
  }
}

void
scene_add_tree(Scene *scene)
{
  const PortGraph *graph = scene->graph;
  const Wiring *tree = &graph->wiring;
  const int lowest = graph->terminals > MOST_HOSTS;
  const gboolean is_large = graph->cables - lowest * graph->terminals > MOST_CABLES;
  const double height = MIN(LEVEL_HEIGHT, 4 * LEVEL_HEIGHT / tree->levels);
  Row rows[WIRING_MAX_LEVELS + 1] = {{0, graph->terminals, 0, 0}};
  guint32 cable = 0;

  scene->merges = lowest > 0;
  if (lowest == tree->levels)
    return;
  for (int level = 0; level <= tree->levels; level++) {
    Row *row = &rows[level];
    row->shown = MIN(row->count, is_large && level > 0 ? MERGED_NODES : MOST_HOSTS);
    row->y = scene->bottom + 10 + (tree->levels - level) * height;
    if (level < tree->levels)
      row[1] = (Row){.first = row->first + row->count,
                     .count = row->count / tree->sizes[level] * tree->parents[level]};
    if (level >= lowest)
      add_row(scene, row, level);
  }
  for (int level = 0; level < tree->levels; level++) {
    for (const guint32 end = cable + (guint32) fat_tree_links(tree, level); cable < end; cable++) {
      const Cable ends = graph->kind->cable(graph, cable);
      if (level >= lowest)
        scene_add_line(scene, place_in(&rows[level], ends.lower),
                       place_in(&rows[level + 1], ends.upper), scene_cable_load(scene, cable));
    }
  }
  scene->line_width = graph->cables > 150 ? 1.4 : 2.5;
  scene->bottom = rows[lowest].y + 28;
}
