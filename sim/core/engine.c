#include "sim/core/engine.h"

#include "sim/base/pool.h"

#define WHEEL_MASK ((1U << ENGINE_WHEEL_BITS) - 1)
#define FIRST_ROOM 4
#define LARGE_ROOM 4096 /* from here on a bucket only doubles */
/* Up to this many are sorted by insertion; more by two digits of their time within the tick. */
#define FEW_TO_SORT 16
#define DIGIT_BITS (ENGINE_TICK_BITS / 2)
#define DIGIT_MASK ((1U << DIGIT_BITS) - 1)
/* How many timers ahead their memory is asked for. */
#define LOOKAHEAD 12

typedef struct LateEntry {
  TimerEntry entry;
  guint64 sequence;
} LateEntry;

/* ---- Buckets ---- */

static void
bucket_clear(TimerBucket *bucket)
{
  if (bucket->room > 0)
    pool_free(bucket->entries, bucket->room * sizeof(TimerEntry));
  *bucket = (TimerBucket){0};
}

G_GNUC_NO_INLINE static void
bucket_grow(TimerBucket *bucket)
{
  const guint32 room = MAX(FIRST_ROOM, (bucket->room < LARGE_ROOM ? 4 : 2) * bucket->room);
  TimerEntry *entries = pool_alloc(room * sizeof *entries);

  if (bucket->room > 0) {
    memcpy(entries, bucket->entries, bucket->count * sizeof *entries);
    pool_free(bucket->entries, bucket->room * sizeof *entries);
  }
  bucket->entries = entries;
  bucket->room = room;
}

static inline void
bucket_append(TimerBucket *bucket, TimerEntry entry)
{
  if (G_UNLIKELY(bucket->count == bucket->room))
    bucket_grow(bucket);
  bucket->entries[bucket->count++] = entry;
}

static inline guint64
tick_of(Time time)
{
  return (guint64) time >> ENGINE_TICK_BITS;
}

/* A later tick's wheel is that of the highest digit in which it differs from the current one. So
 * the buckets are in the order of their times, and a moment's timers are all in one. */
static inline void
add_to_wheel(Engine *engine, TimerEntry entry)
{
  const guint64 tick = tick_of(entry.time);
  const guint wheel = (63 ^ (guint) __builtin_clzll(tick ^ engine->tick)) / ENGINE_WHEEL_BITS;
  const guint index = wheel << ENGINE_WHEEL_BITS | (tick >> wheel * ENGINE_WHEEL_BITS & WHEEL_MASK);
  TimerBucket *bucket = &engine->buckets[index];

  if (bucket->count == 0) {
    engine->used[index / 64] |= (guint64) 1 << index % 64;
    engine->used_words |= (guint64) 1 << index / 64;
    bucket->earliest = entry.time;
  }
  bucket->earliest = MIN(bucket->earliest, entry.time);
  bucket_append(bucket, entry);
}

static inline guint
first_used(const Engine *engine)
{
  const guint word = (guint) __builtin_ctzll(engine->used_words);
  return word * 64 + (guint) __builtin_ctzll(engine->used[word]);
}

/* ---- The current tick ---- */

static void
sort_by_insertion(TimerEntry *entries, guint32 sorted, guint32 count)
{
  for (; sorted < count; sorted++) {
    const TimerEntry entry = entries[sorted];
    guint32 place = sorted;
    for (; place > 0 && entries[place - 1].time > entry.time; place--)
      entries[place] = entries[place - 1];
    entries[place] = entry;
  }
}

static void
sort_by_digits(TimerEntry *entries, guint32 count)
{
  TimerEntry *between = pool_alloc(count * sizeof *between);
  guint32 low[DIGIT_MASK + 1] = {0}, high[DIGIT_MASK + 1] = {0};

  for (guint32 i = 0; i < count; i++) {
    low[entries[i].time & DIGIT_MASK]++;
    high[entries[i].time >> DIGIT_BITS & DIGIT_MASK]++;
  }
  for (guint digit = 1; digit <= DIGIT_MASK; digit++) {
    low[digit] += low[digit - 1];
    high[digit] += high[digit - 1];
  }
  for (guint32 i = count; i-- > 0;)
    between[--low[entries[i].time & DIGIT_MASK]] = entries[i];
  for (guint32 i = count; i-- > 0;)
    entries[--high[between[i].time >> DIGIT_BITS & DIGIT_MASK]] = between[i];
  pool_free(between, count * sizeof *between);
}

/* Keeps the order of those for one moment. */
static void
sort_tick(TimerEntry *entries, guint32 count)
{
  guint32 sorted = 1;

  while (sorted < count && entries[sorted - 1].time <= entries[sorted].time)
    sorted++;
  if (count <= FEW_TO_SORT)
    sort_by_insertion(entries, sorted, count);
  else if (sorted < count)
    sort_by_digits(entries, count);
}

