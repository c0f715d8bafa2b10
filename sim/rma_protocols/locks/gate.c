#include "sim/rma_protocols/locks/gate.h"

#include <string.h>

/* The four counters wrap, each within its lane. */
#define LANE_BITS 16
#define LANE_MASK ((guint64) G_MAXUINT16)

static int
arrivals(GateClass class)
{
  return (int) class * 2 * LANE_BITS;
}

static int
departures(GateClass class)
{
  return arrivals(class) + LANE_BITS;
}

static GateClass
other(GateClass class)
{
  return class == GATE_WRITERS ? GATE_LOCK_ALL : GATE_WRITERS;
}

static guint64
lane(guint64 word, int shift)
{
  return word >> shift & LANE_MASK;
}

static void
add_by_lane(const void *operand, void *word, G_GNUC_UNUSED gsize length,
            G_GNUC_UNUSED gconstpointer how)
{
  guint64 addend, sum = 0;
  memcpy(&addend, operand, sizeof addend);
  for (int shift = 0; shift < 64; shift += LANE_BITS)
    sum |= ((lane(*(guint64 *) word, shift) + lane(addend, shift)) & LANE_MASK) << shift;
  *(guint64 *) word = sum;
}

void
gate_arrive(Window *window, GateClass class, Fetch *ticket)
{
  control_start(window, GLOBAL_WORD,
                (Atomic){"gate ticket", add_by_lane, (guint64) 1 << arrivals(class), FALSE}, ticket,
                (Callback){0});
}

gboolean
gate_was_open(GateClass class, guint64 ticket)
{
  return lane(ticket, arrivals(other(class))) == lane(ticket, departures(other(class)));
}

void
gate_pass(Window *window, GateClass class, guint64 ticket)
{
  const guint64 ahead = lane(ticket, arrivals(other(class)));
  guint64 word = ticket;
  for (gint64 failures = 1; lane(word, departures(other(class))) != ahead; failures++) {
    backoff_wait(window, failures);
    word = control_fetch(window, GLOBAL_WORD, (Atomic){.label = "gate poll", .retries = TRUE});
  }
}

void
gate_depart(Window *window, GateClass class)
{
  control_post(window, GLOBAL_WORD,
               (Atomic){"gate exit", add_by_lane, (guint64) 1 << departures(class), FALSE});
}
