#include "sim/check/rma/areas.h"

#include "sim/check/calls/claims.h"
#include "sim/check/rma/race_report.h"
#include "sim/check/rma/shadow.h"

typedef struct {
  Interval interval;
  Part *part;
  Stamp added;
  CallEvent call;
} Area;

typedef struct {
  Interval interval;
  CallEvent call;
} Release;

static gboolean
add_to_filter(Interval *interval, gpointer data)
{
  MemoryFilter *filter = data;

  address_set_add(&filter->loads, (const void *) interval->start, interval->end - interval->start);
  address_set_add(&filter->stores, (const void *) interval->start, interval->end - interval->start);
  return TRUE;
}

void
areas_add(Checker *checker, Part *part, Range range)
{
  CheckedRank *rank = &checker->ranks[part->rank];

  if (range.start == range.end)
    return;
  Area *area = g_new(Area, 1);
  *area = (Area){{.start = range.start, .end = range.end, .label = ++checker->serial},
                 part,
                 moment_advance(&rank->present),
                 rank->call};
  intervals_add(&rank->areas, &area->interval);
  g_ptr_array_add(part->areas, area);
  add_to_filter(&area->interval, &rank->area_filter);
  rank->filtered_areas++;
  claims_refilter(checker, part->rank);
}

void
areas_add_shared(Checker *checker, CheckedWindow *window)
{
  Range all = {UINTPTR_MAX, 0};

  for (int i = 0; i < window_size(window); i++)
    if (window->parts[i].size > 0)
      all = (Range){MIN(all.start, window->parts[i].base),
                    MAX(all.end, window->parts[i].base + window->parts[i].size)};
  for (int i = 0; all.start < all.end && i < window_size(window); i++)
    areas_add(checker, &window->parts[i], all);
}

static gboolean
take_part(Interval *interval, gpointer part)
{
  *(const Part **) part = ((Area *) interval)->part;
  return FALSE;
}

const Part *
areas_find(const Checker *checker, int rank, Range range)
{
  const Part *part = NULL;

  intervals_visit(&checker->ranks[rank].areas, range.start, range.end, take_part, (gpointer) &part);
  return part;
}

gboolean
areas_overlap(const Checker *checker, int rank, Range range)
{
  return areas_find(checker, rank, range) != NULL;
}

static void
record_giving_up(Checker *checker, Part *part, Range range, CallEvent call)
{
  g_autoptr(Access) access =
      access_new((AccessClass){.kind = ACCESS_STORE}, byte_set_of_range(range.start, range.end),
                 &checker->ranks[part->rank].present, call);

  access->gives_up = TRUE;
  access->done[0] = moment_advance(&checker->ranks[part->rank].present);
  shadow_record(checker, part, access);
}

static void
remove_at(Checker *checker, Part *part, guint index, gboolean detaches)
{
  CheckedRank *rank = &checker->ranks[part->rank];
  g_autofree Interval *area = g_ptr_array_steal_index_fast(part->areas, index);
  const Range range = {area->start, area->end};

  intervals_remove(&rank->areas, area);
  if (part->window->shadow == NULL && !areas_overlap(checker, part->rank, range)) {
    if (detaches)
      record_giving_up(checker, part, range, rank->call);
    shadow_forget(checker, part->shadow, range);
  }
  /* Until half of it is stale, the filter merely lets too much through. */
  if (2 * ++rank->stale_areas < rank->filtered_areas)
    return;
  rank->filtered_areas -= rank->stale_areas;
  rank->stale_areas = 0;
  rank->area_filter = (MemoryFilter){0};
  intervals_visit(&rank->areas, 0, UINTPTR_MAX, add_to_filter, &rank->area_filter);
  claims_refilter(checker, part->rank);
}

static void
forget_releases(Part *part, Range range)
{
  if (part->released.root == NULL)
    return;
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  intervals_collect(&part->released, range.start, range.end, found);
  for (guint i = 0; i < found->len; i++)
    intervals_remove(&part->released, found->pdata[i]);
}

void
areas_detach(Checker *checker, Part *part, Range range)
{
  if (range.start == range.end)
    return;
  forget_releases(part, range);
  for (guint i = part->areas->len; i-- > 0;)
    if (((Interval *) part->areas->pdata[i])->start == range.start) {
      remove_at(checker, part, i, TRUE);
      return;
    }
}

void
areas_remove_all(Checker *checker, Part *part)
{
  forget_releases(part, (Range){0, UINTPTR_MAX});
  while (part->areas->len > 0)
    remove_at(checker, part, part->areas->len - 1, FALSE);
}

/* An area that is wholly freed goes, so that the memory's next use is none of the window's. */
void
areas_release(Checker *checker, int rank, Range range, CallEvent call)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  intervals_collect(&checker->ranks[rank].areas, range.start, range.end, found);
  for (guint i = 0; i < found->len; i++) {
    const Area *area = found->pdata[i];
    Part *part = area->part;
    const Range lost = {MAX(range.start, area->interval.start), MIN(range.end, area->interval.end)};
    Release *release = g_new(Release, 1);
    guint index;

    *release = (Release){{.start = lost.start, .end = lost.end, .label = ++checker->serial}, call};
    intervals_add(&part->released, &release->interval);
    record_giving_up(checker, part, lost, call);
    if (lost.start == area->interval.start && lost.end == area->interval.end &&
        g_ptr_array_find(part->areas, area, &index))
      remove_at(checker, part, index, FALSE);
  }
}

typedef struct {
  Checker *checker;
  const Part *target;
  Access *access;
} Arrival;

