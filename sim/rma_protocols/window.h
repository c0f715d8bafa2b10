/* One rank's part of a window, and its life. A rank is the window's own unless it is called
 * `world`.
 *
 * Functions that return an int give MPI_SUCCESS or a recorded misuse. Those that block are for the
 * rank's own stack, inside an MPI call. */
#pragma once

#include "sim/base/id_map.h"
#include "sim/nbc_schedules/schedule.h"
#include "sim/rma_protocols/epoch.h"
#include "sim/rma_protocols/memory.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/datatype.h"
#include "sim/runtime/errhandler.h"
#include "sim/runtime/info.h"
#include "sim/runtime/request.h"

/* What this rank has to do with other ranks as an origin: target.c. */
typedef struct {
  IdMap by_rank;      /* only those that it has used */
  GPtrArray *used;    /* since all were last completed together */
  GPtrArray *backlog; /* includes every target with unsent operations */
  GQueue operations;  /* not yet complete */
  guint locally_incomplete;
} Targets;

typedef struct {
  Request *barrier; /* while it runs, the next epoch's operations wait */
  guint32 finished;
  guint64 served, expected; /* messages of fence epochs, since the window was made */
  gboolean closing;         /* other ranks may have left the fence that this one is in */
  GQueue early;             /* what they have sent since */
  KeptSchedule counting;
} FenceState;

/* The locks that this rank holds. */
typedef struct {
  guint exclusive_count;
  gboolean lock_all_unchecked;
  gboolean lock_on_use; /* in a lock_all epoch that locks each target when it is first used */
  Time lock_all_began;
  GPtrArray *locked_on_use;
} HeldLocks;

/* The lock on this rank's part, where its CPU grants it: locks/queue.c. */
typedef struct {
  int readers;
  gboolean writer;
  gboolean granting;
  GQueue waiting;
} LockQueue;

/* The words on which other ranks' NICs synchronise: control.c. */
typedef enum {
  WORD_LOCK,
  WORD_GLOBAL, /* the leader's sets lock_all against exclusive locks */
  WORD_ACCUMULATE,
  WORD_COUNT,
} ControlWord;

struct Window {
  Process *process;
  Endpoint *endpoint;
  const Settings *settings;
  struct Windows *all; /* of this rank */
  WindowId id;
  Comm *comm; /* private */
  KeptSchedule barrier;

  /* The predefined attributes point here. */
  void *base;
  MPI_Aint size;
  int unit, flavor, model;

  WindowHints hints;
  gboolean noncontiguous; /* alloc_shared_noncontig */
  char *name;
  Attributes attributes;
  Errhandler *errhandler;

  WindowMemory memory;
  Epoch epoch;
  Targets targets;
  IdMap origins; /* only those that have sent it messages: origin.c */
  FenceState fence;
  guint completes_awaited; /* by the exposure epoch */
  HeldLocks held;
  LockQueue lock_queue;
  guint64 words[WORD_COUNT];
  guint replies_leaving; /* those that the NIC has yet to read from the window */
  guint timers;
};

typedef struct {
  int flavor;
  void *base; /* of MPI_WIN_FLAVOR_CREATE */
  MPI_Aint size;
  int unit;
  const Info *info;
} WindowSpec;

/* These three are collective, and block. */
int window_create(Comm *parent, const WindowSpec *spec, Window **created);
void window_set_info(Window *window, const Info *info);
void window_free(Window *window); /* once epoch_admit_free has passed */

Info *window_get_info(const Window *window);
/* Takes over the string. */
void window_set_name(Window *window, char *name);

int window_attach(Window *window, void *base, gsize size);
int window_detach(Window *window, const void *base);
/* The window's memory, or its piece, at this address is the program's no more. Operations that
 * still come do no harm. */
void window_forsake(Process *process, WindowId id, const void *base);

typedef struct {
  void *base;
  MPI_Aint size;
  int unit;
} WindowPart;

/* What this rank can load and store of a rank's part; for MPI_PROC_NULL, the first of those that is
 * not empty. Unless the window is shared, that is its own part and nothing of the others. */
WindowPart window_shared_part(const Window *window, int rank);

/* ---- For the protocols ---- */

/* Blocks until the condition holds and the work that made it so is over. */
void window_wait(Window *window, Condition condition, gconstpointer data);
/* Starts a barrier of the window's ranks. */
Request *window_barrier(Window *window);
/* Waits for a collective, and releases it. */
void window_conclude(Request *collective);
/* Ends a handler or callback that charged work, which window_wait must not return before. */
void window_note_work(Window *window);

/* Conditions on a gboolean and on a guint. */
static inline gboolean
flag_is_set(gconstpointer flag)
{
  return *(const gboolean *) flag;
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

static inline RegionId
window_data_region(const Window *window)
{
  return window->id << 1;
}

static inline RegionId
window_control_region(const Window *window)
{
  return window->id << 1 | 1;
}

/* What a rank's part looks like from here. */
static inline const Region *
window_region(const Window *window, int rank)
{
  return transport_region(window->endpoint, window_world_rank(window, rank),
                          window_data_region(window));
}
