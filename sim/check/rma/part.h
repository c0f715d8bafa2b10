/* Windows as the checker sees them: every rank's part at once. */
#pragma once

#include "sim/check/order/byte_set.h"
#include "sim/check/state.h"

typedef struct CheckedWindow CheckedWindow;

/* What an epoch's operations come after, once their target lets them in: a fence, a post or a
 * lock's earlier holders. It may be known only after they are issued. */
typedef struct {
  int references;
  Clock *clock;
  GHashTable *no_put; /* by rank: where it promised MPI_MODE_NOPUT */
  const char *epoch;  /* static: "in a fence epoch" */
} Gate;

Gate *gate_new(const char *epoch);
Gate *gate_ref(Gate *gate);
void gate_unref(gpointer gate);
/* Notes a promise that no operation through the gate will update the rank's window. */
void gate_promise_no_put(Gate *gate, int rank, CallEvent call);

/* A rank's call, between two fences of a window. */
typedef struct {
  guint64 fences; /* that the rank had called; 0 if there was no such call */
  int rank;
  CallEvent call;
} FencedCall;

struct Part {
  CheckedWindow *window;
  int rank;
  guintptr base; /* invented where there is no memory; 0 in a dynamic window */
  gsize size;
  int unit;
  WindowHints hints;
  CallEvent created_at, detached_at;
  char *name;
  gboolean separate;
  Shadow *shadow;
  IdMap areas;          /* by address */
  GQueue written_areas; /* since its owner last synchronised */
  IntervalSet released; /* what its owner has freed, though it is still exposed */
  CallEvent updated_at; /* a store, get or receive that wrote one of those */

  /* Under the separate model. */
  guintptr anywhere;      /* an invented address that stands for all of it */
  Moment refreshed;       /* when the private copy last took the public one's updates */
  GPtrArray *unpublished; /* stores that the public copy has yet to take */

  IdMap batches;    /* by target: the operations that this rank has yet to complete */
  guint64 fences;   /* that its rank has called */
  Gate *fence_gate; /* of the latest */
  struct Dependency *fence_members; /* of the one under way */
  FencedCall reached;               /* the latest operation on it in a fence epoch */
  struct PscwState *pscw;
  struct LockState *locks;
  gpointer notices; /* of notifications.c; may be NULL */
  GDestroyNotify notices_free;
  struct BytePolls *byte_polls;
};

struct CheckedWindow {
  WindowId id;
  Group *group;
  int flavor;
  int created, freed;
  const Part *first; /* to be created */
  Shadow *shadow;    /* of a shared window; otherwise each rank has one for all its windows */
  gboolean restricts_locks; /* something has happened that a shared lock may offend against */
  IdMap open_fences;
  struct WindowLocks *locks;
  Part parts[];
};

Part *windows_find_part(Checker *checker, WindowId window, int rank);
Part *window_part(CheckedWindow *window, int rank);
int window_size(const CheckedWindow *window);

/* The part of the same window whose memory holds the address. */
const Part *part_holding(const Part *part, guintptr address);
/* In a dynamic window, where the attached piece that holds the address begins. */
guintptr part_piece_start(const Part *part, guintptr address);
/* "rank 1's window", with its name if it has one. */
char *part_describe(const Part *part);
