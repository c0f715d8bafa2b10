/* One rank's view of a communicator. Nothing here sends a message: that is sim/comm_setup. */
#pragma once

#include "sim/runtime/errhandler.h"
#include "sim/runtime/group.h"
#include "sim/runtime/info.h"
#include "sim/runtime/topology.h"

#include <mpi.h>

/* The same on all members, both sides of an intercommunicator too, and never used again. */
typedef guint64 CommId;

/* Of a communicator whose members have not yet agreed on one. */
#define COMM_ID_PENDING 0

struct Comm {
  Process *process;
  CommId id;
  int references;
  int rank, size;     /* in the local group */
  guint32 sequence;   /* collectives started so far */
  Group *group;       /* the local one */
  Group *peers;       /* whom a rank argument names: the remote group, or else `group` itself */
  Comm *local;        /* of an intercommunicator, the intracommunicator of `group`; else NULL */
  Topology *topology; /* or NULL */
  gpointer collective_cache; /* of sim/nbc_schedules */
  GDestroyNotify collective_cache_free;
  /* What the program hangs on it; all start zeroed. */
  MPI_Comm handle; /* it stays after MPI_Comm_free */
  char *name;
  Info *info;
  Attributes attributes;
  Errhandler *errhandler;
};

/* Made on first use. The process keeps the reference. */
Comm *comm_world(Process *process);
Comm *comm_self(Process *process);

/* An id that no other call returns, on any rank. One member takes it and tells the others. */
CommId comm_new_id(Process *process);
/* The next of a series of ids that is the same on all ranks, so it needs no message. For built-in
 * scenarios, whose ranks all make the same communicators in the same order. */
CommId comm_agreed_id(Process *process);
/* For traffic among some members of `parent` who share no communicator yet: a hash of its id and of
 * what they do share. It differs from every id of the two kinds above. */
CommId comm_scratch_id(const Comm *parent, guint64 shared);

/* The process is in `group`. Each takes its own references to the groups. */
Comm *comm_new(Process *process, CommId id, Group *group);
Comm *comm_new_inter(Process *process, CommId id, Group *group, Group *remote);
/* The same groups and topology under another id, and nothing else: a window's private duplicate. */
Comm *comm_new_like(const Comm *model, CommId id);
/* All the world as a grid, with a comm_agreed_id. The sides multiply to the world's size. */
Comm *comm_new_world_grid(Process *process, int dimensions, const int *sides, const int *periodic);
/* Replaces COMM_ID_PENDING. */
void comm_assign_id(Comm *comm, CommId id);

/* An operation under way holds a reference, since the program may free its handle. */
Comm *comm_ref(Comm *comm);
void comm_unref(Comm *comm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comm, comm_unref)

/* Empty if it has none. */
const char *comm_name(const Comm *comm);
/* For messages: its name, or "an unnamed communicator". */
const char *comm_label(const Comm *comm);

static inline gboolean
comm_is_inter(const Comm *comm)
{
  return comm->local != NULL;
}

/* Of an intercommunicator: true on one side and false on the other, to break a tie. */
static inline gboolean
comm_is_low_side(const Comm *comm)
{
  return group_world_rank(comm->group, 0) < group_world_rank(comm->peers, 0);
}

static inline int
comm_peer_count(const Comm *comm)
{
  return comm_is_inter(comm) ? group_size(comm->peers) : comm->size;
}

static inline int
comm_peer_world_rank(const Comm *comm, int peer)
{
  return group_world_rank(comm->peers, peer);
}

/* The contexts of envelopes: each id has two. */
static inline guint64
comm_id_context(CommId id)
{
  return id << 1;
}

static inline guint64
comm_p2p_context(const Comm *comm)
{
  return comm_id_context(comm->id);
}

static inline guint64
comm_collective_context(const Comm *comm)
{
  return comm_id_context(comm->id) + 1;
}

/* Numbers a collective that starts now. All members get the same number for it. */
static inline guint32
comm_next_sequence(Comm *comm)
{
  return comm->sequence++;
}
