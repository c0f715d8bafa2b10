#include "sim/check/rma/areas.h"

#include "sim/check/rma/byte_polls.h"
#include "sim/check/rma/memory_barriers.h"
#include "sim/check/rma/race_report.h"
#include "sim/check/rma/shadow.h"

typedef struct {
  Pin pin;
  Part *part;
  Stamp added;
  CallEvent call;
  gboolean is_lost; /* wholly given up, so that the memory's next use is none of the window's */
  Interval own;     /* its rank's share of it, among the unwritten unless it is linked */
  GList link;       /* in its part's written areas */
} Area;

typedef struct {
  Interval interval;
  CallEvent call;
} Release;

Part *
area_part(const Pin *pin)
{
  return ((const Area *) pin)->part;
}

static gboolean
visit_areas(Checker *checker, int rank, Range range, IntervalVisitor visit, gpointer data)
{
  return intervals_visit(&checker->ranks[rank].pins.sets[PINS_EXPOSED], range.start, range.end,
                         visit, data);
}

void
areas_add(Checker *checker, Part *part, Range range)
{
  CheckedRank *rank = &checker->ranks[part->rank];
  const gboolean is_shared = part->window->shadow != NULL;
  const Range own = is_shared ? (Range){part->base, part->base + part->size} : range;

  if (range.start == range.end)
    return;
  Area *area = g_new(Area, 1);
  *area = (Area){.pin = {.bytes = byte_set_of_range(range.start, range.end),
                         .role = PIN_WINDOW,
                         .call = &area->call},
                 .part = part,
                 .added = moment_advance(&rank->present),
                 .call = rank->call,
                 .own = {.start = own.start, .end = own.end, .label = ++checker->serial}};
  pins_add(&rank->pins, &area->pin, is_shared ? NULL : checker_stack(checker, part->rank));
  intervals_add(&rank->unwritten, &area->own, NULL);
  id_map_set(&part->areas, (gint64) range.start, area);
}

static Range
shared_memory_of(const CheckedWindow *window)
{
  Range all = {UINTPTR_MAX, 0};

  for (const Part *part = window->parts; part < window->parts + window_size(window); part++)
    if (part->size > 0)
      all = range_hull(all, (Range){part->base, part->base + part->size});
  return all.start < all.end ? all : (Range){0, 0};
}

void
areas_add_shared(Checker *checker, CheckedWindow *window)
{
  const Range all = shared_memory_of(window);

  for (int i = 0; i < window_size(window); i++)
    areas_add(checker, &window->parts[i], all);
}

static gboolean
stop(G_GNUC_UNUSED Interval *interval, G_GNUC_UNUSED gpointer data)
{
  return FALSE;
}

gboolean
areas_hold_buffers(Checker *checker, const CheckedWindow *window)
{
  ByteSet all = {.span = shared_memory_of(window)};

  for (int i = 0; i < window_size(window); i++) {
    Pins *pins = &checker->ranks[window->parts[i].rank].pins;
    if (!intervals_visit_bytes(&pins->sets[PINS_READ], &all, stop, NULL) ||
        !intervals_visit_bytes(&pins->sets[PINS_WRITTEN], &all, stop, NULL))
      return TRUE;
  }
  return FALSE;
}

static gboolean
take_part(Interval *interval, gpointer part)
{
  const Area *area = (Area *) interval;

  if (!area->is_lost)
    *(const Part **) part = area->part;
  return area->is_lost;
}

const Part *
areas_find(Checker *checker, int rank, Range range)
{
  const Part *part = NULL;

  visit_areas(checker, rank, range, take_part, (gpointer) &part);
  return part;
}

gboolean
areas_overlap(Checker *checker, int rank, Range range)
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
lose(Checker *checker, Area *area, gboolean detaches)
{
  Part *part = area->part;
  const Range range = area->pin.bytes.span;

  area->is_lost = TRUE;
  if (part->window->shadow != NULL || areas_overlap(checker, part->rank, range))
    return;
  if (detaches)
    record_giving_up(checker, part, range, checker->ranks[part->rank].call);
  shadow_forget(checker, part->shadow, range);
}

static void
area_free(Checker *checker, Area *area, gboolean detaches)
{
  CheckedRank *rank = &checker->ranks[area->part->rank];

  if (!area->is_lost)
    lose(checker, area, detaches);
  if (area->link.data != NULL)
    g_queue_unlink(&area->part->written_areas, &area->link);
  else
    intervals_remove(&rank->unwritten, &area->own);
  pins_remove(&rank->pins, &area->pin);
  g_free(area);
}

static void
forget_releases(Part *part, Range range)
{
  if (part->released.count == 0)
    return;
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  intervals_collect(&part->released, range.start, range.end, found);
  for (guint i = 0; i < found->len; i++)
    intervals_remove(&part->released, found->pdata[i]);
}

