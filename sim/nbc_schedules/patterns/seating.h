/* The ranks in the order in which a tree from a root visits them: group by group, and in a group
 * host by host. The root's group and host come first, and then those with the most ranks. */
#pragma once

#include "fencepost/schedule.h"

#include <glib.h>

/* Hosts and groups are numbered in that order. A platform without groups is one. */
typedef struct {
  int hosts, groups;
  int *ranks;       /* a host's begin with the root or its lowest */
  int *host_start;  /* host h has the ranks from host_start[h] up to host_start[h + 1] */
  int *group_start; /* likewise, the hosts of each group */
} Seating;

Seating seating_new(const CollTopology *topology, int root);
void seating_clear(Seating *seating);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seating, seating_clear)
