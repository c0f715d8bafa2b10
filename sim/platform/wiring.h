/* The numbers that describe a regular network: a shape, or one <cluster>. */
#pragma once

#include "sim/base/transport.h"

#define WIRING_MAX_LEVELS LAYOUT_MAX_DIMENSIONS

typedef enum {
  WIRING_FLAT,
  WIRING_TORUS,
  WIRING_FAT_TREE,
  WIRING_DRAGONFLY,
  WIRING_DRAGONFLY_PLUS,
} WiringKind;

/* A dragonfly's levels. Dragonfly+ has leaves for routers, their parents for spines, and one
 * chassis. */
enum {
  DRAGONFLY_HOSTS,
  DRAGONFLY_ROUTERS,
  DRAGONFLY_CHASSIS,
  DRAGONFLY_GROUPS,
  DRAGONFLY_LEVELS
};

/* The product of `sizes` is the number of hosts, and sizes[0] varies fastest among them. */
typedef struct {
  WiringKind kind;
  int levels;
  int sizes[WIRING_MAX_LEVELS];
  int parents[WIRING_MAX_LEVELS];   /* of a fat tree's nodes, from the hosts up */
  int cables[WIRING_MAX_LEVELS];    /* to each of those parents; between each two groups */
  double widths[WIRING_MAX_LEVELS]; /* a factor for the bandwidth of each level's cables */
} Wiring;

/* With one parent, one cable and a width of 1 at each level, and no sizes yet. */
Wiring wiring_plain(WiringKind kind, int levels);

/* Reads a cluster's `topology` and `topo_parameters`. A flat one is sized by `hosts`. */
gboolean wiring_parse(Wiring *wiring, const char *kind, const char *parameters, int hosts,
                      GError **error);
gboolean wiring_check_size(const Wiring *wiring, int most_hosts, int most_links, GError **error);
/* Whether SimGrid can load it as a cluster. */
gboolean wiring_check_limits(const Wiring *wiring, GError **error);

/* Gives each NIC the place of a host, as node.nics and node.rails say. */
gboolean wiring_add_nics(Wiring *wiring, const Settings *settings, GError **error);
gboolean wiring_has_rails(const Settings *settings);
gboolean wiring_has_groups(const Wiring *wiring);

/* Real numbers, since what users type can overflow any integer. */
double wiring_hosts(const Wiring *wiring);
double wiring_links(const Wiring *wiring);
/* The links from a fat tree's level to the next; the hosts are level 0. */
double fat_tree_links(const Wiring *wiring, int level);

/* How many consecutive hosts have routes that differ in their first link alone. */
int wiring_hosts_per_switch(const Wiring *wiring);
/* How many consecutive hosts are on one leaf or in one dragonfly group; 0 if there are neither. */
int wiring_hosts_per_group(const Wiring *wiring);

/* Reads from 1 to WIRING_MAX_LEVELS positive integers. Returns how many, or 0. */
int parse_sizes(const char *text, const char *separators, int *sizes);
char *format_sizes(const int *sizes, int count);
