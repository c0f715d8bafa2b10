/* NIC atomics on a rank's control words, and the pauses between attempts at them. */
#pragma once

#include "sim/rma_protocols/window.h"

typedef struct {
  int rank;
  ControlWord word;
} WordAddress;

/* The rank whose WORD_GLOBAL counts. */
#define GLOBAL_WORD ((WordAddress){0, WORD_GLOBAL})

typedef struct {
  const char *label;
  AtomicFunction apply; /* NULL only reads */
  guint64 operand;
  gboolean retries; /* it undoes or repeats an attempt that failed */
} Atomic;

/* The AtomicFunctions of all protocols. The second is a compare-and-swap with zero. */
void word_add(const void *operand, void *word, gsize length, gconstpointer how);
void word_set_if_zero(const void *operand, void *word, gsize length, gconstpointer how);

/* An atomic under way, which stays in place until it is done. */
typedef struct {
  guint64 old;
  gboolean done;
  Callback then;
} Fetch;

/* One packet, and no reply. */
void control_post(Window *window, WordAddress address, Atomic atomic);
void control_start(Window *window, WordAddress address, Atomic atomic, Fetch *fetch, Callback then);
/* These two block, and return the old value. */
guint64 control_finish(Window *window, const Fetch *fetch);
guint64 control_fetch(Window *window, WordAddress address, Atomic atomic);

/* Runs `then` when it is time to try again, after so many failures in a row. */
void backoff_start(Window *window, gint64 failures, Callback then);
/* The same, blocking. */
void backoff_wait(Window *window, gint64 failures);
