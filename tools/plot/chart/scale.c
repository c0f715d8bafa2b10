#include "tools/plot/chart/scale.h"

#include <math.h>

#include "tools/plot/chart/text.h"

#define PADDING 0.05  /* of the range, at each end */
#define LABEL_GAP 7.0 /* between the labels of neighbouring ticks */
#define ROUNDING 1e-9 /* of a step, by which a tick may miss the range */
#define DIGITS "%.4g"

/* `units` is NULL-ended, and each is `step` times the one before. */
static char *
format_in_units(double value, double step, const char *const *units)
{
  for (; fabs(value) >= step * (1 - 5e-5) && units[1] != NULL; units++)
    value /= step;
  return g_strdup_printf(DIGITS "%s", value, *units);
}

char *
chart_format(double value, ChartUnit unit)
{
  static const char *const times[] = {" ps", " ns", " µs", " ms", " s", NULL};
  static const char *const sizes[] = {" B", " KiB", " MiB", " GiB", " TiB", NULL};
  static const char *const rates[] = {" B/s", " kB/s", " MB/s", " GB/s", " TB/s", NULL};
  static const char *const numbers[] = {"", " k", " M", " G", " T", NULL};

  switch (unit) {
  case UNIT_SECONDS:
    return value == 0 ? g_strdup("0") : format_in_units(value * 1e12, 1000, times);
  case UNIT_BYTES:
    return format_in_units(value, 1024, sizes);
  case UNIT_RATE:
    return format_in_units(value, 1000, rates);
  case UNIT_PERCENT:
    return g_strdup_printf("%.3g%%", value);
  case UNIT_RATIO:
    return g_strdup_printf(DIGITS "×", value);
  case UNIT_COUNT:
    return g_strdup_printf("%.15g", value);
  case UNIT_NUMBER:
    return format_in_units(value, 1000, numbers);
  }
  g_assert_not_reached();
}

static void
tick_clear(gpointer tick)
{
  g_free(((Tick *) tick)->label);
}

/* Reaches a little past the values, unless they start at zero on a linear axis. */
static Scale
scale_new(gboolean log, double low, double high)
{
  Scale scale = {.log = log, .ticks = g_array_new(FALSE, FALSE, sizeof(Tick))};

  g_array_set_clear_func(scale.ticks, tick_clear);
  if (log) {
    const double padding = high / low > 1.02 ? pow(high / low, PADDING) : 1.1;
    scale.low = low / padding;
    scale.high = high * padding;
  } else {
    const double padding = high > low ? (high - low) * PADDING : MAX(fabs(high), 1);
    scale.low = low - padding;
    scale.high = high + padding;
  }
  return scale;
}

void
scale_clear(gpointer scale)
{
  g_array_unref(((Scale *) scale)->ticks);
}

static void
add_tick(Scale *scale, double at, char *label)
{
  const Tick tick = {at, label};

  g_array_append_val(scale->ticks, tick);
}

static void
add_tick_within(Scale *scale, double at, ChartUnit unit)
{
  if (at >= scale->low && at <= scale->high && (unit != UNIT_COUNT || at == round(at)))
    add_tick(scale, at, chart_format(at, unit));
}

/* The least of 1, 2, 5, 10, ..., or for bytes the least power of two, that is not below `least`. */
static double
round_step(double least, ChartUnit unit)
{
  if (unit == UNIT_BYTES)
    return exp2(ceil(log2(MAX(least, 1))));

  const double decade = pow(10, floor(log10(least)));
  return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

static void
add_even_ticks(Scale *scale, ChartUnit unit, int most)
{
  const double step = round_step((scale->high - scale->low) / most, unit);
  const double first = ceil(scale->low / step - ROUNDING);

  for (int i = 0; i <= most; i++)
    add_tick_within(scale, (first + i) * step, unit);
}

static void
add_power_ticks(Scale *scale, ChartUnit unit, int most)
{
  const double base = unit == UNIT_BYTES ? 2 : 10;
  const double low = log(scale->low) / log(base);
  const double high = log(scale->high) / log(base);
  const int stride = (int) ceil((high - low) / most);
  const gboolean has_room_between = base == 10 && 3 * (high - low) <= most + 1;

  for (int power = (int) floor(low / stride) * stride; power <= high; power += stride) {
    add_tick_within(scale, pow(base, power), unit);
    if (has_room_between) {
      add_tick_within(scale, 2 * pow(base, power), unit);
      add_tick_within(scale, 5 * pow(base, power), unit);
    }
  }
}

Scale
scale_for_range(ChartAxis axis, double low, double high, int most)
{
  const gboolean log = axis.log && low > 0;

  if (axis.unit == UNIT_RATIO || axis.unit == UNIT_PERCENT)
    high = MAX(high, axis.unit == UNIT_RATIO ? 1 : 100);
  Scale scale = scale_new(log, MIN(low, !log ? 0 : axis.unit == UNIT_RATIO ? 1 : low), high);
  if (!log && low >= 0 && axis.unit != UNIT_PERCENT)
    scale.low = 0;
  if (log && scale.high / scale.low > 6)
    add_power_ticks(&scale, axis.unit, most);
  else
    add_even_ticks(&scale, axis.unit, most);
  return scale;
}

/* From 0 at the low end to 1 at the high one. */
static double
position(const Scale *scale, double at)
{
  return scale->log ? log(at / scale->low) / log(scale->high / scale->low)
                    : (at - scale->low) / (scale->high - scale->low);
}

/* Keeps ticks the widest label apart, so that steps of one ratio are thinned evenly. */
static void
thin_ticks(Scale *scale, double length)
{
  const double least = (scale_label_width(scale) + LABEL_GAP) / length;
  double last = -INFINITY;

  for (guint i = 0; i < scale->ticks->len;) {
    const double here = position(scale, g_array_index(scale->ticks, Tick, i).at);
    if (here - last < least) {
      g_array_remove_index(scale->ticks, i);
    } else {
      last = here;
      i++;
    }
  }
}

Scale
scale_for_steps(ChartAxis axis, GArray *values, double length)
{
  const double *steps = &g_array_index(values, double, 0);
  const double last = steps[values->len - 1];
  const gboolean log = axis.log && steps[0] >= 0 && last > 0;
  const double zero_at = log && steps[0] == 0 ? steps[1] / MAX(2, pow(last / steps[1], 0.2)) : 0;
  Scale scale = scale_new(log, zero_at > 0 ? zero_at : steps[0], last);

  scale.zero_at = zero_at;
  for (guint i = 0; i < values->len; i++)
    add_tick(&scale, steps[i] == 0 ? zero_at : steps[i], chart_format(steps[i], axis.unit));
  thin_ticks(&scale, length);
  if (!log && scale.ticks->len < values->len) {
    const int most = (int) (length / (scale_label_width(&scale) + 3 * LABEL_GAP));
    g_array_set_size(scale.ticks, 0);
    add_even_ticks(&scale, axis.unit, MAX(most, 2));
  }
  return scale;
}

Scale
scale_for_labels(char *const *labels)
{
  Scale scale = scale_new(FALSE, 0, 0);

  for (guint i = 0; labels[i] != NULL; i++)
    add_tick(&scale, i, g_strdup(labels[i]));
  scale.low = -0.5;
  scale.high = scale.ticks->len - 0.5;
  return scale;
}

double
scale_label_width(const Scale *scale)
{
  double width = 0;

  for (guint i = 0; i < scale->ticks->len; i++)
    width = MAX(width, text_width(g_array_index(scale->ticks, Tick, i).label));
  return width;
}
