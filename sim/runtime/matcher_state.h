/* What matcher.c keeps in each process. */
#pragma once

#include <glib.h>

/* Starts zeroed. */
typedef struct {
  union {
    struct MatchLink *few; /* the one bucket, while bucket_count is 0 */
    struct MatchLink **buckets;
  };
  guint bucket_count;
  guint queue_count;
} MatchTable;

/* Starts zeroed. */
typedef struct {
  MatchTable posted;
  MatchTable unexpected;
  guint64 last_order;
  guint wild_receives;
  gboolean indexes_wildcards;
  GQueue arrivals;
} Matcher;
