/* Building schedules, beyond what users' algorithms can do: out of other algorithms, with scattered
 * copies, and from GOAL files. */
#pragma once

#include "sim/nbc_schedules/schedule.h"

/* Starts a schedule by hand. Its peers are 0 to peers - 1, and mean what its executor makes of
 * them: on an intercommunicator, say, the local group and then the remote one. */
Sched *sched_new(int peers, gsize send_length, gsize recv_length);
/* Frees the builder. The first mistake that was made with it is an ERROR_FAILED. */
Schedule *sched_finish(Sched *sched, GError **error);

/* Whether two of the running builder's buffers overlap, as input and output may in place. */
gboolean sched_share_memory(Sched *sched, Buf one, Buf other);

/* Whether so many more steps are within the limit. If not, the schedule fails as ERROR_INPUT. */
gboolean sched_has_room(Sched *sched, gsize steps);

/* As sched_join_since, but `after` if no step was added. */
StepId sched_end_round(Sched *sched, StepId mark, StepId after);
/* Makes the newest step wait for all others from `mark` on, which saves a join. Returns it. */
StepId sched_close_round(Sched *sched, StepId mark);

/* Rank i of a phase is the peer table[i] or, without a table, first + i. Zeroed, it changes none.
 */
typedef struct {
  int first;
  const int *table;
  int replaced, replacement; /* one peer that stands in for another, if they differ */
} PeerMap;

/* A collective among some peers, on some buffers, as a part of a larger schedule. */
typedef struct {
  const CollAlgorithm *algorithm;
  const CollArgs *args; /* rank, size and root count within the phase */
  /* Stand for its SLOT_SEND and SLOT_RECV. In place, one is ignored, as in schedule_build. */
  Buf input, output;
  PeerMap peers;
} Phase;

/* All its steps wait for `after`. Returns a step that is done when they are. Phases may nest. */
StepId sched_phase(Sched *sched, const Phase *phase, StepId after);

/* Equal pieces that lie here and there in a buffer. One step copies them all, so that a schedule
 * need not grow with the number of blocks. */
typedef struct {
  gsize length; /* of each */
  gsize (*offset)(gconstpointer context, gsize index);
  gconstpointer context; /* copied */
  gsize context_size;
} Pieces;

/* Each copies as many pieces as the contiguous buffer holds. */
StepId sched_pack(Sched *sched, Buf scattered, Buf packed, const Pieces *pieces, StepId after);
StepId sched_unpack(Sched *sched, Buf packed, Buf scattered, const Pieces *pieces, StepId after);

/* ---- For GOAL ---- */

/* A STEP_SEND or STEP_RECV with no data (SLOT_NONE) and a tag of its own. */
StepId sched_tagged(Sched *sched, StepKind kind, gsize bytes, int peer, int tag);
StepId sched_compute_for(Sched *sched, Time duration, StepId after);
/* Which of the rank's CPUs and NICs does one of those steps. */
void sched_place(Sched *sched, StepId step, guint16 cpu, guint16 nic);
/* Any two steps, in either order: a cycle is a deadlock when the schedule runs. */
void sched_require(Sched *sched, StepId step, StepId required, gboolean only_started);
