#include "sim/core/engine.h"

/* Four children halve the depth of a binary heap and share two cache lines. */
#define ARITY 4

/* How many alarms lie between one stage of warming and the next. */
#define WARM_STRIDE 2

/* Alarms for one moment, in order. */
struct Crowd {
  Alarm **members;
  gsize next, count, capacity;
  Crowd *next_spare;
};

static inline gboolean
is_earlier(const HeapEntry *a, const HeapEntry *b)
{
  /* Without branches: which of two entries is earlier cannot be predicted. */
  return (a->time < b->time) | ((a->time == b->time) & (a->sequence < b->sequence));
}

/* Told from the entry, whose alarm may not be in the cache, or even alive at the end of a run. */
static inline gboolean
is_crowd(const HeapEntry *entry)
{
  return entry->sequence & 1;
}

static void
crowd_free(Crowd *crowd)
{
  g_free(crowd->members);
  g_free(crowd);
}

void
engine_clear(Engine *engine)
{
  for (gsize i = 0; i < engine->length; i++)
    if (is_crowd(&engine->heap[i]))
      crowd_free(engine->heap[i].waiter);
  while (engine->spare_crowds != NULL) {
    Crowd *crowd = engine->spare_crowds;
    engine->spare_crowds = crowd->next_spare;
    crowd_free(crowd);
  }
  g_free(engine->heap);
  *engine = (Engine){0};
}

static inline void
rise(HeapEntry *heap, gsize hole, HeapEntry entry)
{
  while (hole > 0 && is_earlier(&entry, &heap[(hole - 1) / ARITY])) {
    heap[hole] = heap[(hole - 1) / ARITY];
    hole = (hole - 1) / ARITY;
  }
  heap[hole] = entry;
}

static void
push(Engine *engine, Time time, gpointer waiter, gboolean crowd)
{
  if (G_UNLIKELY(engine->length == engine->capacity)) {
    engine->capacity = MAX(256, engine->capacity * 2);
    engine->heap = g_renew(HeapEntry, engine->heap, engine->capacity);
  }
  rise(engine->heap, engine->length++, (HeapEntry){time, 2 * engine->sequence++ + crowd, waiter});
}

static inline gsize
recent_slot(Time time)
{
  return ((guint64) time * 0x9E3779B97F4A7C15 >> 32) % RECENT_TIMES;
}

static Crowd *
open_crowd(Engine *engine, Time time)
{
  Crowd *crowd = engine->spare_crowds != NULL ? engine->spare_crowds : g_new0(Crowd, 1);

  engine->spare_crowds = crowd->next_spare;
  crowd->next = crowd->count = 0;
  push(engine, time, crowd, TRUE);
  return crowd;
}

void
engine_set(Engine *engine, Alarm *alarm, Time time)
{
  const gsize slot = recent_slot(time);

  g_assert(time >= engine->now);
  if (engine->recent[slot].time != time) {
    engine->recent[slot].time = time;
    engine->recent[slot].crowd = NULL;
    push(engine, time, alarm, FALSE);
    return;
  }
  if (engine->recent[slot].crowd == NULL)
    engine->recent[slot].crowd = open_crowd(engine, time);

  Crowd *crowd = engine->recent[slot].crowd;
  if (G_UNLIKELY(crowd->count == crowd->capacity)) {
    crowd->capacity = MAX(8, crowd->capacity * 2);
    crowd->members = g_renew(Alarm *, crowd->members, crowd->capacity);
  }
  crowd->members[crowd->count++] = alarm;
}

/* The hole sinks to the bottom first: the last entry, which fills it, nearly always belongs there.
 */
static void
remove_head(Engine *engine)
{
  HeapEntry *heap = engine->heap;
  const gsize length = --engine->length;
  gsize hole = 0;

  for (gsize first = 1; first < length; first = hole * ARITY + 1) {
    gsize least = first;
    for (gsize child = first + 1; child < MIN(first + ARITY, length); child++)
      least = is_earlier(&heap[child], &heap[least]) ? child : least;
    heap[hole] = heap[least];
    hole = least;
  }
  rise(heap, hole, heap[length]);
}

static void
warm_coming(const Engine *engine, const Crowd *crowd)
{
  const gsize left = crowd->count - crowd->next;
  Alarm *const *coming = &crowd->members[crowd->next];

  if (left > (WARM_STAGES + 1) * WARM_STRIDE)
    __builtin_prefetch(coming[(gsize) (WARM_STAGES + 1) * WARM_STRIDE]);
  for (int stage = 0; stage < WARM_STAGES; stage++) {
    const gsize distance = (gsize) (WARM_STAGES - stage) * WARM_STRIDE;
    if (left > distance)
      engine->warm(engine->warmer, coming[distance], stage);
  }
}

static Alarm *
take_from_crowd(Engine *engine, Crowd *crowd)
{
  if (engine->warm != NULL)
    warm_coming(engine, crowd);

  Alarm *alarm = crowd->members[crowd->next++];
  if (crowd->next < crowd->count)
    return alarm;
  remove_head(engine);
  if (engine->recent[recent_slot(engine->now)].crowd == crowd)
    engine->recent[recent_slot(engine->now)].crowd = NULL;
  crowd->next_spare = engine->spare_crowds;
  engine->spare_crowds = crowd;
  return alarm;
}

gboolean
engine_step(Engine *engine)
{
  if (engine->follow != NULL && (engine->length == 0 || engine->heap[0].time > engine->now))
    engine->follow(engine->follower, engine->length == 0 ? G_MAXINT64 : engine->heap[0].time);
  if (engine->length == 0)
    return FALSE;

  Alarm *alarm = engine->heap[0].waiter;
  engine->now = engine->heap[0].time;
  if (is_crowd(&engine->heap[0])) {
    alarm = take_from_crowd(engine, engine->heap[0].waiter);
  } else {
    __builtin_prefetch(alarm);
    remove_head(engine);
  }
  alarm->ring(alarm);
  return TRUE;
}