static gboolean
misses_release(Interval *interval, gpointer data)
{
  const Arrival *arrival = data;
  ByteSet lost = byte_set_of_range(interval->start, interval->end);

  if (!byte_set_overlap(&arrival->access->footprint, &lost, &(Range){0}))
    return TRUE;
  race_report_giving_up(arrival->checker, arrival->target, arrival->access,
                        ((Release *) interval)->call);
  return FALSE;
}

static gboolean
follows_attaching(Interval *interval, gpointer data)
{
  const Arrival *arrival = data;
  const Area *area = (Area *) interval;
  Access *access = arrival->access;
  ByteSet piece = byte_set_of_range(interval->start, interval->end);

  if (area->part != arrival->target || moment_knows(&access->start, area->added) ||
      clock_knows(access->admitted, area->added) ||
      !byte_set_overlap(&access->footprint, &piece, &(Range){0}))
    return TRUE;
  REPORT(arrival->checker, RULE_RMA_RANGE,
         "attach the memory before the message, fence or post that lets the origin use it",
         party_new(access->rank, access->call,
                   "rank %d's %s reaches memory that rank %d may not have attached by then",
                   access->rank, access->call.name, area->part->rank),
         party_new(area->part->rank, area->call,
                   "rank %d attaches it here, and no synchronisation orders the two",
                   area->part->rank));
  return FALSE;
}

/* The library has checked the range, but only as it was when the operation was issued. */
gboolean
areas_admit(Checker *checker, const Part *target, Access *access)
{
  const Range span = access->footprint.span;
  Arrival arrival = {checker, target, access};

  if (target->released.root != NULL &&
      !intervals_visit(&target->released, span.start, span.end, misses_release, &arrival))
    return FALSE;
  if (target->window->flavor != MPI_WIN_FLAVOR_DYNAMIC)
    return TRUE;
  if (areas_overlap(checker, target->rank, span))
    return intervals_visit(&checker->ranks[target->rank].areas, span.start, span.end,
                           follows_attaching, &arrival);
  race_report_giving_up(checker, target, access, target->detached_at);
  return FALSE;
}

void
part_record_anywhere(Checker *checker, const Part *part, Access *access, AccessKind kind)
{
  g_autoptr(Access) anywhere =
      access_new((AccessClass){.kind = kind}, byte_set_of_range(part->anywhere, part->anywhere + 1),
                 &access->start, access->call);

  anywhere->admitted = clock_ref(access->admitted);
  anywhere->whole = access_ref(access);
  shadow_record(checker, part, anywhere);
}

typedef struct {
  Checker *checker;
  const LocalAccess *local;
} Recording;

/* The private copy shows only what its owner has synchronised, and its stores count as pending
 * until the owner publishes them. */
static void
record_in_private_copy(Checker *checker, Part *part, Access *access)
{
  Clock *known = access->start.clock;

  access->start.clock = clock_ref(part->refreshed.clock);
  if (access->class.kind == ACCESS_STORE) {
    access->done[0].tick = 0;
    g_ptr_array_add(part->unpublished, access_ref(access));
    part_record_anywhere(checker, part, access, ACCESS_ANY_STORE);
  }
  access->admitted = known;
  shadow_record(checker, part, access);
}

static gboolean
record_in_area(Interval *interval, gpointer data)
{
  const Recording *recording = data;
  const LocalAccess *local = recording->local;
  Checker *checker = recording->checker;
  Part *part = ((Area *) interval)->part;
  Moment *present = &checker->ranks[part->rank].present;
  const AccessKind kind = local->kind == ACCESS_WATCH && part->separate ? ACCESS_LOAD : local->kind;
  ByteSet whole_area = byte_set_of_range(interval->start, interval->end);
  Range touched;

  if (!byte_set_overlap(local->footprint, &whole_area, &touched))
    return TRUE;
  if (kind == ACCESS_WATCH)
    shadow_acquire(part->shadow, touched, TRUE, &present->clock);

  g_autoptr(Access) access = access_new((AccessClass){.kind = kind},
                                        byte_set_has_holes(local->footprint)
                                            ? byte_set_copy(local->footprint)
                                            : byte_set_of_range(touched.start, touched.end),
                                        &local->start, local->call);
  access->op = local->op;
  access->fetches = kind == ACCESS_WATCH;
  access->done[0] = present->stamp;
  if (local->publishes)
    shadow_publish(checker, part->shadow, access, FALSE);
  if (part->separate)
    record_in_private_copy(checker, part, access);
  else
    shadow_record(checker, part, access);
  return TRUE;
}

void
areas_record(Checker *checker, int rank, const LocalAccess *access)
{
  intervals_visit(&checker->ranks[rank].areas, access->footprint->span.start,
                  access->footprint->span.end, record_in_area, &(Recording){checker, access});
}

typedef struct {
  ByteSet *footprint;
  CallEvent call;
} Update;

static gboolean
note_update(Interval *interval, gpointer data)
{
  const Update *update = data;
  Part *part = ((Area *) interval)->part;
  /* In a shared window, the area has the other ranks' bytes too. */
  ByteSet own = part->window->shadow == NULL
                    ? byte_set_of_range(interval->start, interval->end)
                    : byte_set_of_range(part->base, part->base + part->size);

  if (byte_set_overlap(update->footprint, &own, &(Range){0})) {
    part->updated = TRUE;
    part->updated_at = update->call;
  }
  return TRUE;
}

void
areas_note_update(Checker *checker, int rank, ByteSet *footprint, CallEvent call)
{
  intervals_visit(&checker->ranks[rank].areas, footprint->span.start, footprint->span.end,
                  note_update, &(Update){footprint, call});
}
