/* Loading one more copy of a program and its libraries, which the system's loader binds to each
 * other and to no earlier copy. */
#pragma once

#include "sim/program/libraries.h"

typedef struct Loader Loader;

Loader *loader_new(const Libraries *libraries);
/* The copies stay loaded. */
void loader_free(Loader *loader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loader, loader_free)

/* Fills in where each of the copied files now is. Fails with ERROR_INPUT. */
gboolean loader_load(Loader *loader, char **bases, GError **error);

/* What a copy after the first takes before it touches its zeroed globals. */
typedef struct {
  int mappings;
  gsize bytes;
} Footprint;

Footprint loader_footprint(const Libraries *libraries);
