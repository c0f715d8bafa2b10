#include "sim/check/rma/shadow.h"

#include "sim/base/pool.h"
#include "sim/check/rma/memory_barriers.h"
#include "sim/check/rma/part.h"
#include "sim/check/rma/race_report.h"

#define FIRST_SWEEP 4096
/* One access that races with a thousand others is reported against only so many. */
#define REPORTS_PER_ACCESS 4

/* Accesses are kept by class, so that a new one never looks at those that it may overlap freely. */
typedef struct {
  AccessClass class;
  IntervalSet accesses; /* of each rank, only the latest with the same span */
} Shelf;

/* What came before the atomic writes that made a value. Most are never read, so the latest is kept
 * as it is, and not joined. */
typedef struct {
  Interval interval;
  Clock *clock;
  Moment latest;
} Publication;

struct Shadow {
  int references;
  gboolean shared;
  GArray *shelves;
  IntervalSet publications;
};

static Shelf *
shelf_at(const Shadow *shadow, guint index)
{
  return &g_array_index(shadow->shelves, Shelf, index);
}

static Shelf *
shelf_for(Shadow *shadow, const AccessClass *class)
{
  for (guint i = 0; i < shadow->shelves->len; i++)
    if (access_class_equal(&shelf_at(shadow, i)->class, class))
      return shelf_at(shadow, i);
  g_array_append_vals(shadow->shelves, &(Shelf){.class = *class}, 1);
  return shelf_at(shadow, shadow->shelves->len - 1);
}

static void
remove_accesses(Checker *checker, Shadow *shadow, GPtrArray *accesses)
{
  for (guint i = 0; i < accesses->len; i++) {
    Access *access = accesses->pdata[i];
    intervals_remove(&shelf_for(shadow, &access->class)->accesses, &access->interval);
    access_unref(access);
  }
  checker->records -= accesses->len;
  g_ptr_array_set_size(accesses, 0);
}

static void
remove_publication(Checker *checker, Shadow *shadow, Publication *publication)
{
  intervals_remove(&shadow->publications, &publication->interval);
  clock_unref(publication->clock);
  moment_clear(&publication->latest);
  pool_free(publication, sizeof *publication);
  checker->records--;
}

/* ---- Order ---- */

typedef struct {
  const Access *write;
  Range bytes;
  const Access *later;
} WitnessSearch;

static gboolean
is_no_witness(Interval *interval, gpointer data)
{
  const WitnessSearch *search = data;
  const Access *reader = (Access *) interval;

  return !(reader->fetches && reader->serial > search->write->serial &&
           interval->start <= search->bytes.start && search->bytes.end <= interval->end &&
           access_is_done_before(reader, search->later));
}

/* A write is also over for whoever has seen its effect, through an atomic or by polling, even if
 * its origin has not completed it. */
static gboolean
was_seen_by(const Shadow *shadow, const Access *write, Range bytes, const Access *later)
{
  WitnessSearch search = {write, bytes, later};

  for (guint i = 0; access_class_writes(&write->class) && i < shadow->shelves->len; i++) {
    Shelf *shelf = shelf_at(shadow, i);
    if ((shelf->class.kind == ACCESS_WATCH ||
         (shelf->class.kind == ACCESS_ACCUMULATE && write->class.kind == ACCESS_ACCUMULATE)) &&
        !intervals_visit(&shelf->accesses, bytes.start, bytes.end, is_no_witness, &search))
      return TRUE;
  }
  return FALSE;
}

/* ---- Forgetting what every rank is past ---- */

