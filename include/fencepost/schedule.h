/* Writing a collective algorithm for Fencepost. docs/writing-an-algorithm.md is the guide.
 *
 * An algorithm is a pure function that is called once for each rank and adds that rank's steps to a
 * schedule. It moves no data itself. A step starts when those that it waits for are done, and the
 * collective is complete when all are. Messages from one rank to another meet their receives in the
 * order in which both were added, whatever order they start in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  COLL_BARRIER,
  COLL_BCAST,
  COLL_GATHER,
  COLL_GATHERV,
  COLL_SCATTER,
  COLL_SCATTERV,
  COLL_ALLGATHER,
  COLL_ALLGATHERV,
  COLL_ALLTOALL,
  COLL_ALLTOALLV,
  COLL_ALLTOALLW,
  COLL_REDUCE,
  COLL_ALLREDUCE,
  COLL_REDUCE_SCATTER_BLOCK,
  COLL_REDUCE_SCATTER,
  COLL_SCAN,
  COLL_EXSCAN,
  COLL_NEIGHBOR_ALLGATHER,
  COLL_NEIGHBOR_ALLGATHERV,
  COLL_NEIGHBOR_ALLTOALL,
  COLL_NEIGHBOR_ALLTOALLV,
  COLL_NEIGHBOR_ALLTOALLW,
  COLL_COUNT,
} Collective;

/* ---- The call ---- */

#define TOPOLOGY_MAX_DIMENSIONS 8

/* Where the ranks of the communicator are. Hosts count from 0, in the order of their lowest rank.
 */
typedef struct {
  int hosts;
  int ranks_per_host; /* 0 if hosts differ in that */
  const int *host_of_rank;
  const int *index_on_host; /* by rank: how many lower ranks share its host */
  const int *ranks_by_host; /* host h has those from host_start[h] up to host_start[h + 1] */
  const int *host_start;
  bool hosts_in_rank_order;  /* each host has consecutive ranks */
  const int *leader_of_host; /* its lowest rank */
  const int *group_of_host;  /* its leaf switch or dragonfly group; NULL if there are none */

  /* Above 0 if the ranks fill a box of a torus, one to a host. Sides of 1 are left out. A position
   * counts through the box with the coordinate of sides[0] varying fastest. */
  int dimensions;
  int sides[TOPOLOGY_MAX_DIMENSIONS];
  const int *position_of_rank;
  const int *rank_at_position;

  int nics_per_host;
  const int *nic_of_rank; /* which of its host's NICs the rank uses, from 0 */

  bool switches_reduce; /* see sched_switch */
} CollTopology;

/* A negative rank stands for MPI_PROC_NULL. */
typedef struct {
  int source_count, destination_count;
  const int *sources, *destinations;
  bool cartesian; /* both lists are: down and up the first dimension, then the second... */
} Neighbors;

/* The coll.wave_* settings, in picoseconds: the times that a tree may be planned with. */
typedef struct {
  long long overhead;
  long long on_host, in_group, between_groups; /* latencies */
} WaveCosts;

/* The library's own: a user's algorithm has no need of them. */
typedef struct CollRules CollRules;
typedef struct CollPreset CollPreset;

/* One rank's view of a call. Data is packed: blocks lie end to end, in the order of the ranks or
 * neighbours, whatever datatypes and displacements the program gave. */
typedef struct {
  Collective collective;
  int rank, size;
  int root;      /* 0 where there is none */
  bool blocking; /* the call is MPI_Bcast, say, and not MPI_Ibcast or MPI_Bcast_init */

  /* One block: the whole vector of a bcast, reduce, allreduce or scan. In a v form it is the length
   * of the side that has one block: what the rank gives to a gatherv, or gets of a scatterv or
   * reduce_scatter. */
  size_t bytes;
  /* If not NULL, block i of that side is from offsets[i] up to offsets[i + 1]. */
  const size_t *send_offsets, *recv_offsets;
  size_t element; /* a reduction is cut only at multiples of this; 1 for other collectives */

  bool in_place;    /* see CollAlgorithm.works_in_place */
  bool commutative; /* if not, operands must be combined in the order of the ranks */
  bool predefined;  /* the op is one of MPI's own */
  bool exact;       /* any order of operands gives the same bits: a predefined op on integers */

  Neighbors neighbors;
  const CollTopology *topology;

  int radix;      /* coll.radix */
  int window;     /* coll.window */
  size_t segment; /* coll.segment; 0 leaves it to the algorithm */
  bool in_turn;   /* coll.fanout: a tree's rank serves one child at a time */
  WaveCosts wave;
  const CollRules *rules; /* coll.select, for the phases of a composite algorithm */
  const void *settings;   /* the library's own, for sched_parameter */
} CollArgs;

