#include "sim/core/engine.h"

#include "sim/base/hash.h"
#include "sim/base/prefetch.h"

/* Four children halve the depth of a binary heap and share two cache lines. */
#define ARITY 4

/* How many alarms lie between one stage of warming and the next. */
#define WARM_STRIDE (LOOKAHEAD / (WARM_STAGES + 2))

/* The entries of a heap that stay in the cache by themselves. */
#define WARM_ENTRIES 64

#define FEW 4

/* Alarms for one moment, in order. Most crowds are small, and then take one cache line. */
struct Crowd {
  guint32 next, count, more_capacity;
  Alarm *few[FEW];
  Alarm **more;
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
  g_free(crowd->more);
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
push(Engine *engine, Time time, gint64 sequence, gpointer waiter, gboolean crowd)
{
  if (G_UNLIKELY(engine->length == engine->capacity)) {
    engine->capacity = MAX(256, engine->capacity * 2);
    engine->heap = g_renew(HeapEntry, engine->heap, engine->capacity);
  }
  rise(engine->heap, engine->length++, (HeapEntry){time, 2 * sequence + crowd, waiter});
}

static inline gsize
recent_slot(Time time)
{
  return hash_number(time) % RECENT_TIMES;
}

static inline Alarm **
member_at(Crowd *crowd, guint32 index)
{
  return index < FEW ? &crowd->few[index] : &crowd->more[index - FEW];
}

static Crowd *
open_crowd(Engine *engine, Time time)
{
  Crowd *crowd = engine->spare_crowds != NULL ? engine->spare_crowds : g_new0(Crowd, 1);

  engine->spare_crowds = crowd->next_spare;
  crowd->next = crowd->count = 0;
  push(engine, time, engine->sequence++, crowd, TRUE);
  return crowd;
}

static inline ComingAlarm *
coming_at(Engine *engine, guint place)
{
  return &engine->coming[(engine->first_coming + place) % LOOKAHEAD];
}

static void
cut_in(Engine *engine, Alarm *alarm, Time time)
{
  if (engine->coming_count == LOOKAHEAD) {
    /* The last one returns to the heap, ahead of all that is there for the same moment. */
    const ComingAlarm *last = coming_at(engine, --engine->coming_count);
    push(engine, last->time, --engine->put_back, last->alarm, FALSE);
  }
  guint place = engine->coming_count++;
  for (; place > 0 && coming_at(engine, place - 1)->time > time; place--)
    *coming_at(engine, place) = *coming_at(engine, place - 1);
  *coming_at(engine, place) = (ComingAlarm){time, alarm};
}

void
engine_set(Engine *engine, Alarm *alarm, Time time)
{
  const gsize slot = recent_slot(time);

  g_assert(time >= engine->now);
  if (engine->coming_count > 0 && time < coming_at(engine, engine->coming_count - 1)->time) {
    cut_in(engine, alarm, time);
    return;
  }
  if (engine->recent[slot].time != time) {
    engine->recent[slot].time = time;
    engine->recent[slot].crowd = NULL;
    push(engine, time, engine->sequence++, alarm, FALSE);
    return;
  }
  if (engine->recent[slot].crowd == NULL)
    engine->recent[slot].crowd = open_crowd(engine, time);

  Crowd *crowd = engine->recent[slot].crowd;
  if (G_UNLIKELY(crowd->count == FEW + crowd->more_capacity)) {
    crowd->more_capacity = MAX(8, crowd->more_capacity * 2);
    crowd->more = g_renew(Alarm *, crowd->more, crowd->more_capacity);
  }
  *member_at(crowd, crowd->count++) = alarm;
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
    const gsize grandchildren = first * ARITY + 1;
    if (grandchildren > WARM_ENTRIES && grandchildren + ARITY * ARITY <= length)
      prefetch(&heap[grandchildren], sizeof *heap * ARITY * ARITY);
    gsize least = first;
    for (gsize child = first + 1; child < MIN(first + ARITY, length); child++)
      least = is_earlier(&heap[child], &heap[least]) ? child : least;
    heap[hole] = heap[least];
    hole = least;
  }
  rise(heap, hole, heap[length]);
  prefetch(heap[0].waiter, CACHE_LINE);
}

static Alarm *
take_from_crowd(Engine *engine, Crowd *crowd, Time time)
{
  Alarm *alarm = *member_at(crowd, crowd->next++);

  if (crowd->next < crowd->count)
    return alarm;
  remove_head(engine);
  if (engine->recent[recent_slot(time)].crowd == crowd)
    engine->recent[recent_slot(time)].crowd = NULL;
  crowd->next_spare = engine->spare_crowds;
  engine->spare_crowds = crowd;
  return alarm;
}

static inline ComingAlarm
take_from_heap(Engine *engine)
{
  const HeapEntry head = engine->heap[0];

  if (is_crowd(&head)) {
    Alarm *member = take_from_crowd(engine, head.waiter, head.time);
    __builtin_prefetch(member);
    return (ComingAlarm){head.time, member};
  }
  remove_head(engine);
  return (ComingAlarm){head.time, head.waiter};
}

static ComingAlarm
take_warmed(Engine *engine)
{
  while (engine->coming_count < LOOKAHEAD && engine->length > 0)
    *coming_at(engine, engine->coming_count++) = take_from_heap(engine);
  for (int stage = 0; stage < WARM_STAGES; stage++) {
    const guint place = (WARM_STAGES - stage) * WARM_STRIDE;
    if (place < engine->coming_count)
      engine->warm(engine->warmer, coming_at(engine, place)->alarm, stage);
  }
  engine->coming_count--;
  return engine->coming[engine->first_coming++ % LOOKAHEAD];
}

gboolean
engine_step(Engine *engine)
{
  if (engine->follow != NULL && engine_next_time(engine) > engine->now)
    engine->follow(engine->follower, engine_next_time(engine));
  if (engine->length == 0 && engine->coming_count == 0)
    return FALSE;

  const ComingAlarm next = engine->warm != NULL ? take_warmed(engine) : take_from_heap(engine);
  engine->now = next.time;
  next.alarm->ring(next.alarm);
  return TRUE;
}