static void
sweep_shadow(Checker *checker, Shadow *shadow, const Access *floor)
{
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  g_autoptr(GPtrArray) past = g_ptr_array_new();

  for (guint i = 0; i < shadow->shelves->len; i++)
    intervals_collect(&shelf_at(shadow, i)->accesses, 0, UINTPTR_MAX, all);
  for (guint i = 0; i < all->len; i++) {
    const Access *access = all->pdata[i];
    if (access_is_done_before(access, floor) ||
        was_seen_by(shadow, access, access->footprint.span, floor))
      g_ptr_array_add(past, all->pdata[i]);
  }
  remove_accesses(checker, shadow, past);

  g_ptr_array_set_size(all, 0);
  intervals_collect(&shadow->publications, 0, UINTPTR_MAX, all);
  for (guint i = 0; i < all->len; i++) {
    Publication *publication = all->pdata[i];
    if (clock_knows(floor->admitted, publication->latest.stamp) &&
        clock_covers(floor->admitted, publication->clock))
      remove_publication(checker, shadow, publication);
  }
}

static void
sweep(Checker *checker)
{
  /* An imagined access that knows only what every rank with a window knows. */
  Access floor = {.class.kind = ACCESS_PUT, .start.stamp.rank = -1};
  gboolean first = TRUE;

  for (int i = 0; i < checker->rank_count; i++) {
    const CheckedRank *rank = &checker->ranks[i];
    if (rank->windows == 0 || rank->finalized)
      continue;
    if (first)
      floor.admitted = clock_ref(rank->present.clock);
    clock_meet(&floor.admitted, rank->present.clock);
    first = FALSE;
  }
  /* What the last sweep left stays, unless all ranks have learnt something since. */
  const gboolean has_risen = !clock_covers(checker->swept_floor, floor.admitted);
  for (guint i = 0; has_risen && i < checker->shadows->len; i++)
    sweep_shadow(checker, checker->shadows->pdata[i], &floor);
  clock_unref(checker->swept_floor);
  checker->swept_floor = floor.admitted;
  checker->sweep_at = 2 * checker->records + 4 * (gsize) checker->rank_count;
}

/* ---- Recording ---- */

typedef struct {
  Checker *checker;
  const Part *part;
  Access *access;
  int reports;
} Comparison;

/* Whatever would race with a write's forerunner races with the write too. */
static gboolean
supersedes(const Access *access, const Access *earlier)
{
  return (access->class.kind == ACCESS_PUT || access->class.kind == ACCESS_STORE) &&
         !earlier->fetches && byte_set_covers(&access->footprint, &earlier->footprint);
}

static gboolean
compare_with(Interval *interval, gpointer data)
{
  Comparison *comparison = data;
  Access *access = comparison->access;
  Access *other = (Access *) interval;
  const Part *part = comparison->part;
  Range bytes;

  if (access_is_done_before(other, access)) {
    if (other->class.kind == ACCESS_STORE && other->rank != access->rank && !other->gives_up &&
        access_kind_is_local(access->class.kind) && !access->gives_up)
      memory_barriers_check(comparison->checker, other, access);
    if (supersedes(access, other))
      g_ptr_array_add(comparison->checker->superseded, other);
    return TRUE;
  }
  /* One rank's own loads, stores and buffers are a matter for its pins. */
  if (other->rank == access->rank && access_kind_is_local(other->class.kind) &&
      access_kind_is_local(access->class.kind))
    return TRUE;
  const gboolean is_later = access->op > other->op;
  if (!byte_set_overlap(&access->footprint, &other->footprint, &bytes) ||
      access_is_done_before(access, other) ||
      access_follows_in_order(is_later ? other : access, is_later ? access : other, &part->hints) ||
      was_seen_by(part->shadow, other, bytes, access))
    return TRUE;
  if (other->may_poll && other->rival == NULL)
    other->rival = access_ref(access);
  if (other->may_poll || access->may_poll)
    return TRUE;
  race_report(comparison->checker, part, access, other, bytes);
  return ++comparison->reports < REPORTS_PER_ACCESS;
}