/* ---- Buffers ---- */

typedef enum {
  SLOT_NONE,
  SLOT_SEND, /* the input; read only */
  SLOT_RECV, /* the output; also the root's data in a bcast */
  SLOT_SCRATCH,
  SLOT_COUNT,
} Slot;

typedef struct {
  Slot slot;
  size_t offset, length; /* in bytes */
} Buf;

/* For a message that is only a signal. */
#define BUF_EMPTY ((Buf){SLOT_NONE, 0, 0})

/* All of the rank's input or output; empty where it has none. */
Buf sched_input(const CollArgs *args);
Buf sched_output(const CollArgs *args);

/* The block for, or from, a rank or neighbour; on a side that has one block, that one. */
Buf sched_input_block(const CollArgs *args, int index);
Buf sched_output_block(const CollArgs *args, int index);

/* Part `index` of `parts`, as equal as whole elements allow. Some may be empty. */
Buf sched_part(const CollArgs *args, Buf whole, int index, int parts);

static inline Buf
sched_slice(Buf whole, size_t offset, size_t length)
{
  return (Buf){whole.slot, whole.offset + offset, length};
}

/* Any integer as a rank: sched_wrap(args->rank - 1, args->size) is the one to the left. */
static inline int
sched_wrap(long long rank, int size)
{
  const int rest = (int) (rank % size);
  return rest < 0 ? rest + size : rest;
}

/* ---- Steps ---- */

typedef struct Sched Sched;

/* Steps count from 0, in the order in which they are added. */
typedef int StepId;
#define STEP_NONE (-1)

/* Fresh memory that lasts until the collective is complete. */
Buf sched_scratch(Sched *sched, size_t length);

/* Each adds a step that waits for `after`, which may be STEP_NONE. A send is done when its buffer
 * may be written again. A message and its receive must be equally long. */
StepId sched_send(Sched *sched, Buf data, int peer, StepId after);
StepId sched_recv(Sched *sched, Buf data, int peer, StepId after);
/* Costs nothing if the two are the same. */
StepId sched_copy(Sched *sched, Buf from, Buf to, StepId after);
/* result = left (op) right. The result may be either operand, or lie apart from both. */
StepId sched_reduce(Sched *sched, Buf left, Buf right, Buf result, StepId after);
StepId sched_compute(Sched *sched, double seconds, StepId after);

/* A send and a receive side by side. The step that it returns is done when both are. */
StepId sched_exchange(Sched *sched, Buf out, int to, Buf in, int from, StepId after);

/* Makes `step` wait for an earlier one as well. Returns `step`. */
StepId sched_also_after(Sched *sched, StepId step, StepId earlier);
/* A step that is done when both are. It costs nothing. */
StepId sched_join(Sched *sched, StepId one, StepId other);

/* The id that the next step will get, and a step that is done when all from that one on are:
 * STEP_NONE if there are none. */
StepId sched_mark(const Sched *sched);
StepId sched_join_since(Sched *sched, StepId mark);

/* ---- One-sided steps ---- */

/* Signals from one rank to another meet their waits in the order in which both were added. A signal
 * is done at once. The first that an algorithm sends to a peer says that this rank is ready, and
 * where its slots are. */
StepId sched_signal(Sched *sched, int peer, StepId after);
StepId sched_wait(Sched *sched, int peer, StepId after);

