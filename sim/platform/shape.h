/* Platforms named by their shape, such as torus:4x4x4. Each becomes a SimGrid file. */
#pragma once

#include "sim/platform/wiring.h"

typedef struct {
  const char *name;
  const char *syntax;
  const char *summary;
  int least_sizes, most_sizes;
  gboolean (*write)(GString *xml, const int *sizes, int count, const Settings *, GError **);
} Shape;

/* Ended by a NULL name. */
extern const Shape shapes[];

/* The shape that the text begins with, colon included, or NULL. */
const Shape *shape_find(const char *text);
char *shape_xml(const char *text, const Settings *settings, GError **error);
