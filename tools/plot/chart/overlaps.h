/* Which lines of a chart would hide one another. Later series are drawn over earlier ones. */
#pragma once

#include "tools/plot/chart/geometry.h"

/* How many other series lie under it, and over it. */
typedef struct {
  guint under, over;
} Overlap;

/* Of `count` marks of one series in a row: one for a point, two for the stretch between them. */
Overlap overlap_of(const Page *page, const Panel *panel, const Mark *marks, guint count);

/* The first series that has just the same points, which may be itself. */
guint overlaps_first_equal(const Page *page, guint series);
