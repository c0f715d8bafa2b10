/* Which lines of a chart would hide one another. Later series are drawn over earlier ones. */
#pragma once

#include "tools/plot/chart/page.h"

typedef struct {
  guint under, over; /* how deep other lines lie under it, and over it, for some stretch */
} Overlap;

/* A new array, by series. */
Overlap *overlaps_find(const Page *page);

/* The first series that has just the same points, which may be itself. */
guint overlaps_first_equal(const Page *page, guint series);
