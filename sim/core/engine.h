/* The clock and its timers. It needs no SimGrid, and a process may have any number.
 *
 * The timers lie in a hierarchical timing wheel, so setting and firing one takes constant time
 * however many there are. Those of the current tick are sorted, and fire from an array. */
#pragma once

#include "sim/base/units.h"

#include <signal.h>

/* Embedded in whatever waits; TIMER_OWNER finds that again. It cannot be cancelled. */
typedef struct Timer Timer;
struct Timer {
  void (*fire)(Timer *timer);
};

#define TIMER_OWNER(timer, Type, member) ((Type *) ((char *) (timer) -offsetof(Type, member)))

#define ENGINE_TICK_BITS 12 /* 4 ns */
#define ENGINE_WHEEL_BITS 8
#define ENGINE_BUCKETS (7 << ENGINE_WHEEL_BITS)

typedef struct {
  Time time;
  Timer *timer;
} TimerEntry;

/* In the order in which they were set. */
typedef struct {
  TimerEntry *entries;
  guint32 count, room;
  Time earliest;
} TimerBucket;

/* Starts zeroed. Open, so that reading the clock costs one load. */
typedef struct {
  Time now;
  volatile sig_atomic_t halted; /* whoever runs the engine stops at this */
  gboolean out_of_time;         /* it halted at a timer for TIME_LIMIT */
  /* While set, another simulator keeps step with ours. It is called before the clock moves on to
   * `limit` (G_MAXINT64 if nothing is due), and may set earlier timers. */
  void (*follow)(gpointer follower, Time limit);
  gpointer follower;

  /* The rest is private. */
  guint64 tick;
  TimerBucket due;        /* of that tick, sorted */
  guint32 fired;          /* how many of them */
  struct LateEntry *late; /* a heap of those that were set for the tick, but not for its end */
  guint32 late_count, late_room;
  guint64 late_sequence;
  guint64 used_words; /* a bit for each word below that is not 0 */
  guint64 used[ENGINE_BUCKETS / 64];
  TimerBucket buckets[ENGINE_BUCKETS];
} Engine;

void engine_clear(Engine *engine);
/* Timers for one moment fire in the order in which they were set. */
void engine_set(Engine *engine, Timer *timer, Time time);
/* Moves the clock to the next timer and fires it. FALSE if there is none. */
gboolean engine_step(Engine *engine);

/* G_MAXINT64 if no timer is set. */
Time engine_next_time(const Engine *engine);
/* The same among the timers that are not ignored. It may look at all of them. */
Time engine_earliest(const Engine *engine, gboolean (*ignore)(const Timer *timer, gpointer data),
                     gpointer data);

/* For prefetching: a timer that will fire about so many steps from now, or NULL. */
static inline const Timer *
engine_coming(const Engine *engine, guint32 steps)
{
  const guint32 place = engine->fired + steps;
  return place < engine->due.count ? engine->due.entries[place].timer : NULL;
}

/* Moves the clock to `time` if nothing is due until then, which saves setting a timer. */
static inline gboolean
engine_skip_to(Engine *engine, Time time)
{
  if (engine->follow != NULL || engine_next_time(engine) <= time)
    return FALSE;
  engine->now = time;
  return TRUE;
}

/* Both are at most TIME_LIMIT, and so is the sum. */
static inline Time
time_add(Time a, Time b)
{
  return MIN(a + b, TIME_LIMIT);
}
