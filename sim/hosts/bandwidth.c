#include "sim/hosts/bandwidth.h"

/* Less of the rate than this is a rounding error. */
#define NEGLIGIBLE 1e-9

/* It lasts until the next begins; the last one for ever, with nothing taken. */
typedef struct {
  Time from;
  double taken; /* from 0 to 1 */
} Period;

struct Bandwidth {
  double rate;
  int sharers;
  GArray *periods;
};

static Period *
period_at(const Bandwidth *bandwidth, guint index)
{
  return &g_array_index(bandwidth->periods, Period, index);
}

Bandwidth *
bandwidth_new(double rate, int sharers)
{
  Bandwidth *bandwidth = g_new(Bandwidth, 1);

  *bandwidth = (Bandwidth){rate, sharers, g_array_new(FALSE, TRUE, sizeof(Period))};
  g_array_set_size(bandwidth->periods, 1);
  return bandwidth;
}

void
bandwidth_free(Bandwidth *bandwidth)
{
  g_array_unref(bandwidth->periods);
  g_free(bandwidth);
}

/* Drops what is past, and joins neighbours that are alike. */
static void
tidy(Bandwidth *bandwidth, Time now)
{
  guint kept = 0;

  for (guint i = 1; i < bandwidth->periods->len; i++) {
    const Period period = *period_at(bandwidth, i);
    if (period.from <= now)
      *period_at(bandwidth, 0) = period;
    else if (period.taken != period_at(bandwidth, kept)->taken)
      *period_at(bandwidth, ++kept) = period;
  }
  g_array_set_size(bandwidth->periods, kept + 1);
}

/* The index of a period that begins at `time`, which is no earlier than the one at `index`. */
static guint
split_at(Bandwidth *bandwidth, guint index, Time time)
{
  while (index + 1 < bandwidth->periods->len && period_at(bandwidth, index + 1)->from <= time)
    index++;
  if (period_at(bandwidth, index)->from == time)
    return index;
  const Period rest = {time, period_at(bandwidth, index)->taken};

  g_array_insert_val(bandwidth->periods, index + 1, rest);
  return index + 1;
}

/* `left` is in picoseconds at the work's own rate, which is `demand` of the whole. */
static Time
book(Bandwidth *bandwidth, Time start, double left, double demand)
{
  for (guint index = split_at(bandwidth, 0, start);; index++) {
    const Period period = *period_at(bandwidth, index);
    const double share = MIN(demand, 1 - period.taken);
    const Time over =
        index + 1 < bandwidth->periods->len ? period_at(bandwidth, index + 1)->from : G_MAXINT64;

    if (share == 0)
      continue;
    const Time end = MIN(period.from + time_from_picoseconds(left * (demand / share)), TIME_LIMIT);
    if (end > period.from) {
      split_at(bandwidth, index, MIN(end, over));
      period_at(bandwidth, index)->taken =
          period.taken + share < 1 - NEGLIGIBLE ? period.taken + share : 1;
    }
    if (end <= over)
      return end;
    left -= (double) (over - period.from) * (share / demand);
  }
}

Time
bandwidth_take(Bandwidth *bandwidth, Time now, Time start, guint64 bytes, Time duration)
{
  const double at_whole_rate = (double) bytes * (double) TIME_S / bandwidth->rate;

  tidy(bandwidth, now);
  const Time booked =
      book(bandwidth, start, (double) duration, at_whole_rate / (double) duration) - start;
  if (bytes > SHORT_BYTES)
    return booked;
  return MIN(booked, MAX(duration, time_from_picoseconds(at_whole_rate * bandwidth->sharers)));
}
