/* Adding steps. Every argument is checked, since the builder may be a user's. */
#include "sim/base/error.h"
#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/schedule_private.h"

#define MAX_STEPS (1U << 24)
#define MAX_SCRATCH ((gsize) 1 << 61)

/* The builder that finished last, whose arrays the next one uses. */
static Sched *spare;

Sched *
sched_new(int peers, gsize send_length, gsize recv_length)
{
  Sched *sched = spare != NULL ? g_steal_pointer(&spare) : g_new0(Sched, 1);

  sched->outermost = (Frame){.input = {SLOT_SEND, 0, send_length},
                             .output = {SLOT_RECV, 0, recv_length},
                             .size = peers,
                             .start = STEP_NONE,
                             .element = 1};
  sched->frame = &sched->outermost;
  sched->scratch_length = sched->steps.count = sched->edges.count = sched->shuffles.count = 0;
  sched->frames = 0;
  sched->has_tags = sched->has_streams = sched->operands_swap = FALSE;
  return sched;
}

Schedule *
sched_finish(Sched *sched, GError **error)
{
  Schedule *schedule = NULL;
  if (sched->mistake != NULL)
    g_propagate_error(error, g_steal_pointer(&sched->mistake));
  else
    schedule = schedule_from(sched);

  if (sched->handshakes.count + sched->meetings.count > 0) {
    id_map_clear(&sched->handshakes, NULL);
    id_map_clear(&sched->meetings, NULL);
  }
  for (guint i = 0; i < sched->shuffles.count; i++)
    g_free(sched->shuffles.items[i].context);
  if (spare == NULL && sched->steps.count <= LARGEST_KEPT) {
    spare = sched;
    return schedule;
  }
  g_free(sched->shuffles.items);
  g_free(sched->steps.items);
  g_free(sched->edges.items);
  g_free(sched);
  return schedule;
}

/* ---- Checks ---- */

gboolean
sched_fail(Sched *sched, const char *format, ...)
{
  if (sched->mistake != NULL)
    return FALSE;
  va_list arguments;
  va_start(arguments, format);
  sched->mistake = g_error_new_valist(FENCEPOST_ERROR, ERROR_FAILED, format, arguments);
  va_end(arguments);
  g_prefix_error(&sched->mistake, "step %u ", sched->steps.count);
  return FALSE;
}

gboolean
sched_has_room(Sched *sched, gsize steps)
{
  if (sched->mistake == NULL && steps > MAX_STEPS - sched->steps.count)
    error_input(&sched->mistake,
                "the schedule would pass the limit of %u steps; is coll.segment too small?",
                MAX_STEPS);
  return sched->mistake == NULL;
}

G_GNUC_NO_INLINE static gboolean
refuse_buf(Sched *sched, Buf buf, gsize room)
{
  if ((guint) buf.slot >= SLOT_COUNT)
    return sched_fail(sched, "names slot %d, and there is none such", (int) buf.slot);
  if (buf.offset > room || buf.length > room - buf.offset)
    return sched_fail(sched, "uses %zu bytes at offset %td of the %s, which has %zu bytes",
                      buf.length, (ptrdiff_t) buf.offset, slot_name(buf.slot), room);
  return sched_fail(sched, "writes to the input, which is read only");
}

static inline gboolean
resolve(Sched *sched, Buf *buf, gboolean written)
{
  Buf whole = BUF_EMPTY;

  if (buf->length == 0 && (guint) buf->slot < SLOT_COUNT) {
    *buf = BUF_EMPTY;
    return TRUE;
  }
  if (buf->slot == SLOT_SCRATCH)
    whole = (Buf){SLOT_SCRATCH, 0, sched->scratch_length};
  else if (buf->slot == SLOT_RECV)
    whole = sched->frame->output;
  else if (buf->slot == SLOT_SEND)
    whole = sched->frame->input;
  else
    return refuse_buf(sched, *buf, 0);
  if (G_UNLIKELY(buf->offset > whole.length || buf->length > whole.length - buf->offset ||
                 (written && buf->slot == SLOT_SEND)))
    return refuse_buf(sched, *buf, whole.length);
  *buf = sched_slice(whole, buf->offset, buf->length);
  return TRUE;
}

gboolean
sched_resolve(Sched *sched, Buf *buf, gboolean written)
{
  return resolve(sched, buf, written);
}

gboolean
sched_share_memory(Sched *sched, Buf one, Buf other)
{
  return sched_resolve(sched, &one, FALSE) && sched_resolve(sched, &other, FALSE) &&
         buf_overlap(one, other);
}

static inline gboolean
resolve_peer(Sched *sched, int *peer)
{
  for (const Frame *frame = sched->frame; frame != NULL; frame = frame->outer) {
    if (*peer < 0 || *peer >= frame->size)
      return sched_fail(sched, "has peer %d, but the ranks are 0 to %d", *peer, frame->size - 1);
    *peer = frame->peers.table != NULL ? frame->peers.table[*peer] : frame->peers.first + *peer;
    if (*peer == frame->peers.replaced)
      *peer = frame->peers.replacement;
  }
  return TRUE;
}

