/* The MPI call that a rank is in, and how its time is split among the causes of waiting. */
#pragma once

#include "sim/base/event_rma.h"
#include "sim/trace/profile/operations.h"

typedef struct {
  CallSite *site; /* of the latest call; NULL before the first */
  guint64 number; /* counts the rank's calls from 1 */
  gboolean is_open;
  Time began, left_before; /* when the call before it returned */
  Time ended;
  Time outside; /* the rank's time outside MPI, up to `began` */
  /* What a one-sided call is about. */
  WindowId window; /* 0 for any other */
  SyncKind sync;
  /* What held it up. */
  Delay lateness; /* the latest of the ranks that it needed */
  Delay lock;
  GArray *stalls;     /* of Stall; NULL until there is one */
  GArray *operations; /* the ids of those that it started or waited for */
} RankCall;

/* A packet of an operation lay waiting at a rank that was outside MPI. */
typedef struct {
  Delay delay;
  OpId op;
} Stall;

void rank_call_begin(RankCall *call, CallSite *site, Time now);
/* Its latest call has been made `count` more times, the last of which `ended` then. */
void rank_call_repeat(RankCall *call, guint64 count, Time ended);
void rank_call_clear(RankCall *call);

/* The rank's time outside MPI up to a moment. Before its last such stretch, up to where that began.
 */
Time rank_call_outside(const RankCall *call, Time moment);

void rank_call_note_lateness(RankCall *call, Delay lateness);
void rank_call_note_stall(RankCall *call, Stall stall);

/* Adds the call, which has ended, and its waiting to the profile. No moment counts twice: lateness
 * comes first, then packets that lay waiting, then a lock that was held. */
void rank_call_account(RankCall *call, int rank, const Operations *operations, Profile *profile);
