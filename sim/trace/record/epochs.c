/* Spans for a rank's epochs, and for the locks that it waits for and holds. */
#include "sim/runtime/group.h"
#include "sim/trace/record/parts.h"

#define PEERS_NAMED 6

/* A window as one rank sees it. */
typedef struct {
  AccessState access;
  ExposureState exposure;
  const char *suffix; /* tells it from other windows in a label */
  const char *peers;  /* the group of the last post or start */
} RankWindow;

static RankWindow *
window_of(RankSketch *rank, WindowId id)
{
  if (rank->windows == NULL)
    rank->windows = g_hash_table_new_full(NULL, NULL, NULL, g_free);

  RankWindow *window = g_hash_table_lookup(rank->windows, GSIZE_TO_POINTER(id));
  if (window == NULL) {
    window = g_new(RankWindow, 1);
    *window = (RankWindow){.suffix = "", .peers = ""};
    g_hash_table_insert(rank->windows, GSIZE_TO_POINTER(id), window);
  }
  return window;
}

static const char *
describe_peers(Sketch *sketch, const Group *group)
{
  const int size = group_size(group);

  if (size == 0 || size > PEERS_NAMED)
    return trace_text(sketch->trace, "%d ranks", size);

  g_autoptr(GString) text = g_string_new(size == 1 ? "rank" : "ranks");
  for (int i = 0; i < size; i++)
    g_string_append_printf(text, "%s %d", i > 0 ? "," : "", group_world_rank(group, i));
  return trace_text(sketch->trace, "%s", text->str);
}

static void
open_span(const Sketch *sketch, RankSketch *rank, SpanKind kind, const char *name, WindowId id,
          int peer, Time start)
{
  const Span span = {
      .start = start, .name = name, .place = rank->call.place, .peer = peer, .kind = kind};
  sketch_open(sketch, &rank->open, span, id);
}

/* ---- Epochs ---- */

static void
enter_access(Sketch *sketch, RankSketch *rank, WindowId id, AccessState access, Time time)
{
  static const struct {
    SpanKind kind;
    const char *name;
  } epochs[] = {
      [ACCESS_MAYBE_FENCE] = {SPAN_MAYBE_FENCE, "maybe in a fence epoch"},
      [ACCESS_FENCE] = {SPAN_FENCE, "fence epoch"},
      [ACCESS_START] = {SPAN_ACCESS, "access to "},
      [ACCESS_LOCK] = {SPAN_PASSIVE, "lock epoch"},
      [ACCESS_LOCK_ALL] = {SPAN_PASSIVE, "lock_all epoch"},
  };
  RankWindow *window = window_of(rank, id);

  sketch_close(sketch, rank, SPAN_MAYBE_FENCE, SPAN_PASSIVE, id, NO_PEER, time);
  window->access = access;
  if (access != ACCESS_NONE)
    open_span(sketch, rank, epochs[access].kind,
              trace_text(sketch->trace, "%s%s%s", epochs[access].name,
                         access == ACCESS_START ? window->peers : "", window->suffix),
              id, NO_PEER, time);
}

static void
enter_exposure(Sketch *sketch, RankSketch *rank, WindowId id, ExposureState exposure, Time time)
{
  RankWindow *window = window_of(rank, id);

  sketch_close(sketch, rank, SPAN_EXPOSURE, SPAN_EXPOSURE, id, NO_PEER, time);
  window->exposure = exposure;
  if (exposure == EXPOSURE_POSTED)
    open_span(sketch, rank, SPAN_EXPOSURE,
              trace_text(sketch->trace, "exposed to %s%s", window->peers, window->suffix), id,
              NO_PEER, time);
}

static void
on_epoch(Sketch *sketch, RankSketch *rank, const EpochEvent *epoch, Time time)
{
  const RankWindow *window = window_of(rank, epoch->window);

  if (epoch->access != window->access)
    enter_access(sketch, rank, epoch->window, epoch->access, time);
  if (epoch->exposure != window->exposure)
    enter_exposure(sketch, rank, epoch->window, epoch->exposure, time);
}

