/* Holds a lock or fence protocol to its duties, by the events of a run:
 *
 * - no lock is granted while another rank holds one that conflicts;
 * - an operation lands while its origin holds the lock, and before the unlock returns;
 * - an operation of a fence epoch lands after its target has called the opening fence, before the
 *   closing one returns there, and before any operation of a later epoch. */
#pragma once

#include "sim/base/event.h"

typedef struct Monitor Monitor;

/* Says that the verdict depends on the order of this event and others that use the same object,
 * unless both only read it. */
typedef void (*MonitorUse)(guint64 object, gboolean writes, gpointer data);

/* `use` may be NULL. The stream must emit nothing once this is freed. */
Monitor *monitor_new(EventStream *events, int ranks, MonitorUse use, gpointer data);
void monitor_free(Monitor *monitor);

/* The first duty that was broken, as a sentence, or NULL; and the rank at which. */
const char *monitor_flaw(const Monitor *monitor);
int monitor_culprit(const Monitor *monitor);
