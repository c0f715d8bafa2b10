/* The active messages of one-sided communication.
 *
 * Operations may overtake each other, so an origin numbers those that it sends to each target, and
 * whatever means "all before me" carries the last number. */
#pragma once

#include "sim/rma_protocols/window.h"

typedef enum {
  WIRE_OPERATION, /* its payload: stripes, origin data, the value to compare with */
  WIRE_REPLY,     /* what an operation fetched */
  WIRE_LOCK,      /* a lock request that no operation carries */
  WIRE_ENDING,    /* a flush, unlock or complete that no operation carries */
  WIRE_ANSWER,    /* confirms operations, and may grant a lock */
  WIRE_POST,
  WIRE_MCS_NEXT,
  WIRE_MCS_HANDOVER,
  WIRE_KIND_COUNT,
} WireKind;

typedef enum {
  FLAG_LOCK = 1 << 0,      /* take the lock first */
  FLAG_EXCLUSIVE = 1 << 1, /* the lock to take or release */
  FLAG_LOCK_ALL = 1 << 2,  /* the lock is one of an epoch that began at `since` */
  /* The endings: what to do once the operations up to `number` are served. */
  FLAG_FLUSH = 1 << 3,
  FLAG_UNLOCK = 1 << 4,
  FLAG_COMPLETE = 1 << 5,
  FLAG_IN_FENCE = 1 << 6, /* the operation belongs to a fence epoch */
  FLAG_GRANT = 1 << 7,
  FLAG_READERS_INSIDE = 1 << 8, /* of a hand-over */
} WireFlags;

#define ENDING_FLAGS (FLAG_FLUSH | FLAG_UNLOCK | FLAG_COMPLETE)

typedef struct {
  /* wire_send fills in these three. */
  WindowId window;
  int source;
  guint32 fences; /* that the source has finished */

  guint flags;
  int lock_home; /* of the MCS packets */
  guint64 number;
  Time since;

  /* Of an operation. */
  gpointer cookie; /* opaque to the target, whose reply returns it */
  RmaKind kind;
  MPI_Op op;
  MPI_Datatype element;
  gint64 offset; /* if it has no stripes */
  gsize length;
  gsize stripe_count;
} WireHeader;

G_STATIC_ASSERT(sizeof(WireHeader) <= PACKET_HEADER_LIMIT);

/* A packet as its handler gets it. */
typedef struct {
  WireKind kind;
  WireHeader header;
  const guint8 *payload;
  gsize length;
  OpId op;
} WireMessage;

/* `packet` gives the kind, label, flags and payload. One to the rank itself is handled within the
 * call, and is no packet. */
void wire_send(Window *window, int rank, WireHeader header, Packet packet, Callback sent);
void wire_send_control(Window *window, int rank, WireKind kind, WireHeader header,
                       const char *label);

void wire_receive(Window *window, const Packet *packet);
void wire_handle(Window *window, const WireMessage *message);
/* A copy that outlasts the handler, for g_free. Charges for buffering the payload. */
WireMessage *wire_keep(Window *window, const WireMessage *message);