gboolean
sched_resolve_peer(Sched *sched, int *peer)
{
  return resolve_peer(sched, peer);
}

static inline gboolean
check_earlier(Sched *sched, StepId step)
{
  return (step >= STEP_NONE && step < sched_mark(sched)) ||
         sched_fail(sched, "waits for step %d, which has not been added", step);
}

static inline gboolean
check_same_length(Sched *sched, const char *verb, Buf one, Buf other)
{
  return one.length == other.length ||
         sched_fail(sched, "%s buffers of different lengths, %zu and %zu bytes", verb, one.length,
                    other.length);
}

static inline gboolean
check_same_or_apart(Sched *sched, Buf source, Buf target)
{
  return buf_equal(source, target) || !buf_overlap(source, target) ||
         sched_fail(sched, "writes to a buffer that partly overlaps one that it reads");
}

/* ---- Storing ---- */

static inline void
add_edge(Sched *sched, StepId step, StepId required, gboolean only_started)
{
  *GROW(sched->edges) = (Edge){required, (guint) step, only_started != FALSE};
  sched->steps.items[step].waits++;
  sched->steps.items[required].successors++;
}

void
sched_require(Sched *sched, StepId step, StepId required, gboolean only_started)
{
  if (sched->mistake == NULL)
    add_edge(sched, step, required, only_started);
}

G_ALWAYS_INLINE static inline StepId
add_step(Sched *sched, StoredStep step, StepId after)
{
  const StepId id = sched_mark(sched);
  if (!check_earlier(sched, after) ||
      (G_UNLIKELY(sched->mistake != NULL || id == MAX_STEPS) && !sched_has_room(sched, 1)))
    return STEP_NONE;

  /* Field by field: copying a whole struct that was only just written stalls the processor. */
  *GROW(sched->steps) = (StoredStep){.kind = step.kind,
                                     .length = step.length,
                                     .from = step.from,
                                     .right = step.right,
                                     .to = step.to};
  if (after == STEP_NONE)
    after = sched->frame->start;
  if (after != STEP_NONE)
    add_edge(sched, id, after, FALSE);
  return id;
}

StepId
sched_add(Sched *sched, StoredStep step, StepId after)
{
  return add_step(sched, step, after);
}

static StepId
add_join(Sched *sched, StepId after)
{
  return add_step(sched, (StoredStep){.kind = STEP_JOIN}, after);
}

/* ---- Messages ---- */

static inline StepId
add_message(Sched *sched, StepKind kind, Buf data, int peer, StepId after)
{
  if (!resolve(sched, &data, kind == STEP_RECV) || !resolve_peer(sched, &peer))
    return STEP_NONE;
  const StepId id = add_step(
      sched, (StoredStep){.kind = kind, .length = data.length, .from = place_of(data)}, after);

  if (id != STEP_NONE)
    sched->steps.items[id].peer = peer;
  return id;
}

StepId
sched_send(Sched *sched, Buf data, int peer, StepId after)
{
  return add_message(sched, STEP_SEND, data, peer, after);
}

StepId
sched_recv(Sched *sched, Buf data, int peer, StepId after)
{
  return add_message(sched, STEP_RECV, data, peer, after);
}

StepId
sched_exchange(Sched *sched, Buf out, int to, Buf in, int from, StepId after)
{
  const StepId received = sched_recv(sched, in, from, after);
  return sched_join(sched, received, sched_send(sched, out, to, after));
}

StepId
sched_tagged(Sched *sched, StepKind kind, gsize bytes, int peer, int tag)
{
  if (!(kind == STEP_RECV && peer == STEP_ANY) && !resolve_peer(sched, &peer))
    return STEP_NONE;
  sched->has_tags = TRUE;
  return add_step(sched, (StoredStep){.kind = kind, .length = bytes, .peer = peer, .tag = tag},
                  STEP_NONE);
}

void
sched_place(Sched *sched, StepId step, guint16 cpu, guint16 nic)
{
  sched->steps.items[step].cpu = cpu;
  sched->steps.items[step].nic = nic;
  sched->has_streams = TRUE;
}

/* ---- Local work ---- */

Buf
sched_scratch(Sched *sched, size_t length)
{
  const gsize offset = sched_next_scratch(sched);
  if (length > MAX_SCRATCH - offset)
    sched_fail(sched, "follows a request for %zu bytes of scratch space", length);
  else if (length > 0)
    sched->scratch_length = offset + length;
  return (Buf){SLOT_SCRATCH, offset, length};
}

static StepId
add_copy(Sched *sched, Buf from, Buf to, gsize length, guint32 shuffle, StepId after)
{
  const StoredStep step = {.kind = STEP_COPY,
                           .length = length,
                           .from = place_of(from),
                           .shuffle = shuffle,
                           .to = place_of(to)};
  return add_step(sched, step, after);
}

