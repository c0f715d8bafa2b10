/* What the profiler remembers of the MPI operations that are under way, or have lately ended. */
#pragma once

#include "sim/base/event_mpi.h"
#include "sim/trace/profile/profile.h"

/* A stretch of time for which a culprit held something up. */
typedef struct {
  Time from, to;
  Culprit culprit;
} Delay;

typedef enum {
  OPERATION_SEND,
  OPERATION_RECEIVE,
  OPERATION_FILE,
  OPERATION_COLLECTIVE,
  OPERATION_ONE_SIDED,
} OperationKind;

typedef struct {
  OpId id;
  OpId partner; /* of a send or a receive, once they have met */
  OperationKind kind;
  int rank;
  CallSite *site;
  guint64 bytes;
  Time began;        /* when its call did */
  Delay lateness;    /* the latest start of any that it depends on; `to` is 0 if none */
  Time active_until; /* the last that its own rank had to do with it */
  guint64 began_in,
      needed_in;         /* the rank's calls, by number, that started it and last waited for it */
  gboolean is_open;      /* the program has yet to learn that it is complete */
  gboolean is_unmatched; /* a send that no receive has met */
  /* For its overlap. The first two are on the clock of its rank's time outside MPI. */
  Time outside_at_start, outside_at_end;
  Time stalled, stalled_until;
  Time exposed;
} Operation;

typedef struct Operations Operations;

Operations *operations_new(int ranks);
void operations_free(Operations *operations);

/* Zeroed but for its id. This may move the others. */
Operation *operations_add(Operations *operations, OpId id);
/* NULL if there is no such operation, or it was closed long ago. */
Operation *operations_find(const Operations *operations, OpId id);
/* After these two it may be forgotten, though not before the next is added. */
void operations_close(Operations *operations, Operation *operation);
void operations_note_match(Operations *operations, Operation *send);
