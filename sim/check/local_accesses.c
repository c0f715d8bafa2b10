#include "sim/check/local_accesses.h"

#include "sim/check/memory/bounds.h"
#include "sim/check/memory/buffers.h"
#include "sim/check/rma/areas.h"

/* Fewer runs than this are recorded one by one, which keeps later searches narrow. */
#define WORTH_BUNDLING 8
#define FIRST_MERGE 4096
/* Beside the MemoryAccessFlags. */
#define MAY_POLL (MEMORY_ATOMIC << 1)

/* The loads, or the stores, of one instruction. */
typedef struct {
  Site site;
  CallEvent first; /* with no name */
  gboolean stores, loads_bytes;
  GArray *runs; /* of Range; one more may still be growing among the open runs */
  guint merge_at;
} Trail;

struct AccessLog {
  int rank;
  GPtrArray *trails; /* in the order in which they began; those from `used` on are spare */
  guint used;
  GHashTable *by_site;
  GHashTable *byte_pollers; /* the sites that have loaded just one byte between two events */
  OpenRun open_runs[OPEN_RUN_SLOTS];
  Trail *open_trails[OPEN_RUN_SLOTS];
  /* The last poll, and the serial after it. Until memory changes, repeating it tells nothing. */
  struct {
    int rank;
    guintptr address;
    guint64 serial;
  } polled;
};

static void
trail_free(gpointer data)
{
  Trail *trail = data;

  g_array_unref(trail->runs);
  g_free(trail);
}

static CallEvent
place_of(Checker *checker, const MemoryAccess *access)
{
  checker->stack_owner = NULL;
  return (CallEvent){NULL, checker_trace(checker, access->rank, access->site), access->time};
}

static Trail *
trail_of(Checker *checker, const MemoryAccess *access)
{
  struct AccessLog *log = checker->log;
  const gboolean stores = (access->flags & MEMORY_STORE) != 0;
  gpointer key = (gpointer) ((guintptr) access->site * 2 + stores);
  Trail *trail = g_hash_table_lookup(log->by_site, key);

  if (trail != NULL)
    return trail;
  if (log->used == log->trails->len) {
    trail = g_new(Trail, 1);
    trail->runs = g_array_new(FALSE, FALSE, sizeof(Range));
    g_ptr_array_add(log->trails, trail);
  }
  trail = log->trails->pdata[log->used++];
  *trail = (Trail){access->site,
                   place_of(checker, access),
                   stores,
                   !stores && access->size == 1,
                   g_array_set_size(trail->runs, 0),
                   FIRST_MERGE};
  g_hash_table_insert(log->by_site, key, trail);
  return trail;
}

/* Moves the run that is open in the site's slot, whichever site's it is, to its trail. */
static void
close_run(struct AccessLog *log, Site site)
{
  OpenRun *run = open_run_slot(log->open_runs, site);
  Trail *trail = log->open_trails[run - log->open_runs];

  if (run->site == NULL)
    return;
  g_array_append_vals(trail->runs, &(Range){run->range.start, run->range.end}, 1);
  run->site = NULL;
  /* A loop over columns, or in any order, makes short runs that join up later. */
  if (trail->runs->len >= trail->merge_at) {
    ranges_merge(trail->runs);
    trail->merge_at = MAX(trail->merge_at, 2 * trail->runs->len);
  }
}

/* Takes the footprint. */
static void
check(Checker *checker, int rank, ByteSet footprint, CallEvent call, guint flags)
{
  const gboolean stores = (flags & MEMORY_STORE) != 0;
  const gboolean watches =
      (flags & (MEMORY_ATOMIC | MAY_POLL)) || (!stores && (flags & MEMORY_VOLATILE));
  LocalAccess access = {.footprint = &footprint,
                        .kind = watches  ? ACCESS_WATCH
                                : stores ? ACCESS_STORE
                                         : ACCESS_LOAD,
                        .call = call,
                        .start = moment_copy(&checker->ranks[rank].present),
                        .publishes = watches && stores,
                        .may_poll = (flags & MAY_POLL) != 0};

  buffers_check_access(checker, rank, &footprint, stores, call);
  if (stores)
    areas_note_update(checker, rank, &footprint, call);
  areas_record(checker, rank, &access);
  moment_clear(&access.start);
  byte_set_clear(&footprint);
}

/* In a loop over flags, one turn sees a flag set and the next one not yet. */
static gboolean
may_poll(struct AccessLog *log, const Trail *trail)
{
  const Range *first = &g_array_index(trail->runs, Range, 0);

  if (trail->loads_bytes && trail->runs->len == 1 && first->end - first->start == 1)
    g_hash_table_add(log->byte_pollers, (gpointer) trail->site);
  return trail->loads_bytes && trail->runs->len < WORTH_BUNDLING &&
         g_hash_table_contains(log->byte_pollers, trail->site);
}

