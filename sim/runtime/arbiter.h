/* Someone who settles, in the library's place, the races that MPI leaves open. The library hands
 * over what would otherwise be decided by which packet comes first. */
#pragma once

#include "sim/runtime/message.h"
#include "sim/runtime/request.h"

typedef enum {
  PICK_WAIT_ANY,
  PICK_TEST_ANY,
  PICK_TEST_ALL,
} PickKind;

/* No request is complete, as far as the program is told. */
#define PICK_NONE (-1)

/* All are called on the rank's own stack, and those that return an answer may block. */
typedef struct {
  /* TRUE if it will match the receive itself, by p2p_receive_claimed. */
  gboolean (*takes_receive)(Process *process, Receive *receive);
  /* TRUE if it had the receive, and gives it up. */
  gboolean (*withdraws_receive)(Process *process, Receive *receive);
  /* Whether the probe finds a message. If so, it narrows the pattern to that message's source. */
  gboolean (*probe)(Process *process, Envelope *pattern, gboolean blocks);
  /* The index of a complete request, or PICK_NONE. Some may be NULL, but not all. */
  int (*pick)(Process *process, Request *const *requests, int count, PickKind kind);
  /* It runs `start` in a handler when the current one-sided operation is to take effect. */
  void (*take_access)(Process *process, Callback start);
  /* The program is about to load from a window's memory, in what may be a loop that waits. */
  void (*load)(Process *process, const void *address, gsize size, Site site);
} Arbiter;

/* NULL unless executions are being explored. */
extern const Arbiter *arbiter;
