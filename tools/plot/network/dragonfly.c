/* A dragonfly or dragonfly+, with its groups round a circle and the global links across it. */
#include "tools/plot/network/scene.h"

#include <math.h>

#define RADIUS 270.0
/* Beyond these, a group is one node and the rest is left to the map of ports. */
#define MOST_ROUTERS 96
#define MOST_HOSTS 320
#define MOST_GROUPS 48
/* Of a group's arc, what its routers take. */
#define FILLED 0.85

typedef struct {
  Point centre;
  guint32 terminals, groups, routers, leaves; /* the last two in a group */
  gboolean is_whole;
} Circle;

/* `share` is how far along its group's arc the point is. */
static Point
point_at(const Circle *circle, guint32 group, double share, double radius)
{
  const guint32 shown = MIN(circle->groups, MOST_GROUPS);
  const guint64 cell = (guint64) group * shown / circle->groups;
  const double angle = 2 * G_PI * ((double) cell + (share - 0.5) * FILLED) / shown;

  return (Point){circle->centre.x + radius * sin(angle), circle->centre.y - radius * cos(angle)};
}

static Point
place_of(const Circle *circle, guint32 vertex)
{
  const guint32 per_group = circle->terminals / circle->groups;

  if (vertex < circle->terminals)
    return point_at(circle, vertex / per_group, (vertex % per_group + 0.5) / per_group, RADIUS);
  const guint32 group = (vertex - circle->terminals) / circle->routers;
  const guint32 router = (vertex - circle->terminals) % circle->routers;
  if (!circle->is_whole)
    return point_at(circle, group, 0.5, RADIUS - 40);
  if (router < circle->leaves)
    return point_at(circle, group, (router + 0.5) / circle->leaves, RADIUS - 35);
  return point_at(circle, group,
                  (router - circle->leaves + 0.5) / (circle->routers - circle->leaves),
                  RADIUS - 95);
}

/* A local link between two routers on the circle bends inwards, the more the longer it is. */
static void
add_cable(Scene *scene, const Circle *circle, guint32 index)
{
  const Cable cable = scene->graph->kind->cable(scene->graph, index);
  const Point from = place_of(circle, cable.lower), to = place_of(circle, cable.upper);
  const gboolean is_arc = cable.link_class == LINK_LOCAL && circle->leaves == circle->routers;
  const double length = hypot(to.x - from.x, to.y - from.y);
  const double bend =
      is_arc ? MIN(0.55 * length / RADIUS, 0.5)
             : (cable.link_class == LINK_GLOBAL ? 0.6 * (1 - length / (2 * RADIUS)) : 0);
  const Point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};

  if (circle->is_whole || (cable.link_class == LINK_GLOBAL && length > 0))
    scene_add_curve(scene, from,
                    (Point){middle.x + bend * (circle->centre.x - middle.x),
                            middle.y + bend * (circle->centre.y - middle.y)},
                    to, scene_cable_load(scene, index));
}

void
scene_add_dragonfly(Scene *scene)
{
  const PortGraph *graph = scene->graph;
  const int *sizes = graph->wiring.sizes;
  const guint32 routers = graph->vertices - graph->terminals, groups = sizes[DRAGONFLY_GROUPS];
  const gboolean is_whole =
      routers <= MOST_ROUTERS && graph->terminals <= MOST_HOSTS && groups <= MOST_GROUPS;
  const double reach = is_whole ? RADIUS + 32 : RADIUS - 8;
  const Circle circle = {.centre = {SCENE_LEFT + SCENE_WIDTH / 2 - 20, scene->bottom + reach},
                         .terminals = graph->terminals,
                         .groups = groups,
                         .routers = routers / groups,
                         .leaves = sizes[DRAGONFLY_ROUTERS] * sizes[DRAGONFLY_CHASSIS],
                         .is_whole = is_whole};

  for (guint32 cable = 0; cable < graph->cables; cable++)
    add_cable(scene, &circle, cable);
  for (guint32 vertex = is_whole ? 0 : graph->terminals; vertex < graph->vertices; vertex++)
    scene_add_node(scene, vertex < graph->terminals ? FIGURE_HOST : FIGURE_SWITCH,
                   place_of(&circle, vertex),
                   vertex < graph->terminals ? MIN(7, 1000.0 / graph->terminals) : 9);
  for (guint32 group = 0; group < groups; group++)
    scene_add_label(scene, point_at(&circle, group, 0.5, reach - 12), 0.5, "g%u", group);
  scene->merges |= !is_whole;
  scene->line_width = scene->figures->len > 400 ? 1.4 : 2.5;
  scene->bottom = circle.centre.y + reach + 8;
}