static void
check_trail(Checker *checker, int rank, const Trail *trail)
{
  ranges_merge(trail->runs);

  const guint flags =
      trail->stores ? MEMORY_STORE : MEMORY_LOAD | (may_poll(checker->log, trail) ? MAY_POLL : 0);
  if (trail->runs->len >= WORTH_BUNDLING) {
    check(checker, rank, byte_set_of_ranges(trail->runs), trail->first, flags);
    return;
  }
  for (guint i = 0; i < trail->runs->len; i++) {
    const Range run = g_array_index(trail->runs, Range, i);
    check(checker, rank, byte_set_of_range(run.start, run.end), trail->first, flags);
  }
}

void
local_accesses_flush(Checker *checker)
{
  struct AccessLog *log = checker->log;

  if (log == NULL || log->used == 0)
    return;
  for (guint i = 0; i < log->used; i++)
    close_run(log, ((Trail *) log->trails->pdata[i])->site);
  for (guint i = 0; i < log->used; i++)
    check_trail(checker, log->rank, log->trails->pdata[i]);
  /* Another rank that polls one of these stores must not come after the next ones. */
  moment_advance(&checker->ranks[log->rank].present);
  g_hash_table_remove_all(log->by_site);
  log->used = 0;
}

/* Volatile and atomic accesses make order, so they cannot wait. */
static void
check_at_once(Checker *checker, const MemoryAccess *access)
{
  struct AccessLog *log = checker->log;
  const guintptr start = (guintptr) access->address;
  const gboolean stores = (access->flags & MEMORY_STORE) != 0;

  local_accesses_flush(checker);
  if (!stores && log->polled.rank == access->rank && log->polled.address == start &&
      log->polled.serial == checker->serial)
    return;
  check(checker, access->rank, byte_set_of_range(start, start + access->size),
        place_of(checker, access), access->flags);
  moment_advance(&checker->ranks[access->rank].present);
  log->polled.rank = stores ? -1 : access->rank;
  log->polled.address = start;
  log->polled.serial = checker->serial;
}

static void
on_access(const MemoryAccess *access, gpointer data)
{
  Checker *checker = data;
  struct AccessLog *log = checker->log;
  const guintptr start = (guintptr) access->address;
  OpenRun *run = open_run_slot(log->open_runs, access->site);

  if (access->flags & (MEMORY_VOLATILE | MEMORY_ATOMIC)) {
    check_at_once(checker, access);
    return;
  }
  if (log->rank != access->rank)
    local_accesses_flush(checker);
  log->rank = access->rank;
  close_run(log, access->site);
  log->open_trails[run - log->open_runs] = trail_of(checker, access);
  *run = (OpenRun){access->site, {start, start + access->size}};
}

void
local_accesses_on_touch(Checker *checker, const Event *event)
{
  const TouchEvent *touch = event->touch;
  const TypedBuffer buffer = touch->buffer;
  /* If it names no call, the one under way is given the memory but uses none of it yet. */
  const gboolean is_use = touch->call != NULL;
  const CallEvent call =
      is_use
          ? (CallEvent){touch->call, checker_trace(checker, event->rank, touch->site), event->time}
          : checker->ranks[event->rank].call;

  if (typed_size(buffer) == 0 ||
      !bounds_check(checker, event->rank, call, PIN_OTHER_SOURCE, buffer) || !is_use)
    return;
  check(checker, event->rank, byte_set_of((guintptr) buffer.address, buffer.count, buffer.type),
        call, touch->writes ? MEMORY_STORE : MEMORY_LOAD);
  moment_advance(&checker->ranks[event->rank].present);
}

void
local_accesses_init(Checker *checker)
{
  struct AccessLog *log = checker->log = g_new0(struct AccessLog, 1);

  log->trails = g_ptr_array_new_with_free_func(trail_free);
  log->byte_pollers = g_hash_table_new(NULL, NULL);
  log->by_site = g_hash_table_new(NULL, NULL);
  checker->watch = (MemoryWatch){.filters = g_new0(MemoryFilter, checker->rank_count),
                                 .accessed = on_access,
                                 .data = checker,
                                 .open_runs = log->open_runs};
  for (int rank = 0; rank < checker->rank_count; rank++)
    checker->ranks[rank].pins.filter = &checker->watch.filters[rank];
}

void
local_accesses_clear(Checker *checker)
{
  if (checker->log == NULL)
    return;
  g_ptr_array_unref(checker->log->trails);
  g_hash_table_unref(checker->log->by_site);
  g_hash_table_unref(checker->log->byte_pollers);
  g_free(checker->log);
  g_free(checker->watch.filters);
}
