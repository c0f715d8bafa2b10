/* All that we ask of SimGrid. It has one engine per process, so this has no handle. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* NULL, or why SimGrid refused the file. It aborts on some mistakes instead. */
char *simgrid_load(const char *path);
/* Gives this host the next number, from 0. */
void simgrid_number_host(const char *name);

typedef struct {
  const char *name;
  double latency, bandwidth;
  gboolean is_fatpipe;
} SimgridLink;

int simgrid_link_count(void);
SimgridLink simgrid_link(int link);
void simgrid_set_bandwidth(int link, double bandwidth);

/* Appends the route's links to an array of guint32, and returns its latency beyond theirs. If there
 * is no route, it appends nothing and returns 0. */
double simgrid_route(int source, int target, GArray *links);
/* Gives two hosts of one zone a route of at least one link, unless this has given them one before.
 */
void simgrid_add_route(int source, int target, const guint32 *links, int length);

/* Seconds of the flow model's own clock. */
double simgrid_clock(void);
void simgrid_start_flow(int source, int target, guint64 bytes, gpointer flow);
/* Advances to the next moment at which flows end, but not past `limit` unless that is negative.
 * Appends the flows that ended. */
void simgrid_step(double limit, GPtrArray *ended);

G_END_DECLS
