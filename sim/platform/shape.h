/* Platforms named by their shape, such as torus:4x4x4. */
#pragma once

#include "sim/platform/link.h"
#include "sim/platform/wiring.h"

typedef struct {
  const char *name;
  const char *syntax;
  const char *summary;
  int least_sizes, most_sizes;
  WiringKind kind;
} ShapeForm;

/* Ended by a NULL name. */
extern const ShapeForm shape_forms[];

typedef struct {
  const ShapeForm *form;
  Wiring wiring; /* under the default settings */
  Layout layout;
} Shape;

/* The form that the text begins with, colon included, or NULL. */
const ShapeForm *shape_find(const char *text);
/* The text begins with a form. */
Shape *shape_new(const char *text, GError **error);
void shape_free(Shape *shape);

/* Of its hosts, with the cables above them that all their NICs need. */
Wiring shape_wiring(const Shape *shape, const Settings *settings);
/* The latency and bandwidth of its links. */
Link shape_link(const Settings *settings);

#define SHAPE_HOST_PREFIX "node-"
/* The number of the host with this name, or -1. */
int shape_find_host(const Shape *shape, const char *name);
