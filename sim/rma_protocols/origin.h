/* What a target remembers of one origin: how far its operations are served, and what then. */
#pragma once

#include "sim/rma_protocols/wire.h"

typedef struct {
  Window *window;
  int rank;
  guint64 served;    /* all its operations up to this number are */
  GHashTable *early; /* the later numbers that are served too; NULL until there is one */
  GQueue endings;    /* that wait for operations */
  guint completes;   /* that no exposure epoch has counted yet */
  gboolean awaited;  /* by the exposure epoch */
} Origin;

void origins_clear(Window *window);
Origin *origin_of(Window *window, int rank);

/* The operation with this header needs the window no longer. */
void origin_note_served(Window *window, const WireHeader *header);
/* Carries out the message's ending flags once the operations before it are served. */
void origin_on_ending(Window *window, const WireMessage *message);
