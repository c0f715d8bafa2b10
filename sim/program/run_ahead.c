#include "sim/program/run_ahead.h"

#include "sim/base/event_repeats.h"
#include "sim/program/loops.h"

/* So that Ctrl-C and spin.limit take effect soon. */
#define LONGEST_RUN (50 * TIME_US)

RunAhead run_ahead;

void
run_ahead_begin(Rank *rank, Time room)
{
  run_ahead = (RunAhead){.start = transport_now(rank->process->endpoint),
                         .room = CLAMP(room, 0, LONGEST_RUN),
                         .most_calls = loop_visits_to_spare(rank)};
}

Time
run_ahead_end(Rank *rank)
{
  if (run_ahead.room == 0)
    return 0;
  Endpoint *endpoint = rank->process->endpoint;
  const RunAhead ended = run_ahead;

  run_ahead.room = run_ahead.owed = 0;
  loop_add_calls(rank, ended.calls);
  machine_note_polls(endpoint, ended.polls);
  if (events_wanted(endpoint->events, EVENT_REPEATS)) {
    const Event last = {
        .rank = endpoint->rank, .start = ended.poll_before, .time = ended.last_poll};
    events_emit_repeats(endpoint->events,
                        (RepeatsEvent){last, ended.polls.tests + ended.polls.others, 0});
  }
  return ended.owed;
}