/* The earliest bucket becomes the current tick's, and hands its later timers to finer wheels. */
G_GNUC_NO_INLINE static void
begin_tick(Engine *engine)
{
  const guint index = first_used(engine);
  TimerBucket *due = &engine->due;

  bucket_clear(due);
  *due = engine->buckets[index];
  engine->buckets[index] = (TimerBucket){0};
  engine->used[index / 64] &= engine->used[index / 64] - 1;
  if (engine->used[index / 64] == 0)
    engine->used_words &= engine->used_words - 1;
  engine->tick = tick_of(due->earliest);
  engine->fired = 0;
  if (index > WHEEL_MASK) {
    const guint32 count = due->count;
    due->count = 0;
    for (guint32 i = 0; i < count; i++)
      if (tick_of(due->entries[i].time) == engine->tick)
        due->entries[due->count++] = due->entries[i];
      else
        add_to_wheel(engine, due->entries[i]);
  }
  sort_tick(due->entries, due->count);
  for (guint32 i = 1; i < MIN(due->count, LOOKAHEAD); i++)
    __builtin_prefetch(due->entries[i].timer);
}

static gboolean
is_earlier(const LateEntry *a, const LateEntry *b)
{
  return a->entry.time != b->entry.time ? a->entry.time < b->entry.time : a->sequence < b->sequence;
}

static void
push_late(Engine *engine, TimerEntry entry)
{
  const LateEntry late = {entry, engine->late_sequence++};
  guint32 hole = engine->late_count++;

  if (hole == engine->late_room) {
    engine->late_room = 2 * hole + FIRST_ROOM;
    engine->late = g_renew(LateEntry, engine->late, engine->late_room);
  }
  for (; hole > 0 && is_earlier(&late, &engine->late[(hole - 1) / 2]); hole = (hole - 1) / 2)
    engine->late[hole] = engine->late[(hole - 1) / 2];
  engine->late[hole] = late;
}

G_GNUC_NO_INLINE static TimerEntry
pop_late(Engine *engine)
{
  LateEntry *heap = engine->late;
  const guint32 count = --engine->late_count;
  const TimerEntry first = heap[0].entry;
  guint32 hole = 0;

  for (guint32 child = 1; child < count; hole = child, child = 2 * hole + 1) {
    child += child + 1 < count && is_earlier(&heap[child + 1], &heap[child]);
    if (is_earlier(&heap[count], &heap[child]))
      break;
    heap[hole] = heap[child];
  }
  heap[hole] = heap[count];
  return first;
}

/* A late timer is earlier than the last that is due, and was set after all those for its moment. */
static inline gboolean
late_is_next(const Engine *engine)
{
  return engine->late_count > 0 &&
         engine->late[0].entry.time < engine->due.entries[engine->fired].time;
}

G_GNUC_NO_INLINE static void
add_to_tick(Engine *engine, TimerEntry entry)
{
  TimerBucket *due = &engine->due;

  if (engine->fired < due->count && entry.time < due->entries[due->count - 1].time) {
    push_late(engine, entry);
    return;
  }
  /* With costs of zero, a whole run may pass in one tick. */
  if (due->count == due->room && engine->fired > due->count / 2) {
    due->count -= engine->fired;
    memmove(due->entries, due->entries + engine->fired, due->count * sizeof entry);
    engine->fired = 0;
  }
  bucket_append(due, entry);
}

/* ---- The interface ---- */

void
engine_clear(Engine *engine)
{
  for (guint i = 0; engine->used_words != 0 && i < ENGINE_BUCKETS; i++)
    bucket_clear(&engine->buckets[i]);
  bucket_clear(&engine->due);
  g_free(engine->late);
  memset(engine, 0, sizeof *engine);
}

void
engine_set(Engine *engine, Timer *timer, Time time)
{
  g_assert(time >= engine->now);
  if (G_UNLIKELY(time >= TIME_LIMIT) && !engine->halted)
    engine->halted = engine->out_of_time = TRUE;
  if (G_UNLIKELY(tick_of(time) == engine->tick))
    add_to_tick(engine, (TimerEntry){time, timer});
  else
    add_to_wheel(engine, (TimerEntry){time, timer});
}

gboolean
engine_step(Engine *engine)
{
  if (G_UNLIKELY(engine->follow != NULL) && engine_next_time(engine) > engine->now)
    engine->follow(engine->follower, engine_next_time(engine));
  if (G_UNLIKELY(engine->fired == engine->due.count)) {
    if (engine->used_words == 0)
      return FALSE;
    begin_tick(engine);
  }
  __builtin_prefetch(engine_coming(engine, LOOKAHEAD));

  const TimerEntry next =
      G_UNLIKELY(late_is_next(engine)) ? pop_late(engine) : engine->due.entries[engine->fired++];
  engine->now = next.time;
  next.timer->fire(next.timer);
  return TRUE;
}

Time
engine_next_time(const Engine *engine)
{
  if (engine->fired < engine->due.count)
    return late_is_next(engine) ? engine->late[0].entry.time
                                : engine->due.entries[engine->fired].time;
  return engine->used_words != 0 ? engine->buckets[first_used(engine)].earliest : G_MAXINT64;
}

Time
engine_earliest(const Engine *engine, gboolean (*ignore)(const Timer *timer, gpointer data),
                gpointer data)
{
  const TimerBucket *bucket = &engine->due;
  Time earliest = G_MAXINT64;

  for (guint32 i = 0; i < engine->late_count; i++)
    if (!ignore(engine->late[i].entry.timer, data))
      earliest = MIN(earliest, engine->late[i].entry.time);
  for (guint32 i = engine->fired, next = 0;; i = 0, bucket = &engine->buckets[next++]) {
    for (; i < bucket->count; i++)
      if (!ignore(bucket->entries[i].timer, data))
        earliest = MIN(earliest, bucket->entries[i].time);
    if (earliest != G_MAXINT64 || next == ENGINE_BUCKETS)
      return earliest;
  }
}
