/* The one registry of the memory that MPI is using: each rank's pinned buffers, which are those of
 * its pending operations and the memory of its windows. */
#pragma once

#include "sim/base/event.h"
#include "sim/check/memory_filter.h"
#include "sim/check/order/intervals.h"
#include "sim/check/source/call_stack.h"

typedef enum {
  PIN_SEND, /* of a message or a collective */
  PIN_RECEIVE,
  PIN_IN_PLACE,     /* what a collective reads of its receive buffer */
  PIN_ARRAY,        /* counts, displacements or types */
  PIN_OTHER_SOURCE, /* of a file access or a local call */
  PIN_OTHER_RESULT,
  PIN_ORIGIN, /* of an RMA operation */
  PIN_COMPARE,
  PIN_RESULT,
  PIN_WINDOW,
} PinRole;

typedef enum {
  PINS_READ,
  PINS_WRITTEN,
  PINS_EXPOSED,
  PINS_UNREACHABLE, /* nothing needs to be compared with these */
  PIN_SET_COUNT,
} PinSetKind;

typedef struct Pin Pin;
struct Pin {
  Interval interval;
  ByteSet bytes;
  PinRole role;
  gboolean is_brief; /* it ends before the program runs again */
  const CallEvent *call;
  struct Operation *operation; /* NULL for a window's */
  Pin *next;                   /* of the same operation */
  /* Private. */
  GQueue *frame;
  GList frame_link;
};

/* One rank's. Starts zeroed. */
typedef struct {
  IntervalSet sets[PIN_SET_COUNT];
  GSList *frames;       /* those whose variables are pinned, from the innermost */
  MemoryFilter *filter; /* kept wide enough for all the pins, if it is not NULL */
  guint lasting, stale; /* the pins that it is for, and those that have ended since it was made */
  guint64 added;
} Pins;

/* "send buffer" */
const char *pin_role_name(PinRole role);

static inline gboolean
pin_role_is_written(PinRole role)
{
  return role == PIN_RECEIVE || role == PIN_OTHER_RESULT || role == PIN_RESULT;
}

/* The caller owns the pin, and has filled in all from its bytes on. With the rank's present stack,
 * a pin of a function's variable is tied to that call. */
void pins_add(Pins *pins, Pin *pin, const CallStack *stack);
/* Clears its bytes too. */
void pins_remove(Pins *pins, Pin *pin);
void pins_clear(Pins *pins);

/* Any pin that has some of these bytes, or NULL. */
Pin *pins_find(Pins *pins, Range range);

/* Unties and returns a pin whose function has returned, with the top of its frame; or NULL. */
Pin *pins_take_returned(Pins *pins, const CallStack *stack, guintptr *top);
