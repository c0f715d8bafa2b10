/* The steps that may start: the urgent ones first, and then the lowest id. */
#pragma once

#include "fencepost/schedule.h"

#include <glib.h>

#define READY_STEPS_IN_PLACE 16
#define READY_URGENT G_MININT

typedef struct {
  StepId *heap;
  int count, room;
  StepId in_place[READY_STEPS_IN_PLACE];
} ReadySteps;

static inline void
ready_steps_init(ReadySteps *ready)
{
  ready->heap = ready->in_place;
  ready->count = 0;
  ready->room = READY_STEPS_IN_PLACE;
}

static inline void
ready_steps_clear(ReadySteps *ready)
{
  if (G_UNLIKELY(ready->heap != ready->in_place))
    g_free(ready->heap);
}

static inline void
ready_steps_push(ReadySteps *ready, StepId id, gboolean is_urgent)
{
  const StepId key = is_urgent ? id | READY_URGENT : id;
  int place = ready->count++;

  if (G_UNLIKELY(place == ready->room)) {
    StepId *larger = memcpy(g_new(StepId, 4 * (gsize) place), ready->heap, place * sizeof id);
    ready_steps_clear(ready);
    ready->heap = larger;
    ready->room *= 4;
  }
  StepId *heap = ready->heap;
  for (; place > 0 && heap[(place - 1) >> 1] > key; place = (place - 1) >> 1)
    heap[place] = heap[(place - 1) >> 1];
  heap[place] = key;
}

static inline StepId
ready_steps_pop(ReadySteps *ready)
{
  StepId *heap = ready->heap;
  const int count = --ready->count;
  const StepId first = heap[0], last = heap[count];
  int place = 0;

  for (int child = 1; child < count; child = 2 * place + 1) {
    child += child + 1 < count && heap[child + 1] < heap[child];
    if (heap[child] > last)
      break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = last;
  return first & ~READY_URGENT;
}
