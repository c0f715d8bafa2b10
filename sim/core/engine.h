/* The clock and the event heap. It needs no SimGrid, and a process may have any number. */
#pragma once

#include "sim/base/units.h"

#include <signal.h>

/* Embedded in whatever waits; TIMER_OWNER finds that again. It cannot be cancelled. */
typedef struct Timer Timer;
struct Timer {
  void (*fire)(Timer *timer);
};

#define TIMER_OWNER(timer, Type, member) ((Type *) ((char *) (timer) -offsetof(Type, member)))

typedef struct {
  Time time;
  gint64 sequence; /* breaks ties, so that runs repeat */
  gpointer waiter; /* a Timer; a Bucket if the sequence is odd */
} HeapEntry;

typedef struct Bucket Bucket;

#define RECENT_TIMES 64

/* Starts zeroed. Open, so that reading the clock costs one load. */
typedef struct {
  Time now;
  volatile sig_atomic_t halted; /* whoever runs the engine stops at this */
  gboolean out_of_time;         /* it halted at a timer for TIME_LIMIT */
  /* While set, another simulator keeps step with ours. It is called before the clock moves on to
   * `limit` (G_MAXINT64 if nothing is due), and may set earlier timers. */
  void (*follow)(gpointer follower, Time limit);
  gpointer follower;
  HeapEntry *heap;
  gsize length, capacity;
  gint64 sequence;
  /* Ranks in step set thousands of timers for one moment. All but the first then queue in a bucket,
   * which is one entry of the heap. */
  struct {
    Time time;
    Bucket *bucket;
  } recent[RECENT_TIMES];
  Bucket *spare_buckets;
} Engine;

void engine_clear(Engine *engine);
/* Timers for one moment fire in the order in which they were set. */
void engine_set(Engine *engine, Timer *timer, Time time);
/* Moves the clock to the next timer and fires it. FALSE if there is none. */
gboolean engine_step(Engine *engine);

/* G_MAXINT64 if no timer is set. */
static inline Time
engine_next_time(const Engine *engine)
{
  return engine->length > 0 ? engine->heap[0].time : G_MAXINT64;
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
