/* A line of progress on standard error, if that is a terminal. */
#pragma once

#include <glib.h>

typedef struct {
  gboolean is_enabled, is_showing;
  guint total;
  gint64 started, drawn; /* on the monotonic clock */
} Meter;

/* It shows nothing for a single run, nor for the first half second. */
Meter meter_start(guint total);
void meter_update(Meter *meter, guint done);
/* Makes room for other output, until the next update. */
void meter_hide(Meter *meter);
