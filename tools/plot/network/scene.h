/* What a picture of a network shows, before it is drawn. Lengths are in points.
 *
 * A large network's switches are given one place by the dozen. What then coincides is kept once,
 * with the highest load, so a picture's size does not grow with the network's. */
#pragma once

#include "sim/platform/graph.h"
#include "sim/platform/platform.h"
#include "tools/plot/timeline/picture/pen.h"

#define SCENE_LEFT 62.0 /* beside the names of rows */
#define SCENE_WIDTH 720.0
#define NO_LOAD (-1.0)

typedef enum {
  FIGURE_LINK, /* from `from` to `to`, bent towards `via` */
  FIGURE_TILE, /* with those corners */
  FIGURE_SWITCH,
  FIGURE_HOST,
  FIGURE_LABEL, /* at `from`; `load` is its anchor */
} FigureKind;

typedef struct {
  FigureKind kind;
  Point from, to, via;
  double load;
  char *text;
} Figure;

typedef struct {
  Platform *platform;
  const PortGraph *graph; /* or NULL */
  const double *loads;    /* by link: the share of the time for which it was busy */
  GHashTable *places;
  GPtrArray *figures;
  double bottom;     /* of what is there so far */
  double line_width; /* of the busiest link */
  gboolean merges;   /* a line stands for several cables, or some have none */
} Scene;

void scene_init(Scene *scene, Platform *platform, const double *loads, double top);
void scene_clear(Scene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

double scene_port_load(const Scene *scene, guint32 port);
/* Of its busier direction. */
double scene_cable_load(const Scene *scene, guint32 cable);

void scene_add_curve(Scene *scene, Point from, Point via, Point to, double load);
void scene_add_line(Scene *scene, Point from, Point to, double load);
void scene_add_tile(Scene *scene, Box box, double load);
void scene_add_node(Scene *scene, FigureKind kind, Point centre, double size);
/* `anchor` is as for pen_text. */
void scene_add_label(Scene *scene, Point at, double anchor, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Each adds its part below `bottom`, and moves that. */
void scene_add_tree(Scene *scene);
void scene_add_torus(Scene *scene);
void scene_add_dragonfly(Scene *scene);
/* Every link as a tile, in a column for its switch. */
void scene_add_ports(Scene *scene);
/* For a platform with no graph: its links, in rows by how far they are from the hosts. */
void scene_add_routes(Scene *scene);