/* `remote` is in the peer's slots, as the peer would name it. The NICs move the data, and the peer
 * has no step for it. Each must come after the first sched_wait for that peer, and the peer must
 * hear of its end before it leaves.
 *
 * A get is done when the data is here. A put is done when `data` may be written again, and has
 * landed when a signal to the same peer that follows it has arrived. */
StepId sched_put(Sched *sched, Buf data, Buf remote, int peer, StepId after);
StepId sched_get(Sched *sched, Buf data, Buf remote, int peer, StepId after);
/* A put, and a signal right behind it. The step that it returns is done when both are. */
StepId sched_put_signal(Sched *sched, Buf data, Buf remote, int peer, StepId after);

/* ---- Reduction and multicast in switches ---- */

/* Every rank adds this step, and none ends it before all have begun it. The switches reduce what
 * the ranks give as `from`, and deliver that to each `to`. A rank may leave out one of the two, as
 * BUF_EMPTY: with one giver it is a multicast. With no data at any rank it is a barrier. The
 * algorithm must declare NEEDS_SWITCHES. */
StepId sched_switch(Sched *sched, Buf from, Buf to, StepId after);

/* ---- Other algorithms as phases ---- */

/* Some ranks of the call, in the order in which a phase counts them. */
typedef struct {
  int count;
  const int *ranks; /* NULL for 0 to count - 1 */
} RankSet;

RankSet sched_all_ranks(const CollArgs *args);
/* Those of this rank's host; the first is its leader. */
RankSet sched_host_ranks(const CollArgs *args);
RankSet sched_leader_ranks(const CollArgs *args);

typedef struct {
  Collective collective;
  const char *algorithm; /* ours, or one of a loaded file; NULL for "auto" */
  RankSet among;
  /* Their lengths give that of a block. They may overlap as in an in-place call. */
  Buf input, output;
  int root; /* a place in `among` */
} CollPhase;

/* Runs a collective among some ranks, with this call's op. Returns a step that is done when the
 * phase is. At a rank that is not among them it adds nothing, and returns `after`. */
StepId sched_run(Sched *sched, CollPhase phase, StepId after);

/* ---- Declaring an algorithm ---- */

/* `--set ALGORITHM.NAME=LIST` sweeps it. The default tells its type: "8" is an integer that is not
 * negative, "0.5" a real, "100ns" a time, "4KiB" bytes. `help` may be NULL. */
typedef struct {
  const char *name, *initial, *help;
} CollParameter;

#define COLL_MAX_PARAMETERS 8

/* The value of one that the running algorithm declares; a time in seconds. */
double sched_parameter(Sched *sched, const char *name);

typedef enum {
  NEEDS_COMMUTATIVE = 1 << 0,
  NEEDS_EXACT = 1 << 1, /* ranks combine in different orders, so rounding would differ */
  NEEDS_POWER_OF_TWO = 1 << 2,
  NEEDS_EVEN_SIZE = 1 << 3, /* or a single rank */
  NEEDS_TORUS = 1 << 4,
  NEEDS_ELEMENT_PER_RANK = 1 << 5,
  NEEDS_SWITCHES = 1 << 6, /* that reduce, and a predefined op */
} Needs;

typedef struct {
  const char *name;
  const char *collectives; /* those that it serves: "iallgather" or "iallgather,iallgatherv" */
  const char *summary;     /* may be NULL */
  void (*build)(Sched *sched, const CollArgs *args);

  unsigned needs; /* a union of Needs */
  /* May be NULL. Any other restriction: returns what the call lacks, as in "at least 4 ranks", or
   * NULL. It must say the same at every rank. */
  const char *(*lacks)(const CollArgs *args);

  /* The builder is right even if input and output are the same memory, as in an in-place reduce,
   * allreduce, scan or all-to-all. If it is not, such a call begins with a copy of its input. The
   * other collectives need no care. */
  bool works_in_place;

  const CollPreset *preset; /* NULL, except in the copies that `auto` runs */

  CollParameter parameters[COLL_MAX_PARAMETERS];
} CollAlgorithm;

/* A user's file defines this, ended by a row without a name. */
extern const CollAlgorithm fencepost_algorithms[];
