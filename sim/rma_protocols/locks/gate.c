#include "sim/rma_protocols/locks/gate.h"

#define WORD (PROTO_WORDS - 1)

/* The four counters wrap, each within its lane. */
#define LANE_BITS 16
#define LANE_MASK ((uint64_t) UINT16_MAX)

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

static uint64_t
lane(uint64_t word, int shift)
{
  return word >> shift & LANE_MASK;
}

static uint64_t
add_by_lane(uint64_t word, uint64_t addend)
{
  uint64_t sum = 0;
  for (int shift = 0; shift < 64; shift += LANE_BITS)
    sum |= ((lane(word, shift) + lane(addend, shift)) & LANE_MASK) << shift;
  return sum;
}

void
gate_arrive(Proto *proto, GateClass class, ProtoFetch *ticket)
{
  const uint64_t one = (uint64_t) 1 << arrivals(class);
  proto_start(proto, (ProtoAtomic){0, WORD, "gate ticket", add_by_lane, one}, ticket);
}

bool
gate_was_open(GateClass class, uint64_t ticket)
{
  return lane(ticket, arrivals(other(class))) == lane(ticket, departures(other(class)));
}

void
gate_pass(Proto *proto, GateClass class, uint64_t ticket)
{
  const uint64_t ahead = lane(ticket, arrivals(other(class)));
  uint64_t word = ticket;
  for (int64_t failures = 1; lane(word, departures(other(class))) != ahead; failures++) {
    proto_back_off(proto, failures);
    word = proto_fetch(proto, (ProtoAtomic){.word = WORD, .label = "gate poll"});
  }
}

void
gate_depart(Proto *proto, GateClass class)
{
  const uint64_t one = (uint64_t) 1 << departures(class);
  proto_start(proto, (ProtoAtomic){0, WORD, "gate exit", add_by_lane, one}, NULL);
}
