/* Some of the ranks, numbered from 0: all of them, those counted from a root, or a torus's ring. */
#pragma once

#include "sim/nbc_schedules/builder.h"

typedef struct {
  int size;
  int own;
  /* Member i is at first + stride * ((rotation + direction * i) mod size)... */
  int first, stride, rotation, direction;
  const int *rank_at; /* ...and that is its rank, unless this table gives it */
} Line;

/* All the ranks, with `start` as member 0. */
static inline Line
line_from(const CollArgs *args, int start)
{
  return (Line){.size = args->size,
                .own = sched_wrap(args->rank - start, args->size),
                .stride = 1,
                .rotation = start,
                .direction = 1};
}

/* The index wraps around. */
static inline int
line_rank(const Line *line, int index)
{
  const int along = sched_wrap((gint64) line->direction * index + line->rotation, line->size);
  const int position = line->first + line->stride * along;
  return line->rank_at != NULL ? line->rank_at[position] : position;
}

/* The same ranks, counted the other way from the same member 0. */
static inline Line
line_reversed(Line line)
{
  line.direction = -line.direction;
  line.own = sched_wrap(-line.own, line.size);
  return line;
}

static inline gboolean
is_power_of_two(int number)
{
  return (number & (number - 1)) == 0;
}

/* The largest power of `radix` that is at most `limit`. */
static inline int
largest_power(int radix, int limit)
{
  int power = 1;
  while (power <= limit / radix)
    power *= radix;
  return power;
}
