#include "sim/mpi/requests/request_cache.h"

/* A loop may turn to a few arrays in turn, such as its sends and its receives. */
#define CACHES_KEPT 8
#define COMPARED_AT_ONCE 512
#define WORD_BITS 64

typedef struct {
  guint64 *words;
  int count;
  int lowest; /* no member is below it */
} IndexSet;

struct RequestCache {
  const MPI_Request *array;
  int count, capacity;
  MPI_Request *handles; /* MPI_REQUEST_NULL wherever there is no entry */
  RequestHandle **entries;
  IndexSet sets[CACHED_STATES];
};

/* ---- Sets of indices ---- */

static guint64
bit_of(int index)
{
  return (guint64) 1 << (index % WORD_BITS);
}

static void
set_add(IndexSet *set, int index)
{
  set->words[index / WORD_BITS] |= bit_of(index);
  set->lowest = set->count++ == 0 ? index : MIN(set->lowest, index);
}

static void
set_remove(IndexSet *set, int index)
{
  set->count -= (set->words[index / WORD_BITS] & bit_of(index)) != 0;
  set->words[index / WORD_BITS] &= ~bit_of(index);
  set->lowest += set->lowest == index;
}

int
request_cache_count(const RequestCache *cache, CachedState state)
{
  return cache->sets[state].count;
}

int
request_cache_next(const RequestCache *cache, CachedState state, int start)
{
  const IndexSet *set = &cache->sets[state];

  for (gint64 index = MAX(start, set->lowest); set->count > 0 && index < cache->count;
       index += WORD_BITS - index % WORD_BITS) {
    const guint64 rest = set->words[index / WORD_BITS] >> (index % WORD_BITS);
    if (rest != 0)
      return (int) index + __builtin_ctzll(rest);
  }
  return -1;
}

int
request_cache_nth(const RequestCache *cache, CachedState state, int skipped)
{
  const IndexSet *set = &cache->sets[state];
  int word = set->lowest / WORD_BITS;

  while (skipped >= __builtin_popcountll(set->words[word]))
    skipped -= __builtin_popcountll(set->words[word++]);
  guint64 rest = set->words[word];
  for (; skipped > 0; skipped--)
    rest &= rest - 1;
  return word * WORD_BITS + __builtin_ctzll(rest);
}

/* ---- Places ---- */

void
request_cache_forget(RequestHandle *entry)
{
  RequestCache *cache = g_steal_pointer(&entry->cache);

  if (cache == NULL)
    return;
  cache->handles[entry->place] = MPI_REQUEST_NULL;
  cache->entries[entry->place] = NULL;
  for (int state = 0; state < CACHED_STATES; state++)
    set_remove(&cache->sets[state], entry->place);
  if (entry->active != NULL)
    entry->active->on_complete = (Callback){0};
}

static void
on_complete(gpointer data)
{
  const RequestHandle *entry = data;

  set_remove(&entry->cache->sets[CACHED_PENDING], entry->place);
  set_add(&entry->cache->sets[CACHED_COMPLETE], entry->place);
}

/* FALSE if the handle may not be there. */
static gboolean
enter(RequestCache *cache, const Process *process, int place)
{
  RequestHandle *entry = request_handle_find(process, cache->array[place]);

  if (entry == NULL || (entry->cache == cache && entry->active != NULL))
    return FALSE;
  request_cache_forget(entry);
  entry->cache = cache;
  entry->place = place;
  cache->handles[place] = cache->array[place];
  cache->entries[place] = entry;
  if (entry->active == NULL)
    return TRUE;
  set_add(&cache->sets[entry->active->complete ? CACHED_COMPLETE : CACHED_PENDING], place);
  entry->active->on_complete = (Callback){on_complete, entry};
  return TRUE;
}

static void
vacate(RequestCache *cache, int place)
{
  if (cache->entries[place] != NULL)
    request_cache_forget(cache->entries[place]);
}

/* ---- Following the array ---- */

