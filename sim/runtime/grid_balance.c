/* The factorisation behind MPI_Dims_create: a search for the least gap between the largest and the
 * smallest side. As in MPICH, a tie goes to the greater smallest side, then the next smallest. */
#include "sim/runtime/topology.h"

#include <string.h>

/* No int has more prime factors than this, so any further sides are 1. */
#define MAX_FACTORS 31

typedef struct {
  GArray *divisors; /* ascending */
  int dimensions;
  int trial[MAX_FACTORS];
  int *best;
  int best_gap;
} Search;

static GArray *
list_divisors(int number)
{
  GArray *divisors = g_array_new(FALSE, FALSE, sizeof(int));

  for (int small = 1; small <= number / small; small++)
    if (number % small == 0)
      g_array_append_val(divisors, small);
  for (int i = (int) divisors->len - 1; i >= 0; i--) {
    const int small = g_array_index(divisors, int, i);
    const int large = number / small;
    if (large != small)
      g_array_append_val(divisors, large);
  }
  return divisors;
}

static gboolean
power_reaches(int base, int exponent, int goal)
{
  gint64 power = 1;

  for (int i = 0; i < exponent && power < goal; i++)
    power *= base;
  return power >= goal;
}

/* Of a whole trial whose gap is no worse than the best. */
static void
keep_if_better(Search *search)
{
  int d = search->dimensions - 1;
  const int gap = search->trial[0] - search->trial[d];

  while (d > 0 && search->trial[d] == search->best[d])
    d--;
  if (gap < search->best_gap || search->trial[d] > search->best[d]) {
    search->best_gap = gap;
    memcpy(search->best, search->trial, search->dimensions * sizeof *search->best);
  }
}

/* Tries each way of spreading `rest` over the sides from `depth` on, none above `limit`. */
static void
extend(Search *search, int depth, int rest, int limit)
{
  const int open = search->dimensions - depth;

  if (open == 0) {
    keep_if_better(search);
    return;
  }
  for (guint i = 0; i < search->divisors->len; i++) {
    const int side = g_array_index(search->divisors, int, i);
    if (side > limit)
      break;
    search->trial[depth] = side;
    if (rest % side == 0 && power_reaches(side, open, rest) &&
        search->trial[0] - side <= search->best_gap)
      extend(search, depth + 1, rest / side, side);
  }
}

void
grid_balance(int nodes, int dimensions, int *sides)
{
  for (int d = 0; d < dimensions; d++)
    sides[d] = 1;
  if (dimensions == 0)
    return;

  g_autoptr(GArray) divisors = list_divisors(nodes);
  Search search = {.divisors = divisors,
                   .dimensions = MIN(dimensions, MAX_FACTORS),
                   .best = sides,
                   .best_gap = G_MAXINT};
  extend(&search, 0, nodes, nodes);
}
