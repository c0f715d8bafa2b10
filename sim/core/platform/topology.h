/* The regular networks that one <cluster> can be. */
#pragma once

#include "sim/base/transport.h"

#define TOPOLOGY_MAX_LEVELS LAYOUT_MAX_DIMENSIONS

typedef enum {
  TOPOLOGY_FLAT,
  TOPOLOGY_TORUS,
  TOPOLOGY_FAT_TREE,
  TOPOLOGY_DRAGONFLY,
} TopologyKind;

/* A dragonfly's levels. */
enum {
  DRAGONFLY_HOSTS,
  DRAGONFLY_ROUTERS,
  DRAGONFLY_CHASSIS,
  DRAGONFLY_GROUPS,
  DRAGONFLY_LEVELS
};

/* The product of `sizes` is the number of hosts, and sizes[0] varies fastest among them. */
typedef struct {
  TopologyKind kind;
  int levels;
  int sizes[TOPOLOGY_MAX_LEVELS];
  int parents[TOPOLOGY_MAX_LEVELS]; /* of a fat tree's nodes, from the hosts up */
  int cables[TOPOLOGY_MAX_LEVELS];  /* to each of those parents */
} Topology;

/* Reads a cluster's `topology` and `topo_parameters`. A flat one is sized by `hosts`. */
gboolean topology_parse(Topology *topology, const char *kind, const char *parameters, int hosts,
                        GError **error);
gboolean topology_check_limits(const Topology *topology, GError **error);

/* Real numbers, since what users type can overflow any integer. */
double topology_hosts(const Topology *topology);
double topology_links(const Topology *topology);
/* The links from a fat tree's level to the next; the hosts are level 0. */
double fat_tree_links(const Topology *topology, int level);

/* How many consecutive hosts have routes that differ in their first link alone. */
int topology_hosts_per_switch(const Topology *topology);
/* How many consecutive hosts are on one leaf or in one dragonfly group; 0 if there are neither. */
int topology_hosts_per_group(const Topology *topology);

/* Reads from 1 to TOPOLOGY_MAX_LEVELS positive integers. Returns how many, or 0. */
int parse_sizes(const char *text, const char *separators, int *sizes);
char *format_sizes(const int *sizes, int count);
