/* One direction of a split-duplex link, or a whole shared one. */
#pragma once

#include "sim/base/units.h"

typedef enum {
  LINK_HOST,   /* to or from a host */
  LINK_LOCAL,  /* within a group or subtree */
  LINK_GLOBAL, /* between groups, or to the top of the tree */
  LINK_CLASS_COUNT,
} LinkClass;

typedef struct {
  Time latency;
  double bandwidth;            /* bytes per second, after link.degraded */
  double picoseconds_per_byte; /* the same */
  gboolean is_fatpipe;         /* every transfer gets the whole bandwidth */
  LinkClass link_class;
} Link;

/* A platform's links. Most are alike, so that a million of them stay in the cache as one. */
typedef struct {
  guint32 count, kind_count;
  Link *kinds;
  guint32 *kind_of; /* NULL if there is one kind */
} LinkTable;

static inline const Link *
link_table_get(const LinkTable *table, guint32 link)
{
  return table->kind_of == NULL ? table->kinds : &table->kinds[table->kind_of[link]];
}

typedef struct {
  const guint32 *links; /* in the order of travel */
  int length;
  Time extra_latency; /* what the route has beyond its links' own; it may have no link */
  gboolean is_missing;
} Route;
