/* What the event stream says of messages and collectives. */
#pragma once

#include "sim/base/finding.h"

/* One MPI operation of one rank: a send, a put, a fence. Unique in a run; 0 is none. */
typedef guint64 OpId;

/* Defined in sim/runtime. An observer that keeps one takes a reference. */
typedef struct Comm Comm;
typedef struct Datatype Datatype;
typedef struct Group Group;
typedef struct Op Op;

/* Memory as an MPI call describes it. */
typedef struct {
  void *address;
  gint64 count;
  Datatype *type;
} TypedBuffer;

typedef struct {
  Comm *comm;
  int peer; /* in the communicator, as the program gave it; may be MPI_ANY_SOURCE */
  int tag;
  TypedBuffer buffer;
  gboolean synchronous;
  gboolean blocking;
  gboolean buffered; /* a send that is complete once it is copied, in any library */
  /* One partition of a partitioned operation. Each send is matched once. The two sides may be cut
   * differently, so a receive has any number of matches. */
  gboolean partition;
} MessageEvent;

typedef struct {
  TypedBuffer buffer;
  gboolean reads_file;
  gboolean blocking;
} FileEvent;

/* Something that the program must free: the object of a handle, or memory of MPI_Alloc_mem. Of the
 * requests, only the persistent ones count. */
typedef struct {
  gconstpointer handle; /* or the memory */
  const char *call;     /* static: the one that makes it; NULL when it is freed */
  Site site;
  gsize size; /* of memory, else 0 */
} HandleEvent;

typedef struct {
  int sender;
  OpId send_op;
  gboolean is_probe;
} MatchEvent;

typedef struct {
  const char *call; /* static */
  Site site;
  TypedBuffer buffer;
  gboolean writes;
} TouchEvent;

/* A rank's part of a shared window, whose memory another rank frees. */
typedef struct {
  const char *call; /* static */
  Site site;
  guintptr start;
  gsize size;
} ReleaseEvent;

/* One side of a collective: a block per peer, or one block. */
typedef struct {
  const TypedBuffer *blocks;
  int count;         /* 0 where this side means nothing at this rank */
  gboolean per_peer; /* block i is for, or from, peer or neighbour i; else blocks[0] is for all */
  gint64 repeat;     /* if not per_peer: the memory is this many such blocks, end to end */
} CollectiveSide;

/* Also for making and freeing communicators and windows, which take part in the same order. */
typedef struct {
  Comm *comm;
  const char *name; /* static and blocking: "MPI_Bcast" for MPI_Ibcast too */
  gboolean blocking;
  gboolean has_root;
  int root;
  Op *op; /* or NULL */
  gboolean in_place;
  CollectiveSide send, receive; /* in place, `send` describes the part of the result that is read */
  const TypedBuffer *arrays;    /* the arrays of counts, displacements and types */
  int array_count;
} CollectiveEvent;

static inline gboolean
collective_is_neighbourhood(const CollectiveEvent *call)
{
  return g_str_has_prefix(call->name, "MPI_Neighbor") && !g_str_has_suffix(call->name, "_init");
}

typedef struct {
  const char *collective; /* static: "iallreduce" */
  const char *algorithm;  /* lasts for the run */
} ScheduleEvent;

typedef struct {
  const char *kind; /* static: "send", "recv", "copy", "reduce", "compute", "put"... */
  int index;
  int peer; /* or -1 */
  guint64 bytes;
} StepEvent;

/* Of one with a peer: whether it goes there, and does not come from there. */
static inline gboolean
step_event_sends(const StepEvent *step)
{
  return g_str_equal(step->kind, "send") || g_str_equal(step->kind, "put") ||
         g_str_equal(step->kind, "signal");
}
