/* A fair reader-writer lock on the queue of Mellor-Crummey and Scott, without the target's CPU.
 *
 * Each rank swaps itself into the tail of the target's word, tells its predecessor, and waits for
 * the hand-over. A writer stays at the head until it unlocks. A reader counts itself in and hands
 * over at once, so readers share the lock; a writer that finds some inside is woken by the last.
 * MPI_Win_lock_all joins no queue: gate.h keeps it apart from the writers. */
#include "sim/rma_protocols/locks/gate.h"

/* The fields of the word. One that names a rank holds it plus one, so that zero is nobody. */
enum {
  FIELD_BITS = 21,
  TAIL = 0,
  READERS = FIELD_BITS,
  WAITING_WRITER = 2 * FIELD_BITS,
};

#define FIELD_MASK (((uint64_t) 1 << FIELD_BITS) - 1)
#define ONE_READER ((uint64_t) 1 << READERS)

enum {
  PACKET_NEXT,      /* values: the target */
  PACKET_HAND_OVER, /* and whether readers are inside */
};

typedef struct {
  int exclusive_locks;
} State;

/* This rank's place in the queue of one target. */
typedef struct {
  Proto *proto;
  int target;
  bool has_successor;
  int successor;
  bool handed_over, readers_inside;
  ProtoFetch pending; /* an update of the word, which the successor must see */
} Place;

static int
field(uint64_t word, int shift)
{
  return (int) (word >> shift & FIELD_MASK);
}

static uint64_t
own_name(const Place *place)
{
  return (uint64_t) proto_rank(place->proto) + 1;
}

/* A masked swap and a masked compare-and-swap. */
static uint64_t
swap_tail(uint64_t word, uint64_t name)
{
  return (word & ~FIELD_MASK) | name;
}

static uint64_t
clear_tail_if(uint64_t word, uint64_t name)
{
  return (word & FIELD_MASK) == name ? word - name : word;
}

static uint64_t
fetch(Place *place, const char *label, uint64_t (*apply)(uint64_t, uint64_t), uint64_t operand)
{
  return proto_fetch(place->proto, (ProtoAtomic){place->target, 0, label, apply, operand});
}

static void
start_adding(Place *place, const char *label, uint64_t addend)
{
  proto_start(place->proto, (ProtoAtomic){place->target, 0, label, proto_add, addend},
              &place->pending);
}

/* ---- The queue ---- */

static void
on_packet(Proto *proto, int source, const ProtoPacket *packet)
{
  Place *place = proto_peer_state(proto, (int) packet->values[0]);
  if (packet->kind == PACKET_NEXT) {
    place->has_successor = true;
    place->successor = source;
  } else {
    place->handed_over = true;
    place->readers_inside = packet->values[1];
  }
}

static void
hand_over(Place *place, int rank, bool readers_inside)
{
  proto_send(place->proto, rank,
             (ProtoPacket){"hand-over", PACKET_HAND_OVER, {place->target, readers_inside}});
}

static void
await_handover(Place *place)
{
  proto_wait(place->proto, &place->handed_over);
  place->handed_over = false;
}

static void
reach_head(Place *place)
{
  *place = (Place){place->proto, place->target, .pending = {.done = true}};
  const uint64_t old = fetch(place, "join queue", swap_tail, own_name(place));
  place->readers_inside = field(old, READERS) > 0;
  if (field(old, TAIL) == 0)
    return;
  proto_send(place->proto, field(old, TAIL) - 1,
             (ProtoPacket){"next", PACKET_NEXT, {place->target}});
  await_handover(place);
}

static void
leave_head(Place *place)
{
  const uint64_t name = own_name(place);
  const bool was_last = !place->has_successor &&
                        (fetch(place, "leave queue", clear_tail_if, name) & FIELD_MASK) == name;
  proto_wait(place->proto, &place->pending.done);
  if (was_last)
    return;
  proto_wait(place->proto, &place->has_successor);
  hand_over(place, place->successor, place->readers_inside);
}

/* ---- Readers and writers ---- */

static void
lock_shared(Place *place)
{
  reach_head(place);
  proto_acquired(place->proto, place->target);
  start_adding(place, "count reader", ONE_READER);
  place->readers_inside = true;
  leave_head(place);
}

static void
unlock_shared(Place *place)
{
  const uint64_t old = fetch(place, "release", proto_add, -ONE_READER);
  if (field(old, READERS) == 1 && field(old, WAITING_WRITER) != 0)
    hand_over(place, field(old, WAITING_WRITER) - 1, false);
}

static void
await_readers(Place *place)
{
  const uint64_t mark = own_name(place) << WAITING_WRITER;
  if (field(fetch(place, "await readers", proto_add, mark), READERS) > 0)
    await_handover(place);
  place->readers_inside = false;
  start_adding(place, "stop waiting", -mark);
}

/* The ticket and the place in the queue are taken side by side. A writer that must wait at the
 * gate gives its place up, since one behind it may be what the gate is waiting for. */
static void
reach_head_through_gate(Place *place)
{
  ProtoFetch ticket;
  gate_arrive(place->proto, GATE_WRITERS, &ticket);
  reach_head(place);
  proto_wait(place->proto, &ticket.done);
  if (gate_was_open(GATE_WRITERS, ticket.old))
    return;
  leave_head(place);
  gate_pass(place->proto, GATE_WRITERS, ticket.old);
  reach_head(place);
}

static void
lock(Proto *proto, int target, bool exclusive)
{
  State *state = proto_state(proto);
  Place *place = proto_peer_state(proto, target);
  place->proto = proto;
  place->target = target;
  if (!exclusive) {
    lock_shared(place);
    return;
  }
  if (state->exclusive_locks++ == 0)
    reach_head_through_gate(place);
  else
    reach_head(place);
  if (place->readers_inside)
    await_readers(place);
  proto_acquired(proto, target);
}

static void
unlock(Proto *proto, int target, bool exclusive)
{
  State *state = proto_state(proto);
  Place *place = proto_peer_state(proto, target);
  /* With nothing to wait for, this rank has not looked for a successor's packet yet. */
  if (exclusive && proto_is_flushed(proto, target))
    proto_poll(proto);
  proto_flush(proto, target);
  proto_released(proto, target);
  if (!exclusive) {
    unlock_shared(place);
    return;
  }
  leave_head(place);
  if (--state->exclusive_locks == 0)
    gate_depart(proto, GATE_WRITERS);
}

static void
lock_all(Proto *proto)
{
  ProtoFetch ticket;
  gate_arrive(proto, GATE_LOCK_ALL, &ticket);
  proto_wait(proto, &ticket.done);
  gate_pass(proto, GATE_LOCK_ALL, ticket.old);
}

static void
unlock_all(Proto *proto)
{
  gate_depart(proto, GATE_LOCK_ALL);
}

const Protocol lock_mcs = {
    .state_size = sizeof(State),
    .peer_state_size = sizeof(Place),
    .on_packet = on_packet,
    .lock = lock,
    .unlock = unlock,
    .lock_all = lock_all,
    .unlock_all = unlock_all,
};
