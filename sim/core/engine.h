/* The clock and the event heap. It needs no SimGrid, and a process may have any number. */
#pragma once

#include "sim/base/units.h"

/* Embedded in whatever waits; ALARM_OWNER finds that again. It cannot be cancelled. */
typedef struct Alarm Alarm;
struct Alarm {
  void (*ring)(Alarm *alarm);
};

#define WARM_STAGES 5

#define ALARM_OWNER(alarm, Type, member) ((Type *) ((char *) (alarm) -offsetof(Type, member)))

typedef struct {
  Time time;
  gint64 sequence; /* breaks ties, so that runs repeat */
  gpointer waiter; /* an Alarm; a Crowd if the sequence is odd */
} HeapEntry;

typedef struct Crowd Crowd;

#define RECENT_TIMES 64
#define LOOKAHEAD 16

typedef struct {
  Time time;
  Alarm *alarm;
} ComingAlarm;

/* Starts zeroed. Open, so that reading the clock costs one load. */
typedef struct {
  Time now;
  /* While set, another simulator keeps step with ours. It is called before the clock moves on to
   * `limit` (G_MAXINT64 if nothing is due), and may set earlier alarms. */
  void (*follow)(gpointer follower, Time limit);
  gpointer follower;
  /* May be NULL. Prefetches what an alarm that is about to ring will read. It is called for each
   * stage in turn, so that a stage can follow the pointers that the one before has fetched. */
  void (*warm)(gconstpointer warmer, const Alarm *alarm, int stage);
  gconstpointer warmer;
  HeapEntry *heap;
  gsize length, capacity;
  gint64 sequence, put_back;
  /* With `warm`, the next alarms leave the heap early for this ring, so that their order is known.
   */
  ComingAlarm coming[LOOKAHEAD];
  guint first_coming, coming_count;
  /* Ranks in step set thousands of alarms for one moment. All but the first then queue in a crowd,
   * which is one entry of the heap. */
  struct {
    Time time;
    Crowd *crowd;
  } recent[RECENT_TIMES];
  Crowd *spare_crowds;
} Engine;

void engine_clear(Engine *engine);
/* Alarms for one moment ring in the order in which they were set. */
void engine_set(Engine *engine, Alarm *alarm, Time time);
/* Moves the clock to the next alarm and rings it. FALSE if there is none. */
gboolean engine_step(Engine *engine);

/* G_MAXINT64 if no alarm is set. */
static inline Time
engine_next_time(const Engine *engine)
{
  if (engine->coming_count > 0)
    return engine->coming[engine->first_coming % LOOKAHEAD].time;
  return engine->length > 0 ? engine->heap[0].time : G_MAXINT64;
}

/* Moves the clock to `time` if nothing is due until then, which saves setting an alarm. */
static inline gboolean
engine_skip_to(Engine *engine, Time time)
{
  if (engine->follow != NULL || engine_next_time(engine) <= time)
    return FALSE;
  engine->now = time;
  return TRUE;
}