void
areas_detach(Checker *checker, Part *part, Range range)
{
  Area *area = range.start < range.end ? id_map_take(&part->areas, (gint64) range.start) : NULL;

  if (area == NULL)
    return;
  forget_releases(part, range);
  area_free(checker, area, TRUE);
}

void
areas_remove_all(Checker *checker, Part *part)
{
  Area *area = NULL;

  forget_releases(part, (Range){0, UINTPTR_MAX});
  for (guint i = 0; (area = id_map_next(&part->areas, &i)) != NULL;)
    area_free(checker, area, FALSE);
  id_map_clear(&part->areas, NULL);
}

static gboolean
collect_kept(Interval *interval, gpointer found)
{
  if (!((Area *) interval)->is_lost)
    g_ptr_array_add(found, interval);
  return TRUE;
}

void
areas_release(Checker *checker, int rank, Range range, CallEvent call)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  visit_areas(checker, rank, range, collect_kept, found);
  for (guint i = 0; i < found->len; i++) {
    Area *area = found->pdata[i];
    const Range whole = area->pin.bytes.span;
    const Range lost = {MAX(range.start, whole.start), MIN(range.end, whole.end)};
    Release *release = g_new(Release, 1);

    *release = (Release){{.start = lost.start, .end = lost.end, .label = ++checker->serial}, call};
    intervals_add(&area->part->released, &release->interval, NULL);
    record_giving_up(checker, area->part, lost, call);
    if (lost.start == whole.start && lost.end == whole.end)
      lose(checker, area, FALSE);
  }
}

typedef struct {
  Checker *checker;
  const Part *target;
  Access *access;
  gboolean meets_memory;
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
  Arrival *arrival = data;
  const Area *area = (Area *) interval;
  Access *access = arrival->access;
  ByteSet piece = byte_set_of_range(interval->start, interval->end);

  arrival->meets_memory |= !area->is_lost;
  if (area->part != arrival->target || area->is_lost || moment_knows(&access->start, area->added) ||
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
areas_admit(Checker *checker, Part *target, Access *access)
{
  const Range span = access->footprint.span;
  Arrival arrival = {checker, target, access, FALSE};

  if (!intervals_visit(&target->released, span.start, span.end, misses_release, &arrival))
    return FALSE;
  if (target->window->flavor != MPI_WIN_FLAVOR_DYNAMIC)
    return TRUE;
  const gboolean is_attached =
      visit_areas(checker, target->rank, span, follows_attaching, &arrival);
  if (!arrival.meets_memory)
    race_report_giving_up(checker, target, access, target->detached_at);
  return is_attached && arrival.meets_memory;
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

  if (((Area *) interval)->is_lost || !byte_set_overlap(local->footprint, &whole_area, &touched))
    return TRUE;
  if (kind == ACCESS_WATCH && local->may_poll && touched.end - touched.start == 1)
    byte_polls_note(checker, part, touched, &local->start, local->call);
  if (kind == ACCESS_WATCH) {
    shadow_acquire(part->shadow, touched, TRUE, &present->clock);
    memory_barriers_acquire(&checker->ranks[part->rank]);
  }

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
  /* A rank's ordinary windows share one shadow, however many lie over these bytes. */
  return checker->ranks[part->rank].special_windows > 0 ||
         !byte_set_covers(&whole_area, local->footprint);
}

void
areas_record(Checker *checker, int rank, const LocalAccess *access)
{
  visit_areas(checker, rank, access->footprint->span, record_in_area,
              &(Recording){checker, access});
}

/* ---- MPI_MODE_NOSTORE ---- */

typedef struct {
  ByteSet *footprint;
  Area *found;
} Update;

static gboolean
find_written(Interval *interval, gpointer data)
{
  Update *update = data;
  ByteSet own = byte_set_of_range(interval->start, interval->end);
  Area *area = G_STRUCT_MEMBER_P(interval, -G_STRUCT_OFFSET(Area, own));

  if (!area->is_lost && byte_set_overlap(update->footprint, &own, &(Range){0}))
    update->found = area;
  return update->found == NULL;
}

void
areas_note_update(Checker *checker, int rank, ByteSet *footprint, CallEvent call)
{
  IntervalSet *unwritten = &checker->ranks[rank].unwritten;
  Update update = {.footprint = footprint};

  while (!intervals_visit_bytes(unwritten, footprint, find_written, &update)) {
    Area *area = g_steal_pointer(&update.found);
    intervals_remove(unwritten, &area->own);
    area->link.data = area;
    g_queue_push_tail_link(&area->part->written_areas, &area->link);
    area->part->updated_at = call;
  }
}

void
areas_note_synchronised(Checker *checker, Part *part)
{
  while (part->written_areas.head != NULL) {
    Area *area = g_steal_pointer(&g_queue_pop_head_link(&part->written_areas)->data);
    intervals_add(&checker->ranks[part->rank].unwritten, &area->own, NULL);
  }
}
