#include "sim/check/local_accesses.h"

#include "sim/check/calls/claims.h"
#include "sim/check/rma/areas.h"

/* A site's place within its page does not depend on where the program was loaded. */
#define SLOTS 4096
#define WORTH_MERGING 64
#define LONGEST_LOG (1 << 20)

typedef struct {
  Site site;
  Range range;
  gboolean stores;
} Run;

struct AccessLog {
  int rank;
  GArray *runs;
  guint merge_at;
  guint32 latest[SLOTS]; /* by site: the index of its latest run, if that is still there */
  /* The last poll, and the serial after it. Until memory changes, repeating it tells nothing. */
  struct {
    int rank;
    guintptr address;
    guint64 serial;
  } polled;
};

static int
compare_runs(gconstpointer a, gconstpointer b)
{
  const Run *one = a, *other = b;
  const guintptr keys[][2] = {{(guintptr) one->site, (guintptr) other->site},
                              {one->stores, other->stores},
                              {one->range.start, other->range.start}};

  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

static inline gboolean
run_extend(Run *run, Site site, Range range, gboolean stores)
{
  if (run->site != site || run->stores != stores || range.start > run->range.end ||
      range.end < run->range.start)
    return FALSE;
  run->range = (Range){MIN(run->range.start, range.start), MAX(run->range.end, range.end)};
  return TRUE;
}

/* A loop over columns, or in any order, makes short runs that join up later. */
static void
merge_runs(GArray *runs)
{
  Run *all = (Run *) runs->data;
  guint kept = 0;

  g_array_sort(runs, compare_runs);
  for (guint i = 1; i < runs->len; i++)
    if (!run_extend(&all[kept], all[i].site, all[i].range, all[i].stores))
      all[++kept] = all[i];
  g_array_set_size(runs, kept + 1);
}

static void
check(Checker *checker, int rank, const Run *run, AccessKind kind, gboolean publishes)
{
  ByteSet footprint = byte_set_of_range(run->range.start, run->range.end);
  LocalAccess access = {
      &footprint, kind, {NULL, run->site}, 0, moment_copy(&checker->ranks[rank].present),
      publishes};

  claims_check_access(checker, rank, run->range, run->stores, run->site);
  if (run->stores)
    areas_note_update(checker, rank, run->range, run->site);
  areas_record(checker, rank, &access);
  moment_clear(&access.start);
}

void
local_accesses_flush(Checker *checker)
{
  struct AccessLog *log = checker->log;

  if (log->runs->len == 0)
    return;
  if (log->runs->len > WORTH_MERGING)
    merge_runs(log->runs);
  for (guint i = 0; i < log->runs->len; i++) {
    const Run *run = &g_array_index(log->runs, Run, i);
    check(checker, log->rank, run, run->stores ? ACCESS_STORE : ACCESS_LOAD, FALSE);
  }
  /* Another rank that polls one of these stores must not come after the next ones. */
  moment_advance(&checker->ranks[log->rank].present);
  g_array_set_size(log->runs, 0);
  log->merge_at = LONGEST_LOG / 16;
}

/* Volatile and atomic accesses make order, so they cannot wait. */
static void
check_at_once(Checker *checker, const MemoryAccess *access, Range range)
{
  struct AccessLog *log = checker->log;
  const gboolean stores = (access->flags & MEMORY_STORE) != 0;
  const gboolean atomic = (access->flags & MEMORY_ATOMIC) != 0;

  local_accesses_flush(checker);
  if (!stores && log->polled.rank == access->rank && log->polled.address == range.start &&
      log->polled.serial == checker->serial)
    return;
  check(checker, access->rank, &(Run){access->site, range, stores},
        stores && !atomic ? ACCESS_STORE : ACCESS_WATCH, stores && atomic);
  moment_advance(&checker->ranks[access->rank].present);
  log->polled.rank = stores ? -1 : access->rank;
  log->polled.address = range.start;
  log->polled.serial = checker->serial;
}

static G_NO_INLINE void
log_new_run(Checker *checker, const MemoryAccess *access, Range range)
{
  struct AccessLog *log = checker->log;
  const Run run = {access->site, range, (access->flags & MEMORY_STORE) != 0};

  if (access->flags & (MEMORY_VOLATILE | MEMORY_ATOMIC)) {
    check_at_once(checker, access, range);
    return;
  }
  if (log->runs->len >= log->merge_at) {
    merge_runs(log->runs);
    log->merge_at = MAX(log->merge_at, 2 * log->runs->len);
  }
  if (log->rank != access->rank || log->merge_at > LONGEST_LOG)
    local_accesses_flush(checker);
  log->rank = access->rank;
  log->latest[(guintptr) access->site % SLOTS] = log->runs->len;
  g_array_append_val(log->runs, run);
}

static void
on_access(const MemoryAccess *access, gpointer data)
{
  Checker *checker = data;
  struct AccessLog *log = checker->log;
  const Range range = {(guintptr) access->address, (guintptr) access->address + access->size};
  const guint32 latest = log->latest[(guintptr) access->site % SLOTS];

  if (latest >= log->runs->len || log->rank != access->rank ||
      !run_extend(&g_array_index(log->runs, Run, latest), access->site, range,
                  (access->flags & MEMORY_STORE) != 0))
    log_new_run(checker, access, range);
}

void
local_accesses_init(Checker *checker)
{
  checker->log = g_new0(struct AccessLog, 1);
  checker->log->runs = g_array_new(FALSE, FALSE, sizeof(Run));
  checker->log->merge_at = LONGEST_LOG / 16;
  checker->watch = (MemoryWatch){g_new0(MemoryFilter, checker->rank_count), on_access, checker};
}

void
local_accesses_clear(Checker *checker)
{
  if (checker->log == NULL)
    return;
  g_array_unref(checker->log->runs);
  g_free(checker->log);
  g_free(checker->watch.filters);
}