static void
on_sync(Sketch *sketch, RankSketch *rank, const SyncEvent *sync, Time time)
{
  RankWindow *window = window_of(rank, sync->window);

  if (sync->kind == SYNC_POST || sync->kind == SYNC_START)
    window->peers = describe_peers(sketch, sync->group);
  /* Each fence begins a new band, though the state may stay the same. */
  if (sync->kind == SYNC_FENCE && window->access == ACCESS_MAYBE_FENCE)
    enter_access(sketch, rank, sync->window, ACCESS_MAYBE_FENCE, time);
}

/* The run's first window needs no name, and most runs have no other. */
static void
number_window(Sketch *sketch, RankWindow *window, WindowId id)
{
  int number = GPOINTER_TO_INT(g_hash_table_lookup(sketch->windows, GSIZE_TO_POINTER(id)));

  if (number == 0) {
    number = (int) g_hash_table_size(sketch->windows) + 1;
    g_hash_table_insert(sketch->windows, GSIZE_TO_POINTER(id), GINT_TO_POINTER(number));
  }
  if (number > 1)
    window->suffix = trace_text(sketch->trace, " (window %d)", number);
}

static void
on_window(Sketch *sketch, RankSketch *rank, const WindowEvent *event, Time time)
{
  RankWindow *window = window_of(rank, event->id);

  if (event->change == WINDOW_CREATED) {
    number_window(sketch, window, event->id);
    sketch->trace->has_windows = TRUE;
  } else if (event->change == WINDOW_NAMED && *event->name != '\0') {
    window->suffix = trace_text(sketch->trace, " (%s)", event->name);
  } else if (event->change == WINDOW_FREED) {
    enter_access(sketch, rank, event->id, ACCESS_NONE, time);
    g_hash_table_remove(rank->windows, GSIZE_TO_POINTER(event->id));
  }
}

/* ---- Locks ---- */

static const char *
lock_label(Sketch *sketch, RankSketch *rank, const char *verb, const LockEvent *lock)
{
  const char *suffix = window_of(rank, lock->window)->suffix;

  if (lock->target == SYNC_ALL_TARGETS)
    return trace_text(sketch->trace, "%s all locks%s", verb, suffix);
  return trace_text(sketch->trace, "%s %d's lock%s", verb, lock->target, suffix);
}

static void
on_lock(Sketch *sketch, RankSketch *rank, const LockEvent *lock, Time time)
{
  const int peer = lock->target == SYNC_ALL_TARGETS ? NO_PEER : lock->target;

  switch (lock->change) {
  case LOCK_REQUESTED:
    open_span(sketch, rank, SPAN_LOCK_WAIT, lock_label(sketch, rank, "waits for", lock),
              lock->window, peer, time);
    break;
  case LOCK_GRANTED:
    sketch_close(sketch, rank, SPAN_LOCK_WAIT, SPAN_LOCK_WAIT, lock->window, peer, time);
    open_span(sketch, rank, lock->exclusive ? SPAN_LOCK_EXCLUSIVE : SPAN_LOCK_SHARED,
              lock_label(sketch, rank, "holds", lock), lock->window, peer, time);
    break;
  case LOCK_RELEASED:
    sketch_close(sketch, rank, SPAN_LOCK_SHARED, SPAN_LOCK_EXCLUSIVE, lock->window, peer, time);
    break;
  }
}

void
epochs_add(Sketch *sketch, RankSketch *rank, const Event *event)
{
  switch (event->kind) {
  case EVENT_WINDOW:
    on_window(sketch, rank, event->window, event->time);
    break;
  case EVENT_SYNC_END:
    on_sync(sketch, rank, event->sync, event->time);
    break;
  case EVENT_EPOCH:
    on_epoch(sketch, rank, &event->epoch, event->time);
    break;
  case EVENT_LOCK:
    on_lock(sketch, rank, &event->lock, event->time);
    break;
  default:
    break;
  }
}
