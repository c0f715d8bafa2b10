#include "sim/core/engine.h"

#include "sim/base/hash.h"
#include "sim/base/prefetch.h"

/* Four children halve the depth of a binary heap and share two cache lines. */
#define ARITY 4

/* The entries of a heap that stay in the cache by themselves. */
#define WARM_ENTRIES 64

#define FEW 4

/* Timers for one moment, in order. Most buckets are small, and then take one cache line. */
struct Bucket {
  guint32 next, count, more_capacity;
  Timer *few[FEW];
  Timer **more;
  Bucket *next_spare;
};

static inline gboolean
is_earlier(const HeapEntry *a, const HeapEntry *b)
{
  /* Without branches: which of two entries is earlier cannot be predicted. */
  return (a->time < b->time) | ((a->time == b->time) & (a->sequence < b->sequence));
}

/* Told from the entry, whose timer may not be in the cache, or even alive at the end of a run. */
static inline gboolean
is_bucket(const HeapEntry *entry)
{
  return entry->sequence & 1;
}

static void
bucket_free(Bucket *bucket)
{
  g_free(bucket->more);
  g_free(bucket);
}

void
engine_clear(Engine *engine)
{
  for (gsize i = 0; i < engine->length; i++)
    if (is_bucket(&engine->heap[i]))
      bucket_free(engine->heap[i].waiter);
  while (engine->spare_buckets != NULL) {
    Bucket *bucket = engine->spare_buckets;
    engine->spare_buckets = bucket->next_spare;
    bucket_free(bucket);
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
push(Engine *engine, Time time, gint64 sequence, gpointer waiter, gboolean bucket)
{
  if (G_UNLIKELY(engine->length == engine->capacity)) {
    engine->capacity = MAX(256, engine->capacity * 2);
    engine->heap = g_renew(HeapEntry, engine->heap, engine->capacity);
  }
  rise(engine->heap, engine->length++, (HeapEntry){time, 2 * sequence + bucket, waiter});
}

static inline gsize
recent_slot(Time time)
{
  return hash_number(time) % RECENT_TIMES;
}

static inline Timer **
member_at(Bucket *bucket, guint32 index)
{
  return index < FEW ? &bucket->few[index] : &bucket->more[index - FEW];
}

static Bucket *
open_bucket(Engine *engine, Time time)
{
  Bucket *bucket = engine->spare_buckets != NULL ? engine->spare_buckets : g_new0(Bucket, 1);

  engine->spare_buckets = bucket->next_spare;
  bucket->next = bucket->count = 0;
  push(engine, time, engine->sequence++, bucket, TRUE);
  return bucket;
}

void
engine_set(Engine *engine, Timer *timer, Time time)
{
  const gsize slot = recent_slot(time);

  g_assert(time >= engine->now);
  if (G_UNLIKELY(time >= TIME_LIMIT) && !engine->halted)
    engine->halted = engine->out_of_time = TRUE;
  if (engine->recent[slot].time != time) {
    engine->recent[slot].time = time;
    engine->recent[slot].bucket = NULL;
    push(engine, time, engine->sequence++, timer, FALSE);
    return;
  }
  if (engine->recent[slot].bucket == NULL)
    engine->recent[slot].bucket = open_bucket(engine, time);

  Bucket *bucket = engine->recent[slot].bucket;
  if (G_UNLIKELY(bucket->count == FEW + bucket->more_capacity)) {
    bucket->more_capacity = MAX(8, bucket->more_capacity * 2);
    bucket->more = g_renew(Timer *, bucket->more, bucket->more_capacity);
  }
  *member_at(bucket, bucket->count++) = timer;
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

static Timer *
take_from_bucket(Engine *engine, Bucket *bucket, Time time)
{
  Timer *timer = *member_at(bucket, bucket->next++);

  if (bucket->next < bucket->count)
    return timer;
  remove_head(engine);
  if (engine->recent[recent_slot(time)].bucket == bucket)
    engine->recent[recent_slot(time)].bucket = NULL;
  bucket->next_spare = engine->spare_buckets;
  engine->spare_buckets = bucket;
  return timer;
}

gboolean
engine_step(Engine *engine)
{
  if (engine->follow != NULL && engine_next_time(engine) > engine->now)
    engine->follow(engine->follower, engine_next_time(engine));
  if (engine->length == 0)
    return FALSE;

  const HeapEntry head = engine->heap[0];
  Timer *timer = head.waiter;
  if (is_bucket(&head))
    timer = take_from_bucket(engine, head.waiter, head.time);
  else
    remove_head(engine);
  engine->now = head.time;
  timer->fire(timer);
  return TRUE;
}
