/* A lock that prefers waiters on the same host. The target queues the requests. When a writer's
 * turn comes, the next writers from its host join it, and they pass the lock among themselves
 * without crossing the network. Readers are admitted in the order of arrival.
 *
 *   simulate verify --protocol same_host_lock.c
 *   simulate --platform star:4 --ranks-per-node 8 --scenario lock-contention \
 *            --set rma.lock=mcs,same_host_lock.c --set workload.writers=1
 */
#include <fencepost/protocol.h>

#define NOBODY (-1)

/* The first value of each packet is the lock's target. */
enum {
  ASK,
  SUCCESSOR,
  GRANT,
  RELEASE
};

/* What a rank knows of another: as the target that it locks, and as an origin that waits. */
typedef struct Peer {
  bool knows_successor;
  int successor;

  int rank;
  bool exclusive;
  struct Peer *next;
} Peer;

/* The lock on this rank's own window. */
typedef struct {
  int readers;
  bool writer;
  Peer *waiting;
} Lock;

static void
tell(Proto *proto, int rank, const char *label, int kind, int target, int value)
{
  proto_send(proto, rank, (ProtoPacket){label, kind, {target, value}});
}

/* Takes the writers of the first one's host out of the queue, and tells each who follows it. */
static void
form_batch(Proto *proto, Lock *lock, int first)
{
  int last = first, length = 1;

  for (Peer **link = &lock->waiting; *link != NULL && length < proto_parameter(proto, "batch");) {
    Peer *peer = *link;
    if (!peer->exclusive || proto_host(proto, peer->rank) != proto_host(proto, first)) {
      link = &peer->next;
      continue;
    }
    *link = peer->next;
    tell(proto, last, "successor", SUCCESSOR, proto_rank(proto), peer->rank);
    last = peer->rank;
    length++;
  }
  tell(proto, last, "successor", SUCCESSOR, proto_rank(proto), NOBODY);
}

static void
grant_waiting(Proto *proto, Lock *lock)
{
  while (lock->waiting != NULL && !lock->writer &&
         !(lock->waiting->exclusive && lock->readers > 0)) {
    const Peer *first = lock->waiting;
    lock->waiting = first->next;
    lock->writer = first->exclusive;
    lock->readers += !first->exclusive;
    tell(proto, first->rank, "grant", GRANT, proto_rank(proto), 0);
    if (first->exclusive)
      form_batch(proto, lock, first->rank);
  }
}

static void
on_packet(Proto *proto, int source, const ProtoPacket *packet)
{
  const int target = (int) packet->values[0], value = (int) packet->values[1];
  Peer *peer = proto_peer_state(proto, packet->kind == ASK ? source : target);
  Lock *lock = proto_state(proto);

  if (packet->kind == GRANT) {
    proto_acquired(proto, target);
  } else if (packet->kind == SUCCESSOR) {
    peer->knows_successor = true;
    peer->successor = value;
  } else if (packet->kind == ASK) {
    Peer **end = &lock->waiting;
    while (*end != NULL)
      end = &(*end)->next;
    peer->rank = source;
    peer->exclusive = value;
    peer->next = NULL;
    *end = peer;
    grant_waiting(proto, lock);
  } else {
    lock->readers -= !lock->writer;
    lock->writer = false;
    grant_waiting(proto, lock);
  }
}

static void
lock(Proto *proto, int target, bool exclusive)
{
  tell(proto, target, "ask", ASK, target, exclusive);
}

static void
unlock(Proto *proto, int target, bool exclusive)
{
  Peer *peer = proto_peer_state(proto, target);

  proto_flush(proto, target); /* this waits for the grant too */
  if (exclusive)
    proto_wait(proto, &peer->knows_successor);
  peer->knows_successor = false;
  proto_released(proto, target);
  if (exclusive && peer->successor != NOBODY)
    tell(proto, peer->successor, "hand-over", GRANT, target, 0);
  else
    tell(proto, target, "release", RELEASE, target, 0);
}

const Protocol fencepost_lock = {
    .parameters = {{"batch", "8", "the most writers of one host that go in a row"}},
    .state_size = sizeof(Lock),
    .peer_state_size = sizeof(Peer),
    .on_packet = on_packet,
    .lock = lock,
    .unlock = unlock,
};