StepId
sched_copy(Sched *sched, Buf from, Buf to, StepId after)
{
  if (!check_same_length(sched, "copies between", from, to) ||
      !sched_resolve(sched, &from, FALSE) || !sched_resolve(sched, &to, TRUE) ||
      !check_same_or_apart(sched, from, to))
    return STEP_NONE;
  return buf_equal(from, to) ? add_join(sched, after)
                             : add_copy(sched, from, to, to.length, 0, after);
}

static StepId
add_shuffle(Sched *sched, Buf from, Buf to, const Pieces *pieces, gboolean packs, StepId after)
{
  if (from.length == 0 || to.length == 0)
    return add_join(sched, after);
  if (!sched_resolve(sched, &from, FALSE) || !sched_resolve(sched, &to, TRUE))
    return STEP_NONE;
  *GROW(sched->shuffles) =
      (Shuffle){packs, packs ? from.length : to.length, pieces->length, pieces->offset,
                g_memdup2(pieces->context, pieces->context_size)};
  return add_copy(sched, from, to, packs ? to.length : from.length, sched->shuffles.count, after);
}

StepId
sched_pack(Sched *sched, Buf scattered, Buf packed, const Pieces *pieces, StepId after)
{
  return add_shuffle(sched, scattered, packed, pieces, TRUE, after);
}

StepId
sched_unpack(Sched *sched, Buf packed, Buf scattered, const Pieces *pieces, StepId after)
{
  return add_shuffle(sched, packed, scattered, pieces, FALSE, after);
}

StepId
sched_reduce(Sched *sched, Buf left, Buf right, Buf result, StepId after)
{
  if (!check_same_length(sched, "reduces", left, right) ||
      !check_same_length(sched, "reduces", left, result) || !resolve(sched, &left, FALSE) ||
      !resolve(sched, &right, FALSE) || !resolve(sched, &result, TRUE) ||
      !check_same_or_apart(sched, left, result) || !check_same_or_apart(sched, right, result))
    return STEP_NONE;
  if (result.length == 0)
    return add_join(sched, after);
  if (result.length % sched->frame->element != 0)
    sched_fail(sched, "reduces %zu bytes, which is no whole number of %zu-byte elements",
               result.length, sched->frame->element);

  /* Ranks that differ only in the order of the operands can then share their steps. */
  const gboolean swaps = sched->operands_swap && place_of(left) < place_of(right);
  const StoredStep step = {.kind = STEP_REDUCE,
                           .length = result.length,
                           .from = place_of(swaps ? right : left),
                           .right = place_of(swaps ? left : right),
                           .to = place_of(result)};
  return add_step(sched, step, after);
}

StepId
sched_compute_for(Sched *sched, Time duration, StepId after)
{
  return add_step(sched, (StoredStep){.kind = STEP_COMPUTE, .length = duration}, after);
}

StepId
sched_compute(Sched *sched, double seconds, StepId after)
{
  if (seconds >= 0 && seconds <= time_to_seconds(TIME_LIMIT))
    return sched_compute_for(sched, time_from_seconds(seconds), after);
  sched_fail(sched, "computes for %g seconds", seconds);
  return STEP_NONE;
}

/* ---- Dependencies ---- */

StepId
sched_mark(const Sched *sched)
{
  return (StepId) sched->steps.count;
}

StepId
sched_also_after(Sched *sched, StepId step, StepId earlier)
{
  if (step < 0 || step >= sched_mark(sched) || earlier < STEP_NONE || earlier >= step)
    sched_fail(sched,
               "follows a sched_also_after(%d, %d), which needs two steps that have been added, "
               "the later one first",
               step, earlier);
  else if (earlier != STEP_NONE)
    sched_require(sched, step, earlier, FALSE);
  return step;
}

StepId
sched_join(Sched *sched, StepId one, StepId other)
{
  if (!check_earlier(sched, one) || !check_earlier(sched, other))
    return STEP_NONE;
  if (one == STEP_NONE || other == STEP_NONE || one == other)
    return MAX(one, other);
  return sched_also_after(sched, add_join(sched, one), other);
}

/* Waiting for the steps that have no successor is waiting for all. */
static gboolean
is_loose_end(const Sched *sched, StepId step)
{
  return sched->steps.items[step].successors == 0;
}

StepId
sched_close_round(Sched *sched, StepId mark)
{
  const StepId newest = sched_mark(sched) - 1;
  for (StepId step = mark; step < newest; step++)
    if (is_loose_end(sched, step))
      sched_require(sched, newest, step, FALSE);
  return newest;
}

StepId
sched_join_since(Sched *sched, StepId mark)
{
  const StepId newest = sched_mark(sched) - 1;
  if (mark < 0 || mark > newest + 1)
    sched_fail(sched, "joins the steps since %d, which is no mark", mark);
  if (mark > newest || sched->mistake != NULL)
    return STEP_NONE;

  for (StepId step = mark; step < newest; step++)
    if (is_loose_end(sched, step)) {
      add_join(sched, step);
      return sched_close_round(sched, step);
    }
  return newest;
}

StepId
sched_end_round(Sched *sched, StepId mark, StepId after)
{
  return mark == sched_mark(sched) ? after : sched_join_since(sched, mark);
}
