/* The switches of the packet model: at each link an arbiter, and at its far end a finite buffer.
 *
 * A packet holds its room in a buffer until it has left by its next link, and a credit then takes
 * the link's latency to return. A buffer's queues are kept apart by next link and virtual channel,
 * so that a packet waits only for what it needs itself. */
#pragma once

#include "sim/network_models/links.h"

#define NO_LINK G_MAXUINT32

typedef struct LinkPacket LinkPacket;
struct LinkPacket {
  Timer timer;
  LinkPacket *next;
  guint64 next_room;  /* what that one needs */
  guint64 begin, end; /* in its message */
  Time tail;          /* when its last byte reaches the link that its head is at */
  guint32 input;      /* the link whose buffer holds it, or NO_LINK */
  guint8 room;        /* which of that buffer's rooms */
  guint8 channel;     /* on its next link */
  guint8 needs_room;  /* beyond its next link */
};

typedef struct Port Port;

typedef struct {
  Network *network;
  /* A packet starts across a link: its head is at the far end at `head`, and its last byte leaves
   * at `left`. */
  void (*crossing)(LinkPacket *packet, guint32 index, const Link *link, Time head, Time left);
  /* The rest is private. */
  Engine *engine;
  guint64 packet_size;
  Port *ports;
  IdMap lanes;
  Link caps[2]; /* nic.bandwidth and nic.ejection */
} Switches;

/* Packets in a buffer unless link.buffer is given, beyond what its link holds in a round trip. */
#define BUFFERED_PACKETS 16

void switches_init(Switches *switches);
void switches_clear(Switches *switches);

/* The packet's head is at the link now. */
void switches_send(Switches *switches, LinkPacket *packet, guint32 link);
/* The time that the packets which wait for the link, and those in its buffer, take on it. */
Time switches_backlog(Switches *switches, guint32 link);
