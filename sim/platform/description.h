/* All that is known of a platform file before SimGrid sees it. */
#pragma once

#include "sim/platform/element.h"
#include "sim/platform/link.h"
#include "sim/platform/wiring.h"

/* On a fat tree: a factor for the bandwidth of each level's links, from the hosts up. */
#define LEVEL_SCALES_PROPERTY "fencepost/level-scales"

typedef struct {
  const char *name;
  const Element *origin;
  int position;  /* in the file */
  int switch_id; /* hosts that share it have routes that differ in their first link alone */
  int group;     /* or -1 */
} HostEntry;

/* SimGrid numbers the links of all fat trees in one sequence, level by level. */
typedef struct {
  int end; /* the number after this level's last link */
  LinkClass link_class;
  double scale;
} TreeLevel;

typedef struct {
  Element *root; /* clean */
  GPtrArray *warnings;
  GStringChunk *names;
  GArray *hosts; /* of HostEntry, in our order; switches are numbered in it too */
  int switches, groups, link_count;
  int *group_of_host;     /* NULL unless there are several groups */
  GHashTable *points;     /* the name of each host, router and zone, to its element */
  GHashTable *links;      /* that of each <link> and <backbone>, to its element */
  GArray *tree_levels;    /* of TreeLevel */
  GPtrArray *properties;  /* every <prop> */
  const Element *top;     /* the innermost element that holds all the hosts */
  const Element *cluster; /* `top` if it is a cluster and there are no other routes, or NULL */
  Wiring wiring;          /* of that cluster */
  const Element *winding; /* a dragonfly cluster with several chassis, or NULL */
  gboolean has_torus;
  gboolean is_plain_torus; /* it is a torus whose positions are in the order of our numbers */
} Description;

Description *description_read(const char *file, const char *bytes, gsize length, GError **error);
void description_free(Description *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)

static inline const HostEntry *
description_host(const Description *description, int host)
{
  return &g_array_index(description->hosts, HostEntry, host);
}

/* The number of the host with this name, or -1. */
int description_find_host(const Description *description, const char *name);

/* The innermost zone or cluster that holds both hosts. */
const Element *description_common_zone(const Description *description, int first, int second);

Layout description_layout(const Description *description);

/* The first host of each switch, as a new array of int. */
GArray *description_switch_leaders(const Description *description);

/* The passes of description_read. */
gboolean inventory_take(Description *description, GError **error);
gboolean references_check(const Description *description, GError **error);
