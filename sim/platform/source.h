/* What the loader needs of a PlatformSource. */
#pragma once

#include "sim/platform/description.h"
#include "sim/platform/fitted_machine.h"
#include "sim/platform/platform.h"
#include "sim/platform/shape.h"

/* It has a shape, or else a file and its description. */
struct PlatformSource {
  char *name;
  Shape *shape;
  FittedMachine *machine; /* whose shape that is, or NULL */
  GString *file;          /* its bytes */
  Description *description;
};

/* About how many links it has under these settings, or with NULL as it is written. */
double platform_source_links(const PlatformSource *source, const Settings *settings);
/* A new description of its file. */
Description *platform_source_describe(const PlatformSource *source, GError **error);
