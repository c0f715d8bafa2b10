#include "tools/plot/chart/overlaps.h"

#include <math.h>
#include <stdlib.h>

#include "sim/base/sorting.h"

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

static int
compare_x(const void *one, const void *other)
{
  return compare_doubles(&((const Mark *) one)->x, &((const Mark *) other)->x);
}

static gboolean
runs_through(const Page *page, const Panel *panel, Line line, const Mark *marks, guint count)
{
  const Mark *own = bsearch(marks, line.marks, line.count, sizeof *marks, compare_x);

  if (own == NULL || own + count > line.marks + line.count)
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (own[i].x != marks[i].x || distance_between(page, panel, own[i].y, marks[i].y) >= LINE_WIDTH)
      return FALSE;
  return TRUE;
}

Overlap
overlap_of(const Page *page, const Panel *panel, const Mark *marks, guint count)
{
  Overlap overlap = {0};

  for (guint series = 0; series < page->chart->series->len; series++)
    if (runs_through(page, panel, line_of(panel, series), marks, count)) {
      overlap.under += series < marks->series;
      overlap.over += series > marks->series;
    }
  return overlap;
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
