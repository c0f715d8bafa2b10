#include "sim/check/memory/pins.h"

#include "sim/check/memory_watch.h"

typedef struct {
  FrameId id;
  GQueue pins;
} PinnedFrame;

const char *
pin_role_name(PinRole role)
{
  static const char *const names[] = {
      [PIN_SEND] = "send buffer",         [PIN_RECEIVE] = "receive buffer",
      [PIN_IN_PLACE] = "in-place buffer", [PIN_ARRAY] = "array of counts, displacements or types",
      [PIN_OTHER_SOURCE] = "buffer",      [PIN_OTHER_RESULT] = "buffer",
      [PIN_ORIGIN] = "origin buffer",     [PIN_COMPARE] = "compare buffer",
      [PIN_RESULT] = "result buffer",     [PIN_WINDOW] = "window memory",
  };
  return names[role];
}

/* While a call blocks, only its own other buffers can touch one, and those with holes are not
 * compared. */
static IntervalSet *
set_of(Pins *pins, const Pin *pin)
{
  if (pin->role == PIN_WINDOW)
    return &pins->sets[PINS_EXPOSED];
  if (pin->is_brief && byte_set_has_holes(&pin->bytes))
    return &pins->sets[PINS_UNREACHABLE];
  return &pins->sets[pin_role_is_written(pin->role) ? PINS_WRITTEN : PINS_READ];
}

/* ---- The filter ---- */

static gboolean
add_to_filter(Interval *interval, gpointer data)
{
  const Pin *pin = (Pin *) interval;
  const gsize size = interval->end - interval->start;
  MemoryFilter *filter = data;

  if (pin->is_brief)
    return TRUE;
  address_set_add(&filter->stores, (const void *) interval->start, size);
  if (pin->role == PIN_WINDOW || pin_role_is_written(pin->role))
    address_set_add(&filter->loads, (const void *) interval->start, size);
  return TRUE;
}

static void
refilter(Pins *pins)
{
  *pins->filter = (MemoryFilter){0};
  pins->stale = 0;
  for (int kind = 0; kind < PIN_SET_COUNT; kind++)
    intervals_visit(&pins->sets[kind], 0, UINTPTR_MAX, add_to_filter, pins->filter);
}

/* ---- Frames ---- */

static void
tie_to_frame(Pins *pins, Pin *pin, FrameId id)
{
  GSList **place = &pins->frames;

  while (*place != NULL && ((PinnedFrame *) (*place)->data)->id.top < id.top)
    place = &(*place)->next;
  if (*place == NULL || ((PinnedFrame *) (*place)->data)->id.top != id.top)
    *place = g_slist_prepend(*place, g_memdup2(&(PinnedFrame){.id = id}, sizeof(PinnedFrame)));
  pin->frame = &((PinnedFrame *) (*place)->data)->pins;
  pin->frame_link = (GList){.data = pin};
  g_queue_push_tail_link(pin->frame, &pin->frame_link);
}

static void
untie(Pin *pin)
{
  g_queue_unlink(g_steal_pointer(&pin->frame), &pin->frame_link);
}

Pin *
pins_take_returned(Pins *pins, const CallStack *stack, guintptr *top)
{
  while (pins->frames != NULL) {
    PinnedFrame *innermost = pins->frames->data;
    Pin *pin = g_queue_peek_head(&innermost->pins);
    if (pin != NULL && !call_stack_has_left(stack, innermost->id))
      return NULL;
    if (pin != NULL) {
      *top = innermost->id.top;
      untie(pin);
      return pin;
    }
    pins->frames = g_slist_delete_link(pins->frames, pins->frames);
    g_free(innermost);
  }
  return NULL;
}

/* ---- The sets ---- */

void
pins_add(Pins *pins, Pin *pin, const CallStack *stack)
{
  const Range span = pin->bytes.span;

  pin->interval = (Interval){.start = span.start, .end = span.end, .label = ++pins->added};
  intervals_add(set_of(pins, pin), &pin->interval, &pin->bytes);
  pin->frame = NULL;
  if (pin->is_brief)
    return;

  const StackFrame *owner =
      stack != NULL && stack->is_whole ? call_stack_owner(stack, span.start) : NULL;
  if (owner != NULL)
    tie_to_frame(pins, pin, call_stack_identify(stack, owner));
  pins->lasting++;
  if (pins->filter != NULL)
    add_to_filter(&pin->interval, pins->filter);
}

void
pins_remove(Pins *pins, Pin *pin)
{
  intervals_remove(set_of(pins, pin), &pin->interval);
  if (pin->frame != NULL)
    untie(pin);
  byte_set_clear(&pin->bytes);
  if (pin->is_brief)
    return;
  /* Until half of it is stale, the filter merely lets too much through. */
  pins->lasting--;
  if (pins->filter != NULL && ++pins->stale >= pins->lasting)
    refilter(pins);
}

void
pins_clear(Pins *pins)
{
  g_slist_free_full(g_steal_pointer(&pins->frames), g_free);
}

typedef struct {
  ByteSet bytes;
  Pin *found;
} Search;

static gboolean
take_first(Interval *interval, gpointer data)
{
  Search *search = data;
  Pin *pin = (Pin *) interval;

  if (byte_set_overlap(&pin->bytes, &search->bytes, &(Range){0}))
    search->found = pin;
  return search->found == NULL;
}

Pin *
pins_find(Pins *pins, Range range)
{
  Search search = {.bytes = byte_set_of_range(range.start, range.end)};

  for (int kind = 0; kind < PIN_SET_COUNT && search.found == NULL; kind++)
    intervals_visit_bytes(&pins->sets[kind], &search.bytes, take_first, &search);
  return search.found;
}
