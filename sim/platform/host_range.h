/* Names with ranges of numbers, as Slurm and pdsh write them: rack[1-2]-node[01-04,9]. */
#pragma once

#include <glib.h>

typedef gboolean HostRangeVisitor(const char *name, gpointer data, GError **error);

/* Visits each name, with the last range changing fastest, until the visitor fails. */
gboolean host_range_expand(const char *pattern, HostRangeVisitor *visit, gpointer data,
                           GError **error);
