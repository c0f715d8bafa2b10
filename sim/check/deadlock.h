/* Reporting a run in which no rank can go on. */
#pragma once

#include "sim/base/event.h"

typedef enum {
  STANDING_RUNNING, /* or computing */
  STANDING_BLOCKED,
  STANDING_SPINNING,
  STANDING_ENDED,
} StandingKind;

/* Where a rank stands. */
typedef struct {
  StandingKind kind;
  CallEvent call; /* the call that it is in, or its last; the name is NULL before its first */
} Standing;

/* Emits the RULE_DEADLOCK finding, given where each rank stands. */
typedef void (*DeadlockReporter)(EventStream *events, Time now, const Standing *standings,
                                 int ranks, gpointer data);

/* The reporter that knows nothing but the standings. */
void deadlock_report(EventStream *events, Time now, const Standing *standings, int ranks,
                     gpointer unused);

/* A new array of Party, which owns the texts: one for all the ranks that stand alike, as in "ranks
 * 1-7, 9 are blocked in MPI_Recv". It stays short however many ranks there are. */
GArray *standings_describe(const Standing *standings, int ranks);
