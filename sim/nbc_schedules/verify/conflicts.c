/* Steps wait only for earlier ones, so taking them in order meets every conflict as a step that
 * does not wait for the last writer of its bytes, or for their readers since. */
#include "sim/base/error.h"
#include "sim/nbc_schedules/analysis/describe.h"
#include "sim/nbc_schedules/verify/bits.h"
#include "sim/nbc_schedules/verify/proofs.h"
#include "sim/nbc_schedules/verify/span_map.h"

/* The table of ancestors is quadratic: 512 MiB for so many. */
#define MAX_STEPS 65536

/* Lists count these from 1, and share their tails when a run is cut. */
typedef struct {
  StepId step;
  int next;
} Reader;

typedef struct {
  const ScheduleSet *set;
  StepRef current;
  BitSets *ancestors; /* a step is one of its own */
  SpanMap *memory;
  GArray *readers;
  GError **error;
} Search;

static gboolean
check_ordered(const Search *search, StepId earlier, Slot slot, const Span *span)
{
  if (earlier == STEP_NONE ||
      bit_sets_has(search->ancestors, (gsize) search->current.id, (gsize) earlier))
    return TRUE;
  const int rank = search->current.rank;
  g_autofree char *other = describe_step(search->set, (StepRef){rank, earlier});
  g_autofree char *bytes =
      describe_buf(search->set, rank, (Buf){slot, span->start, span->end - span->start});
  return fail_at_step(search->set, search->current, search->error,
                      "conflicts with %s on %s, and does not wait for it", other, bytes);
}

static gboolean
note_read(Search *search, Buf buf)
{
  guint count;
  Span *spans = span_map_carve(search->memory, buf, &count);
  for (Span *span = spans; span < spans + count; span++) {
    if (!check_ordered(search, span->writer, buf.slot, span))
      return FALSE;
    g_array_append_vals(search->readers, &(Reader){search->current.id, span->readers}, 1);
    span->readers = (int) search->readers->len;
  }
  return TRUE;
}

static gboolean
note_write(Search *search, Buf buf)
{
  guint count;
  Span *spans = span_map_carve(search->memory, buf, &count);
  for (Span *span = spans; span < spans + count; span++) {
    if (!check_ordered(search, span->writer, buf.slot, span))
      return FALSE;
    while (span->readers > 0) {
      const Reader reader = g_array_index(search->readers, Reader, span->readers - 1);
      if (!check_ordered(search, reader.step, buf.slot, span))
        return FALSE;
      span->readers = reader.next;
    }
    span->writer = search->current.id;
  }
  return TRUE;
}

static gboolean
note_step(Search *search)
{
  const Step step = schedule_set_step(search->set, search->current);
  if (!note_read(search, step.right))
    return FALSE;
  for (gsize piece = 0; piece < step_piece_count(&step); piece++) {
    Buf from, to;
    step_piece(&step, piece, &from, &to);
    if (!note_read(search, from) || !note_write(search, to))
      return FALSE;
  }
  return TRUE;
}

gboolean
prove_no_conflicts(const ScheduleSet *set, int rank, GError **error)
{
  const Schedule *schedule = set->schedules[rank];
  const int steps = schedule_step_count(schedule);
  if (steps > MAX_STEPS)
    return error_input(error, "%s gives rank %d %d steps, and at most %d can be verified",
                       set->algorithm->name, rank, steps, MAX_STEPS);

  g_auto(BitSets) ancestors = bit_sets_new((gsize) steps, (gsize) steps);
  g_autoptr(GArray) readers = g_array_new(FALSE, FALSE, sizeof(Reader));
  g_auto(SpanMap) memory = {0};
  span_map_init(&memory, schedule);

  for (StepId id = 0; id < steps; id++) {
    bit_sets_add(&ancestors, (gsize) id, (gsize) id);
    if (!note_step(&(Search){set, {rank, id}, &ancestors, &memory, readers, error}))
      return FALSE;
    int count;
    const Successor *successors = schedule_successors(schedule, id, &count);
    for (int i = 0; i < count; i++)
      bit_sets_merge(&ancestors, successors[i].step, (gsize) id);
  }
  return TRUE;
}