void
shadow_record(Checker *checker, const Part *part, Access *access)
{
  Shadow *shadow = part->shadow;
  Comparison comparison = {checker, part, access, 0};
  const gboolean is_private = !shadow->shared && access_kind_is_local(access->class.kind);

  for (guint i = 0; i < shadow->shelves->len; i++) {
    Shelf *shelf = shelf_at(shadow, i);
    if (shelf->accesses.count > 0 &&
        access_classes_conflict(&shelf->class, &access->class, &part->hints) &&
        !(is_private && access_kind_is_local(shelf->class.kind)))
      intervals_visit_bytes(&shelf->accesses, &access->footprint, compare_with, &comparison);
  }
  remove_accesses(checker, shadow, checker->superseded);

  if (shadow->shared && access->class.kind == ACCESS_STORE)
    checker->ranks[access->rank].has_shared_stores = TRUE;
  access->serial = ++checker->serial;
  Interval *replaced = intervals_replace(&shelf_for(shadow, &access->class)->accesses,
                                         &access_ref(access)->interval, &access->footprint);
  if (replaced != NULL)
    access_unref(replaced);
  else if (++checker->records > MAX(checker->sweep_at, FIRST_SWEEP))
    sweep(checker);
}

void
shadow_publish(Checker *checker, Shadow *shadow, const Access *write, gboolean replaces)
{
  Publication *publication = (Publication *) intervals_find(
      &shadow->publications, write->interval.start, write->interval.end, 0);

  if (publication == NULL) {
    publication = pool_alloc(sizeof *publication);
    *publication =
        (Publication){.interval = {.start = write->interval.start, .end = write->interval.end}};
    intervals_add(&shadow->publications, &publication->interval, NULL);
    checker->records++;
  }
  if (replaces)
    g_clear_pointer(&publication->clock, clock_unref);
  else if (!moment_knows(&write->start, publication->latest.stamp))
    clock_learn(&publication->clock, &publication->latest);
  clock_join(&publication->clock, write->admitted);
  moment_clear(&publication->latest);
  publication->latest = moment_copy(&write->start);
}

static gboolean
learn_publication(Interval *interval, gpointer clock)
{
  clock_join(clock, ((Publication *) interval)->clock);
  clock_learn(clock, &((Publication *) interval)->latest);
  return TRUE;
}

static gboolean
learn_write(Interval *interval, gpointer clock)
{
  access_teach((Access *) interval, clock);
  return TRUE;
}

void
shadow_acquire(Shadow *shadow, Range range, gboolean any_write, Clock **clock)
{
  intervals_visit(&shadow->publications, range.start, range.end, learn_publication, clock);
  for (guint i = 0; i < shadow->shelves->len; i++) {
    Shelf *shelf = shelf_at(shadow, i);
    if (any_write && (shelf->class.kind == ACCESS_PUT || shelf->class.kind == ACCESS_STORE))
      intervals_visit(&shelf->accesses, range.start, range.end, learn_write, clock);
  }
}

/* ---- Life ---- */

Shadow *
shadow_new(Checker *checker, gboolean shared)
{
  Shadow *shadow = g_new0(Shadow, 1);

  shadow->references = 1;
  shadow->shared = shared;
  shadow->shelves = g_array_new(FALSE, FALSE, sizeof(Shelf));
  g_ptr_array_add(checker->shadows, shadow);
  return shadow;
}

void
shadow_forget(Checker *checker, Shadow *shadow, Range range)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  for (guint i = 0; i < shadow->shelves->len; i++)
    intervals_collect(&shelf_at(shadow, i)->accesses, range.start, range.end, found);
  remove_accesses(checker, shadow, found);
  intervals_collect(&shadow->publications, range.start, range.end, found);
  for (guint i = 0; i < found->len; i++)
    remove_publication(checker, shadow, found->pdata[i]);
}

Shadow *
shadow_ref(Shadow *shadow)
{
  shadow->references++;
  return shadow;
}

void
shadow_unref(Checker *checker, Shadow *shadow)
{
  if (--shadow->references > 0)
    return;
  shadow_forget(checker, shadow, (Range){0, UINTPTR_MAX});
  g_ptr_array_remove_fast(checker->shadows, shadow);
  g_array_unref(shadow->shelves);
  g_free(shadow);
}
