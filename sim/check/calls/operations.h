/* Operations under way: messages, collectives and RMA alike. */
#pragma once

#include "sim/check/state.h"

typedef struct Operation Operation;
typedef struct Claim Claim;

typedef struct {
  gsize size;
  /* The program has learnt that it is complete. Before its buffers are let go, this adds to
   * `learns` whatever else came before that. May be NULL, like the next two. */
  void (*complete)(Checker *checker, Operation *operation);
  Awaited (*awaits)(Operation *operation);
  void (*clear)(Operation *operation);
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
  Site awaited_at; /* the latest call that waited for it or tested it */
  Moment start;    /* if the checker follows order */
  Clock *learns;   /* what its rank will know when it is complete */
  Moment heard;    /* and its partner's start, kept apart because joining clocks is slow */
  Claim *claims;
};

/* With one hold, which is the program's if `must_complete` and else the caller's. */
Operation *operation_track(Checker *checker, const OperationClass *class, const Event *event,
                           gboolean must_complete);
Operation *operation_find(Checker *checker, OpId id, const OperationClass *class);
void operation_drop(Checker *checker, Operation *operation);
/* Lets go of its buffers, and has its rank learn what it brought. It may be called again. */
void operation_settle(Checker *checker, Operation *operation);

void operations_on_await(Checker *checker, const Event *event);
void operations_on_completion(Checker *checker, const Event *event);
void operations_on_request_free(Checker *checker, const Event *event);
void operations_on_finalize(Checker *checker, const Event *event);

/* What the call at `site` is held up by, among the rank's operations. */
Awaited operations_awaited(Checker *checker, int rank, Site site);
void operations_clear(Checker *checker);
