#include "sim/core/engine.h"

/* Four children halve the depth of a binary heap and share two cache lines. */
#define ARITY 4

static inline gboolean
is_earlier(const HeapEntry *a, const HeapEntry *b)
{
  /* Without branches: which of two entries is earlier cannot be predicted. */
  return (a->time < b->time) | ((a->time == b->time) & (a->sequence < b->sequence));
}

void
engine_clear(Engine *engine)
{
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

void
engine_set(Engine *engine, Alarm *alarm, Time time)
{
  g_assert(time >= engine->now);
  if (G_UNLIKELY(engine->length == engine->capacity)) {
    engine->capacity = MAX(256, engine->capacity * 2);
    engine->heap = g_renew(HeapEntry, engine->heap, engine->capacity);
  }
  rise(engine->heap, engine->length++, (HeapEntry){time, engine->sequence++, alarm});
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

gboolean
engine_step(Engine *engine)
{
  if (engine->follow != NULL && (engine->length == 0 || engine->heap[0].time > engine->now))
    engine->follow(engine->follower, engine->length == 0 ? G_MAXINT64 : engine->heap[0].time);
  if (engine->length == 0)
    return FALSE;

  const HeapEntry head = engine->heap[0];
  __builtin_prefetch(head.alarm);
  remove_head(engine);
  engine->now = head.time;
  head.alarm->ring(head.alarm);
  return TRUE;
}
