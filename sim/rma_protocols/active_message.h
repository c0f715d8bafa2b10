/* The active messages of one-sided communication. Each names its handler, so whoever sends a kind
 * of message owns it.
 *
 * Operations may overtake each other, so an origin numbers those that it sends to each target, and
 * whatever means "all before me" carries the last number. */
#pragma once

#include "sim/rma_protocols/window_state.h"

typedef struct Am Am;
typedef void (*AmHandler)(Window *window, const Am *message);

typedef enum {
  AM_ACCESSES = 1 << 0,  /* it may touch the window, so it belongs to an epoch */
  AM_IN_FENCE = 1 << 1,  /* an operation of a fence epoch */
  AM_LOCK = 1 << 2,      /* it asks for the lock */
  AM_EXCLUSIVE = 1 << 3, /* the lock to take or release */
  AM_LOCK_ALL = 1 << 4,  /* the lock is one of an epoch that began at `since` */
  AM_GRANT = 1 << 5,
  /* The endings: what to do once the operations up to `number` are served. */
  AM_FLUSH = 1 << 6,
  AM_CLOSES = 1 << 7,   /* carry out `closing` */
  AM_ALONE = 1 << 8,    /* which may not travel on an operation */
  AM_NOTIFIES = 1 << 9, /* an operation that raises `counter` */
} AmFlags;

#define AM_ENDINGS (AM_FLUSH | AM_CLOSES)

/* How an epoch ends at its target: an unlock, or a complete. */
typedef struct {
  const char *label;
  AmHandler carry_out;
} Closing;

typedef struct {
  AmHandler handle;
  /* am_send fills in these three. */
  WindowId window;
  int source;
  guint32 fences; /* that the source has finished */

  guint flags;
  guint64 number;
  const Closing *closing;
  Time since;
  union {
    /* Of an operation, whose payload is: stripes, origin data, the value to compare with. */
    struct {
      gpointer cookie; /* opaque to the target, whose reply returns it */
      RmaKind kind;
      int counter;
      MPI_Op op;
      MPI_Datatype element;
      gint64 offset; /* if it has no stripes */
      gsize length;
      gsize stripe_count;
    };
    ProtoPacket packet;
  };
} AmHeader;

G_STATIC_ASSERT(sizeof(AmHeader) <= PACKET_HEADER_LIMIT);

/* A message as its handler gets it. */
struct Am {
  const AmHeader *header;
  const guint8 *payload;
  gsize length;
  OpId op;
};

/* `packet` gives the label, flags and payload. One to the rank itself is handled within the call,
 * and is no packet. */
void am_send(Window *window, int rank, AmHeader *header, Packet *packet, Callback sent);
void am_send_control(Window *window, int rank, AmHeader *header, const char *label);

void am_receive(Window *window, const Packet *packet);
/* Calls the handler, with the message's operation as the current one. */
void am_run(Window *window, const Am *message, AmHandler handle);
/* A copy that outlasts the handler, for g_free. Charges for buffering the payload. */
Am *am_keep(Window *window, const Am *message);
/* Handles those that Fences.defers has kept. */
void am_handle_early(Window *window);
