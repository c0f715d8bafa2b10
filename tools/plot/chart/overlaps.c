#include "tools/plot/chart/overlaps.h"

#include <math.h>

/* Points this near are equal, as a share of their value: it allows for rounding alone. */
#define EQUAL 1e-9

/* The marks of one series in one panel. */
typedef struct {
  const Mark *marks;
  guint count;
} Line;

static Line
line_of(const Panel *panel, guint series)
{
  const Mark *marks = &g_array_index(panel->marks, Mark, 0);
  guint first = 0, end = panel->marks->len;

  while (first < end) {
    const guint middle = (first + end) / 2;
    if (marks[middle].series < series)
      first = middle + 1;
    else
      end = middle;
  }
  while (end < panel->marks->len && marks[end].series == series)
    end++;
  return (Line){marks + first, end - first};
}

static double
distance_between(const Page *page, const Panel *panel, double one, double other)
{
  const Scale *y = &panel->y;

  return page->panel_height * fabs(y->log ? log(one / other) / log(y->high / y->low)
                                          : (one - other) / (y->high - y->low));
}

/* From one point to the next, or at the only point of either. */
static gboolean
run_together(const Page *page, const Panel *panel, Line one, Line other)
{
  const guint needed = MIN(one.count, other.count) > 1 ? 2 : 1;
  guint together = 0;

  for (guint i = 0, j = 0; i < one.count && j < other.count && together < needed;) {
    const Mark *a = &one.marks[i], *b = &other.marks[j];
    if (a->x == b->x)
      together = distance_between(page, panel, a->y, b->y) < LINE_WIDTH ? together + 1 : 0;
    i += a->x <= b->x;
    j += b->x <= a->x;
  }
  return together == needed;
}

static gboolean
hides(const Page *page, guint upper, guint lower)
{
  for (guint i = 0; i < page->panels->len; i++) {
    const Panel *panel = page_panel(page, i);
    if (run_together(page, panel, line_of(panel, upper), line_of(panel, lower)))
      return TRUE;
  }
  return FALSE;
}

Overlap *
overlaps_find(const Page *page)
{
  const guint count = page->chart->series->len;
  Overlap *overlaps = g_new0(Overlap, count);

  for (guint upper = 0; upper < count; upper++)
    for (guint lower = 0; lower < upper; lower++)
      if (hides(page, upper, lower))
        overlaps[upper].under = MAX(overlaps[upper].under, overlaps[lower].under + 1);
  for (guint upper = count; upper-- > 0;)
    for (guint lower = 0; lower < upper; lower++)
      if (hides(page, upper, lower))
        overlaps[lower].over = MAX(overlaps[lower].over, overlaps[upper].over + 1);
  return overlaps;
}

static gboolean
are_equal(const Page *page, guint first, guint second)
{
  for (guint p = 0; p < page->panels->len; p++) {
    const Line one = line_of(page_panel(page, p), first),
               other = line_of(page_panel(page, p), second);
    if (one.count != other.count)
      return FALSE;
    for (guint i = 0; i < one.count; i++)
      if (one.marks[i].x != other.marks[i].x ||
          fabs(one.marks[i].y - other.marks[i].y) > EQUAL * fabs(one.marks[i].y))
        return FALSE;
  }
  return TRUE;
}

guint
overlaps_first_equal(const Page *page, guint series)
{
  guint first = 0;

  while (first < series && !are_equal(page, first, series))
    first++;
  return first;
}