static void
grow(RequestCache *cache, int count)
{
  const gsize old_words = (gsize) (cache->capacity + (gint64) WORD_BITS - 1) / WORD_BITS;
  const int capacity = (int) CLAMP(2 * (gint64) cache->capacity, count, G_MAXINT);
  const gsize words = (gsize) (capacity + (gint64) WORD_BITS - 1) / WORD_BITS;

  cache->handles = g_renew(MPI_Request, cache->handles, capacity);
  cache->entries = g_renew(RequestHandle *, cache->entries, capacity);
  for (; cache->capacity < capacity; cache->capacity++) {
    cache->handles[cache->capacity] = MPI_REQUEST_NULL;
    cache->entries[cache->capacity] = NULL;
  }
  for (IndexSet *set = cache->sets; set < cache->sets + CACHED_STATES; set++) {
    set->words = g_renew(guint64, set->words, words);
    memset(set->words + old_words, 0, (words - old_words) * sizeof(guint64));
  }
}

static void
resize(RequestCache *cache, int count)
{
  if (count > cache->capacity)
    grow(cache, count);
  for (int place = count; place < cache->count; place++)
    vacate(cache, place);
  cache->count = count;
}

/* The first place from `start` on where the array differs from the copy; else `end`. */
static int
next_change(const RequestCache *cache, int start, int end)
{
  while (end - start > COMPARED_AT_ONCE && cache->array[start] == cache->handles[start] &&
         memcmp(&cache->array[start], &cache->handles[start],
                COMPARED_AT_ONCE * sizeof(MPI_Request)) == 0)
    start += COMPARED_AT_ONCE;
  while (start < end && cache->array[start] == cache->handles[start])
    start++;
  return start;
}

/* All leave before any enters, so that a request that has moved is not taken for a repeat. */
static gboolean
catch_up(RequestCache *cache, const Process *process)
{
  const int first = next_change(cache, 0, cache->count);
  int end = first;

  for (int place = first; place < cache->count; place = next_change(cache, end, cache->count)) {
    vacate(cache, place);
    end = place + 1;
  }
  for (int place = next_change(cache, first, end); place < end;
       place = next_change(cache, place + 1, end))
    if (!enter(cache, process, place))
      return FALSE;
  return TRUE;
}

/* ---- A rank's caches ---- */

static void
request_cache_free(gpointer data)
{
  RequestCache *cache = data;

  resize(cache, 0);
  for (int state = 0; state < CACHED_STATES; state++)
    g_free(cache->sets[state].words);
  g_free(cache->handles);
  g_free(cache->entries);
  g_free(cache);
}

/* They are kept in the order of their use. A new array takes over the longest unused. */
static RequestCache *
request_cache_of(Process *process, const MPI_Request *array)
{
  MpiState *state = mpi_state(process);
  guint index = 0;

  if (state->request_caches == NULL)
    state->request_caches = g_ptr_array_new_with_free_func(request_cache_free);
  GPtrArray *caches = state->request_caches;
  while (index < caches->len && ((RequestCache *) caches->pdata[index])->array != array)
    index++;
  if (index == caches->len && caches->len < CACHES_KEPT)
    g_ptr_array_add(caches, g_new0(RequestCache, 1));
  index = MIN(index, caches->len - 1);

  RequestCache *cache = caches->pdata[index];
  memmove(&caches->pdata[1], &caches->pdata[0], index * sizeof(gpointer));
  caches->pdata[0] = cache;
  if (cache->array != array)
    resize(cache, 0);
  cache->array = array;
  return cache;
}

int
arg_cached_requests(Call *call, int count, const MPI_Request *handles, RequestCache **cache)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_array(call, handles, count, "request"));

  *cache = request_cache_of(call->process, handles);
  resize(*cache, count);
  return catch_up(*cache, call->process) ? MPI_SUCCESS : arg_requests(call, count, handles);
}

RequestCache *
request_cache_still_pending(Process *process, int count, const MPI_Request *handles)
{
  RequestCache *cache = request_cache_of(process, handles);
  const int place = cache->count == count ? request_cache_next(cache, CACHED_PENDING, 0) : -1;

  return place >= 0 && handles[place] == cache->handles[place] ? cache : NULL;
}

void
request_cache_announce(const RequestCache *cache)
{
  const int announced = MIN(request_cache_count(cache, CACHED_PENDING), AWAITS_ANNOUNCED);

  for (int i = 0, place = -1; i < announced; i++) {
    place = request_cache_next(cache, CACHED_PENDING, place + 1);
    request_announce(cache->entries[place]->active, EVENT_AWAIT);
  }
}
