/* S segments take S + ceil(log2 p) - 1 rounds, the fewest that one send and one receive at a time
 * allow, for any p. */
#include "sim/nbc_schedules/patterns/circulant.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/line.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

#define DEFAULT_SEGMENT ((gsize) 128 * 1024) /* MPICH's */

/* By round of a phase, as circulant_receipts counts segments. */
typedef struct {
  int in[CIRCULANT_MAX_ROUNDS], out[CIRCULANT_MAX_ROUNDS];
} Turns;

/* Nothing is sent to the root: its segments never become due. */
static Turns
turns_of(const Circulant *graph, int own)
{
  Turns turns;
  for (int round = 0; round < graph->rounds; round++) {
    const int target = sched_wrap((gint64) own + graph->skip[round], graph->size);
    int receipts[CIRCULANT_MAX_ROUNDS];
    if (target > 0)
      circulant_receipts(graph, target, receipts);
    turns.out[round] = target > 0 ? receipts[round] : G_MININT / 2;
    turns.in[round] = G_MININT / 2;
  }
  if (own > 0)
    circulant_receipts(graph, own, turns.in);
  return turns;
}

static void
build(Sched *sched, const CollArgs *args)
{
  const gsize segment = segment_length(args, DEFAULT_SEGMENT);
  const gsize last_segment = (MAX(args->bytes, 1) - 1) / segment;
  if (args->size == 1 || !sched_has_room(sched, last_segment))
    return;
  const Line line = line_from(args, args->root);
  const Circulant graph = circulant_new(args->size);
  const Turns turns = turns_of(&graph, line.own);
  const Buf vector = sched_output(args);
  const int last = (int) last_segment;
  g_autofree StepId *received = g_new(StepId, last + 1);
  StepId sent = STEP_NONE, arrived = STEP_NONE;

  /* The first phase is entered late, so that the last one is whole. In that one, the last segment
   * stands for all that would follow it. */
  for (int time = 0; time < last + graph.rounds; time++) {
    const int round = sched_wrap(time - last, graph.rounds), skip = graph.skip[round];
    const int in = MIN(time - round + turns.in[round], last);
    const int out = MIN(time - round + turns.out[round], last);
    if (in >= 0)
      arrived = received[in] = sched_recv(sched, segment_at(vector, segment, (gsize) in),
                                          line_rank(&line, line.own - skip), arrived);
    if (out >= 0) {
      sent = sched_send(sched, segment_at(vector, segment, (gsize) out),
                        line_rank(&line, line.own + skip), sent);
      sched_also_after(sched, sent, line.own > 0 ? received[out] : STEP_NONE);
    }
  }
}

const CollAlgorithm bcast_circulant = {
    .name = "circulant",
    .collectives = "ibcast",
    .summary = "segments along a circulant graph, in the fewest rounds",
    .build = build,
};
