/* An operation under way: a message, a collective or RMA alike. */
#pragma once

#include "sim/check/state.h"

typedef struct Operation Operation;

typedef struct {
  gsize size;
  /* The program has learnt that it is complete. Before its buffers are let go, this adds to
   * `learns` whatever else came before that. May be NULL, like the next two. */
  void (*complete)(Checker *checker, Operation *operation);
  Awaited (*awaits)(Operation *operation);
  void (*clear)(Operation *operation);
  gboolean is_message;
} OperationClass;

/* The start of each kind's own state. */
struct Operation {
  const OperationClass *class;
  OpId id;
  int rank;
  CallEvent call;
  int holds;
  GList link; /* in its rank's operations, while the program must complete it */
  gboolean blocking;
  gboolean is_orphan; /* the program has freed its request, but it may still use its buffers */
  Site awaited_at;    /* the latest call that waited for it or tested it */
  Moment start;       /* if the checker follows order */
  Clock *learns;      /* what its rank will know when it is complete */
  Moment heard;       /* and its partner's start, kept apart because joining clocks is slow */
  Pin *pins;
};
