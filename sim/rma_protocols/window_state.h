/* One rank's part of a window: what all of this layer shares. A rank is the window's own unless it
 * is called `world`.
 *
 * Functions that return an int give MPI_SUCCESS or a recorded misuse. Those that block are for the
 * rank's own stack, inside an MPI call. */
#pragma once

#include "sim/base/id_map.h"
#include "sim/nbc_schedules/library_collectives.h"
#include "sim/rma_protocols/bundle.h"
#include "sim/rma_protocols/hints.h"
#include "sim/rma_protocols/memory.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/datatype.h"
#include "sim/runtime/errhandler.h"
#include "sim/runtime/request.h"

#include <fencepost/protocol.h>

typedef struct Window Window;

/* Which targets are locked is kept with each target. */
typedef struct {
  AccessState access;
  ExposureState exposure;
  int locks;             /* in ACCESS_LOCK */
  Group *access_group;   /* in ACCESS_START */
  Group *exposure_group; /* in EXPOSURE_POSTED */
} Epoch;

/* What this rank has to do with other ranks as an origin: target.c. */
typedef struct {
  IdMap by_rank;      /* only those that it has used */
  GPtrArray *used;    /* since all were last completed together */
  GPtrArray *backlog; /* includes every target with unsent operations */
  GQueue operations;  /* not yet complete */
  guint locally_incomplete;
  gboolean held; /* no operation may leave */
} Targets;

/* Messages carry the number of fences that their source has finished, which tells their epoch. */
typedef struct {
  guint32 finished;
  guint32 served[2]; /* messages of fence epochs, by the parity of that number */
  gboolean defers;   /* those of the next epoch wait in `early` */
  GQueue early;
} Fences;

typedef struct {
  gboolean unchecked;
  gboolean on_use; /* each target is locked when it is first used */
  Time began;
  GPtrArray *locked; /* if they are locked one by one */
} LockAll;

/* The words on which other ranks' NICs synchronise. */
enum {
  WORD_ACCUMULATE,
  WORDS_OF_LOCK,
  WORDS_OF_FENCE = WORDS_OF_LOCK + PROTO_WORDS,
  WORD_COUNT = WORDS_OF_FENCE + PROTO_WORDS,
};

/* The collectives that protocols may use. The verifier puts its own in their place. */
typedef struct {
  Request *(*barrier)(Window *window);
  /* Blocks. As proto_sum. */
  guint32 (*sum)(Window *window, const ProtoCount *counts, gsize length);
} WindowCollectives;

extern const WindowCollectives scheduled_collectives;

/* All the windows of a rank. */
typedef struct {
  Endpoint *endpoint;
  GHashTable *by_id;
  Window *latest;                  /* that a packet was for, or NULL */
  guint64 work_charged, work_over; /* counts of window_note_work */
} Windows;

struct Window {
  Process *process;
  Endpoint *endpoint;
  const Settings *settings;
  Windows *all;
  WindowId id;
  Comm *comm; /* private */
  const WindowCollectives *collectives;
  KeptSchedule barrier, sum;

  /* The predefined attributes point here. */
  void *base;
  MPI_Aint size;
  int unit, flavor, model;

  WindowHints hints;
  WindowWishes wishes;
  char *name;
  Attributes attributes;
  Errhandler *errhandler;

  WindowMemory memory;
  Epoch epoch;
  Proto *lock, *fence;
  Targets targets;
  Bundle *bundle; /* gathers what is being sent to one target, or NULL */
  IdMap origins;  /* only those that have sent it messages: origin.c */
  Fences fences;
  LockAll lock_all;
  guint completes_awaited; /* by the exposure epoch */
  guint64 words[WORD_COUNT];
  struct Counter *counters; /* of notifications */
  int counter_count;
  guint replies_leaving; /* those that the NIC has yet to read from the window */
  guint callbacks_due;   /* timers and the like, which must not outlive the window */
};

/* Blocks until the condition holds and the work that made it so is over; or only the latter. */
void window_wait(Window *window, Condition condition, gconstpointer data);
void window_await_work(Window *window);
/* Ends a handler or callback that charged work, which window_wait must not return before. */
void window_note_work(Window *window);
/* Waits for a collective, and releases it. */
void window_conclude(Request *collective);
/* Blocks. */
void window_barrier(Window *window);

/* Conditions on a gboolean and on a guint. */
static inline gboolean
flag_is_clear(gconstpointer flag)
{
  return !*(const gboolean *) flag;
}

static inline gboolean
count_is_zero(gconstpointer count)
{
  return *(const guint *) count == 0;
}

static inline int
window_world_rank(const Window *window, int rank)
{
  return group_world_rank(window->comm->group, rank);
}

typedef enum {
  REGION_DATA,
  REGION_WORDS,
  REGION_COUNTERS,
  REGION_KINDS,
} RegionKind;

static inline RegionId
window_region_id(const Window *window, RegionKind kind)
{
  return window->id * REGION_KINDS + kind;
}

/* What a rank's part looks like from here. */
static inline const Region *
window_region(const Window *window, int rank, RegionKind kind)
{
  return transport_region(window->endpoint, window_world_rank(window, rank),
                          window_region_id(window, kind));
}
