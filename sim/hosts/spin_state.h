/* What spin.c keeps in each node, and in the machine. */
#pragma once

#include "sim/base/units.h"

typedef struct {
  guint64 activity; /* the machine's, when `polls` was last reset */
  guint64 polls;
  guint64 polls_at_check;
  Time polled_until; /* just after the last poll ended; 0 once a packet has come or gone */
  guint64 streak;    /* polls in quick succession since then */
  guint instant_calls;
} SpinState;

typedef struct {
  guint64 activity; /* counts all but fruitless polls and retries */
  guint64 under_way;
  guint64 seen_activity;
  guint64 idle_polls;
  Time idle_since;
  gboolean patient;
  gboolean hurried; /* some rank's polls have been lengthened */
} SpinWatch;
