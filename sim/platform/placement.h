/* Which host each rank runs on. */
#pragma once

#include "sim/platform/platform.h"

typedef struct {
  const char *policy; /* "block", "cyclic", "random", or the path of a host file */
  int ranks_per_node; /* the most on one host; in a host file, on a line that gives no count */
  guint32 seed;       /* for "random" */
} Placement;

/* NULL-ended: the policies that are not files. */
extern const char *const placement_names[];

/* How many ranks fill the platform, or the host file; -1 on error. It checks the placement too,
 * and needs no loaded platform. */
gint64 placement_capacity(const Placement *placement, const PlatformSource *source, GError **error);

/* A new array with the host of each rank, or NULL if the placement is bad or they do not fit. */
int *placement_assign(const Placement *placement, const PlatformSource *source, int ranks,
                      GError **error);
