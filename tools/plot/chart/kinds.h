/* The kinds of chart, and of their axes. */
#pragma once

#include <glib.h>

typedef enum {
  CHART_LINES,  /* y against x, a line for each series */
  CHART_PARITY, /* a scatter with the diagonal y = x; both axes take the same range */
  CHART_BARS,   /* a bar of length y for each series; x is unused */
  CHART_MAP,    /* a cell at each (x, y), coloured by its series */
} ChartKind;

typedef enum {
  UNIT_NUMBER,
  UNIT_COUNT, /* whole numbers; on a log axis, ticks at powers of two */
  UNIT_SECONDS,
  UNIT_BYTES,
  UNIT_RATE, /* bytes per second */
  UNIT_PERCENT,
  UNIT_RATIO, /* with a rule at 1 */
} ChartUnit;

typedef struct {
  const char *label; /* without the unit, which the ticks carry */
  ChartUnit unit;
  gboolean log; /* a wish: y is linear if it has to show zero, and x gives zero a place apart */
} ChartAxis;
