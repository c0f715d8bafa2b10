/* For whoever can see a rank's own code, and so can tell when it goes round a loop in vain.
 *
 * A loop *repeats* if the rank's variables come round unchanged. It is *idle* if moreover it is
 * known to do nothing but poll, so that its turns stay alike for as long as the machine's version
 * does. */
#pragma once

#include "sim/hosts/machine.h"

/* A rank has begun to send, write or synchronise, so no loop is known to repeat any longer. */
void machine_note_change(Machine *machine);
guint64 machine_changes(const Machine *machine);
/* Raise this at each store that a loop could load, or that must not be skipped. */
guint64 *machine_store_count(Machine *machine);
/* Rises with each change, store, packet and reading of a clock. Never 0. */
guint64 machine_version(const Machine *machine);

/* All polls and packets of a loop that repeats count towards spin.limit. */
void machine_set_repeating(Endpoint *endpoint, gboolean repeats);
/* A poll that is a load of window memory by the rank's own code. It takes no time. */
void machine_note_load(Endpoint *endpoint, Site site);

typedef struct {
  Time period;
  guint64 polls;
} LoopTurn;

/* Outside any call, in a loop that is idle in this version. Lets pass as many whole turns as end
 * before anything else is due, and returns whether there were any. If nothing ever is, the machine
 * is stuck. */
gboolean machine_skip_turns(Endpoint *endpoint, LoopTurn turn);

/* Outside any call. Two equal values mean that no handler has run at the rank in between, nor is
 * ready to. 0 if one is, or if every call must be made in full. */
guint64 machine_stillness(Endpoint *endpoint);
/* While it is not 0, how long it is sure to last. Unless `may_pass_others`, that is only until
 * anything else is due. */
Time machine_still_for(Endpoint *endpoint, gboolean may_pass_others);
/* What a call takes that polls and finds nothing. */
Time machine_poll_time(Endpoint *endpoint);

typedef struct {
  guint tests; /* of something that is pending */
  guint others, clocks;
} PollCounts;

/* Of polls that did not go through the transport. Their time is for the caller to let pass. */
void machine_note_polls(Endpoint *endpoint, PollCounts polls);

typedef enum {
  VERDICT_CERTAIN,
  VERDICT_BY_LIMIT,    /* spin.limit */
  VERDICT_BY_PATIENCE, /* and spin.patience, as some rank reads the clock */
} SpinVerdict;

/* After MACHINE_STUCK. */
SpinVerdict machine_spin_verdict(const Machine *machine);
/* Whether the rank goes round a loop that repeats, though it may be blocked within one turn. */
gboolean machine_is_repeating(const Machine *machine, int rank);
