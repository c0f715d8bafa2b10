#include "sim/nbc_schedules/patterns/relay.h"

StepId
relay_to_unpaired(Sched *sched, const Line *line, int run, Buf message, Buf landing, StepId after)
{
  const int paired = run_length(line, (line->own ^ run) & -run, run);

  /* Before each step, the first `paired` of every 2 * half members have the message. */
  for (int half = run / 2; half > 0 && paired > 0 && !(line->own & run); half /= 2) {
    const int place = line->own % (2 * half), peer = line_rank(line, line->own ^ half);
    if (place % half >= paired || place % half + half < paired)
      continue;
    after = place < half ? sched_send(sched, message, peer, after)
                         : sched_recv(sched, landing, peer, after);
  }
  return after;
}
