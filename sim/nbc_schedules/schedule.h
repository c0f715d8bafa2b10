/* One rank's finished schedule, as the executor, the verifier and the exporters read it. */
#pragma once

#include "fencepost/schedule.h"
#include "sim/base/units.h"

typedef struct Schedule Schedule;

typedef enum {
  STEP_SEND,
  STEP_RECV,
  STEP_COPY,
  STEP_REDUCE,
  STEP_COMPUTE,
  STEP_JOIN, /* only passes on its dependencies: no cost and no event */
  STEP_PUT,
  STEP_GET,
  STEP_SIGNAL,
  STEP_WAIT,
  STEP_SWITCH,
  STEP_KIND_COUNT,
} StepKind;

/* The source or tag of a receive from a GOAL file that takes any. */
#define STEP_ANY (-1)

/* Spares a collective that is repeated, with the same arguments but for the addresses, the building
 * of its schedule. It starts zeroed, and its owner frees the schedule. */
typedef struct {
  Schedule *schedule;
  const char *algorithm;
} KeptSchedule;

/* How a copy finds the pieces on its scattered side. */
typedef struct Shuffle Shuffle;

/* A send reads `from` and a receive writes `to`. A copy does both, and a reduction sets `to` to
 * `from` (op) `right`, where `to` may be either of them. Unused buffers are BUF_EMPTY.
 *
 * A put reads `from` and a get writes `to`; their tag is the id of the wait that tells where the
 * peer's slots are. A switch step's peer is the next member, in a circle, and its tag names it at
 * all members. */
typedef struct {
  StepKind kind;
  Buf from, right, to;
  gsize bytes; /* sent, received, copied or reduced */
  int peer;
  int tag; /* how many sends to, or receives from, this peer were added before; or GOAL's tag */
  Time duration;          /* STEP_COMPUTE */
  const Shuffle *shuffle; /* STEP_COPY; NULL if both sides are contiguous */
  Buf remote;             /* of a put or get, as its builder named it; see peer_slots_locate */
} Step;

/* What a signal tells: where the slots of the builder that added it begin, in the schedule's own.
 */
typedef struct {
  Buf starts[SLOT_COUNT];
} PeerSlots;

static inline Buf
peer_slots_locate(const PeerSlots *slots, Buf remote)
{
  return sched_slice(slots->starts[remote.slot], remote.offset, remote.length);
}

/* `step` waits for the one whose list this is in: for its end or, in GOAL, only for its start. */
typedef struct {
  guint step : 31;
  guint on_start : 1;
  guint32 counter; /* for the executor; 0 if `step` waits for no other */
} Successor;

/* Builds what a rank does in a call. In place there is no SLOT_SEND, except at the root of a
 * scatter, which has no SLOT_RECV. A builder's mistake is an ERROR_FAILED that names the algorithm,
 * rank and step. Restrictions are not checked. The topology must outlast the schedule. */
Schedule *schedule_build(const CollAlgorithm *algorithm, const CollArgs *args, GError **error);
/* For one more holder, who frees it too. */
Schedule *schedule_share(Schedule *schedule);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

int schedule_step_count(const Schedule *schedule);
Step schedule_step(const Schedule *schedule, StepId id);
PeerSlots schedule_signalled_slots(const Schedule *schedule, StepId signal);
/* In how many lists of successors it is. Steps that are ready together should start in id order. */
int schedule_wait_count(const Schedule *schedule, StepId id);
/* In the order of their ids. */
const Successor *schedule_successors(const Schedule *schedule, StepId id, int *count);

/* The bytes that the executor must provide for a slot. */
gsize schedule_slot_length(const Schedule *schedule, Slot slot);
/* The memory that the schedule itself takes, beyond what it shares with one built before. */
gsize schedule_footprint(const Schedule *schedule);

/* "send", "recv", "copy", "reduce", "compute", "join", "put", "get", "signal", "wait", "switch" */
const char *step_kind_name(StepKind kind);

/* Carries out a STEP_COPY, given the addresses of its `from` and `to`. */
void step_copy(const Step *step, const guint8 *from, guint8 *to);

/* A copy as contiguous pieces: one, unless it has a shuffle. */
gsize step_piece_count(const Step *step);
void step_piece(const Step *step, gsize index, Buf *from, Buf *to);
