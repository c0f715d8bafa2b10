/* Finds the programs that are right only with a lenient library.
 *
 * MPI lets a standard send wait for its receive, a collective for all its members, and a start for
 * the posts. This replays each rank's waits as if every one of them did. A cycle among them is a
 * deadlock in such a library. Only users' programs are replayed; for others, all this does nothing.
 */
#pragma once

#include "sim/check/state.h"

/* A point in a rank's program. */
typedef struct {
  int rank;
  guint64 waits;  /* that come before it */
  guint64 serial; /* orders it with the waits' ends, as they really came */
} Milestone;

/* What a call may wait for: that so many milestones are reached. Any of them may be NULL. */
typedef struct Dependency Dependency;

typedef enum {
  WAIT_FOR_RECEIVE,
  WAIT_FOR_SEND,
  WAIT_FOR_MEMBERS,
  WAIT_FOR_POST,
  WAIT_FOR_COMPLETE,
} WaitKind;

void replay_begin(Checker *checker);
/* Warns of the cycles that are left. */
void replay_finish(Checker *checker);
void replay_clear(Checker *checker);

Milestone replay_milestone(Checker *checker, int rank);
/* The rank's call under way has waited for this, or might have. */
void replay_wait(Checker *checker, int rank, Dependency *dependency, WaitKind kind);

Dependency *dependency_new(const Checker *checker, int milestones);
Dependency *dependency_ref(Dependency *dependency);
void dependency_unref(Dependency *dependency);
void dependency_add(Checker *checker, Dependency *dependency, Milestone milestone);
/* Says that with other timing the rank might have got on without it, as from a wildcard receive or
 * a test. A cycle through it proves nothing. */
void dependency_relax(Dependency *dependency);
