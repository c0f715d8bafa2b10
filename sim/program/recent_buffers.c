#include "sim/program/recent_buffers.h"

#include "sim/runtime/datatype.h"

#define RING_SIZE 16384
#define ADDRESS_BITS 47

typedef struct {
  guint64 count;
  GivenBuffer latest[RING_SIZE];
} Ring;

/* Windows outlive any number of operations, so they are kept apart. */
struct RecentBuffers {
  Ring operations, windows;
};

static void
remember(Ring *ring, const void *start, gsize size)
{
  const Process *process = process_running;
  if (size > 0 && process != NULL)
    ring->latest[ring->count++ % RING_SIZE] = (GivenBuffer){
        process->rank, {.name = process->call, .site = process->site}, (guintptr) start, size};
}

static void
remember_typed(Ring *ring, TypedBuffer buffer)
{
  if (buffer.count > 0) {
    const Block span = datatype_span(buffer.type, buffer.count);
    remember(ring, typed_address(buffer.address, span.offset), (gsize) span.length);
  }
}

static void
remember_side(Ring *ring, const CollectiveSide *side)
{
  for (int i = 0; i < side->count; i++) {
    TypedBuffer block = side->blocks[i];
    block.count *= side->per_peer ? 1 : side->repeat;
    remember_typed(ring, block);
  }
}

static void
on_event(const Event *event, gpointer data)
{
  RecentBuffers *buffers = data;
  Ring *ring = &buffers->operations;

  if (event->kind == EVENT_COLLECTIVE) {
    remember_side(ring, &event->collective->send);
    remember_side(ring, &event->collective->receive);
  } else if (event->kind == EVENT_RMA) {
    remember_typed(ring, event->rma->origin);
    remember_typed(ring, event->rma->result);
  } else if (event->kind != EVENT_WINDOW) {
    remember_typed(ring, event->message->buffer);
  } else if (event->window->change == WINDOW_CREATED || event->window->change == WINDOW_ATTACHED) {
    remember(&buffers->windows, event->window->base, event->window->size);
  }
}

RecentBuffers *
recent_buffers_new(EventStream *events)
{
  RecentBuffers *buffers = g_new0(RecentBuffers, 1);
  events_observe(events,
                 EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_RECEIVE) | EVENT_BIT(EVENT_COLLECTIVE) |
                     EVENT_BIT(EVENT_RMA) | EVENT_BIT(EVENT_WINDOW),
                 on_event, buffers);
  return buffers;
}

static const GivenBuffer *
latest_within(const Ring *ring, guintptr first, guintptr last)
{
  for (guint64 age = 1; age <= MIN(ring->count, RING_SIZE); age++) {
    const GivenBuffer *buffer = &ring->latest[(ring->count - age) % RING_SIZE];
    if (buffer->start <= last && buffer->start + (buffer->size - 1) >= first)
      return buffer;
  }
  return NULL;
}

static const GivenBuffer *
find_within(const RecentBuffers *buffers, guintptr first, guintptr last)
{
  const GivenBuffer *found = latest_within(&buffers->operations, first, last);
  return found != NULL ? found : latest_within(&buffers->windows, first, last);
}

const GivenBuffer *
recent_buffers_find(const RecentBuffers *buffers, const void *address)
{
  return find_within(buffers, (guintptr) address, (guintptr) address);
}

const GivenBuffer *
recent_buffers_find_wild(const RecentBuffers *buffers)
{
  return find_within(buffers, (guintptr) 1 << ADDRESS_BITS, UINTPTR_MAX);
}
