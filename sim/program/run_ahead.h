/* The running rank's polls while nothing can reach it. They let no other rank run: their time is
 * owed, and passes when the rank next pauses. */
#pragma once

#include "sim/hosts/spin_loops.h"
#include "sim/program/rank.h"

/* Open, because a poll must cost only a few instructions. */
typedef struct {
  Time start, owed;
  Time room; /* from the start, in which nothing can reach the rank; 0 if it is not ahead */
  guint calls, most_calls; /* that may pass before its loop is due to be looked at */
  PollCounts polls;
  Time last_poll, poll_before; /* when those calls ended */
} RunAhead;

extern RunAhead run_ahead;

/* Just after a pause. */
void run_ahead_begin(Rank *rank, Time room);
/* At each pause. Returns the time that is owed. */
Time run_ahead_end(Rank *rank);

/* The poll whose time has just been added ends after that work. */
static inline void
run_ahead_note_poll(Time work, gboolean is_pending)
{
  ++*(is_pending ? &run_ahead.polls.tests : &run_ahead.polls.others);
  run_ahead.poll_before = run_ahead.last_poll;
  run_ahead.last_poll = run_ahead.start + run_ahead.owed + work;
}

/* Whether so much more time fits, after the work that is not charged yet. If so, it is owed. */
static inline gboolean
run_ahead_extend(Time work, Time duration)
{
  if (run_ahead.owed + work + duration >= run_ahead.room)
    return FALSE;
  run_ahead.owed += duration;
  return TRUE;
}
