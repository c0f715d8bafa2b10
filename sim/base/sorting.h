/* Orders for GLib's sorts and trees. */
#pragma once

#include <glib.h>

/* -1, 0 or 1, without the overflow of a subtraction. */
#define COMPARE(one, other) (((one) > (other)) - ((one) < (other)))

static inline int
compare_doubles(gconstpointer a, gconstpointer b)
{
  const double first = *(const double *) a, second = *(const double *) b;
  return COMPARE(first, second);
}

/* Of the pointers themselves, which may stand for numbers. */
static inline int
compare_addresses(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
  return COMPARE((guintptr) a, (guintptr) b);
}

/* There is at least one value. */
static inline double
median_of_sorted(const double *values, guint count)
{
  return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
