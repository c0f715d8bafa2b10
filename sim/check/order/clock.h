/* Vector clocks: what one rank knows of how far each of the others has got.
 *
 * Clocks share their storage until they differ, so that a fence of p ranks costs O(p) in all and
 * not O(p) at each rank. NULL is the clock that knows nothing. */
#pragma once

#include <glib.h>

typedef struct Clock Clock;
/* Signed, because every x86-64 can compare those four at a time. */
typedef gint32 Tick;

/* A point in one rank's history. A tick of 0 is none, and nobody knows of it. */
typedef struct {
  int rank;
  Tick tick;
} Stamp;

/* A rank at a stamp, with all that it knew then. It holds a reference to the clock. */
typedef struct {
  Stamp stamp;
  Clock *clock;
} Moment;

Clock *clock_ref(Clock *clock);
void clock_unref(Clock *clock);

gboolean clock_knows(const Clock *clock, Stamp stamp);
gboolean clock_covers(const Clock *clock, const Clock *other);
/* Each replaces *clock, and leaves those who share it as they were. */
void clock_join(Clock **clock, Clock *other);
void clock_learn(Clock **clock, const Moment *moment);
/* Keeps only what both know. */
void clock_meet(Clock **clock, const Clock *other);

/* All that some moments know, for a reader who may never come. A rank's later moment knows what its
 * earlier ones did, so while there are few ranks nothing is joined. Starts zeroed. */
typedef struct {
  int count;
  Clock *joined;
  Moment latest[6];
} Gathering;

void gathering_add(Gathering *gathering, const Moment *moment);
/* Not a reference. */
Clock *gathering_clock(Gathering *gathering);
void gathering_clear(Gathering *gathering);

static inline gboolean
moment_knows(const Moment *moment, Stamp stamp)
{
  if (stamp.rank == moment->stamp.rank)
    return stamp.tick != 0 && stamp.tick <= moment->stamp.tick;
  return clock_knows(moment->clock, stamp);
}

static inline Moment
moment_copy(const Moment *moment)
{
  return (Moment){moment->stamp, clock_ref(moment->clock)};
}

static inline void
moment_clear(Moment *moment)
{
  g_clear_pointer(&moment->clock, clock_unref);
  moment->stamp.tick = 0;
}

/* A rank's present, for others to learn. What it does afterwards is not part of it. */
static inline Moment
moment_release(Moment *present)
{
  const Moment released = moment_copy(present);
  present->stamp.tick++;
  return released;
}

/* A stamp that is later than all that the rank has done, and that it knows from now on. */
static inline Stamp
moment_advance(Moment *present)
{
  present->stamp.tick++;
  return present->stamp;
}
