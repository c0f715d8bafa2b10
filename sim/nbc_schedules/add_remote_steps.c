/* Adding the steps that NICs and switches carry out, with no matching receive. */
#include "sim/nbc_schedules/meetings.h"
#include "sim/nbc_schedules/schedule_private.h"

/* ---- One-sided ---- */

static gint64
handshake_key(const Sched *sched, int peer)
{
  return (gint64) sched->frame->serial << 32 | peer;
}

StepId
sched_signal(Sched *sched, int peer, StepId after)
{
  const Frame *frame = sched->frame;

  if (!sched_resolve_peer(sched, &peer))
    return STEP_NONE;
  const StoredStep step = {.kind = STEP_SIGNAL,
                           .length = frame->scratch_start,
                           .from = place_of(frame->input),
                           .peer = peer,
                           .to = place_of(frame->output)};
  return sched_add(sched, step, after);
}

StepId
sched_wait(Sched *sched, int peer, StepId after)
{
  if (!sched_resolve_peer(sched, &peer))
    return STEP_NONE;
  const StepId wait = sched_add(sched, (StoredStep){.kind = STEP_WAIT, .peer = peer}, after);
  const gint64 key = handshake_key(sched, peer);

  if (wait != STEP_NONE && id_map_find(&sched->handshakes, key) == NULL)
    id_map_set(&sched->handshakes, key, GINT_TO_POINTER(wait + 1));
  return wait;
}

/* Only the peer knows how long its slots are. */
static gboolean
check_remote(Sched *sched, StepKind kind, Buf data, Buf remote)
{
  if (data.length != remote.length)
    return sched_fail(sched, "%ss between buffers of different lengths, %zu and %zu bytes",
                      step_kind_name(kind), data.length, remote.length);
  if (remote.length == 0)
    return TRUE;
  if (remote.slot == SLOT_NONE || (guint) remote.slot >= SLOT_COUNT ||
      remote.offset > G_MAXSIZE >> (PLACE_OFFSET_SHIFT + 1) ||
      (remote.slot == SLOT_SCRATCH && remote.offset < sched->frame->scratch_start))
    return sched_fail(sched, "names memory that is in none of its peer's slots");
  return kind == STEP_GET || remote.slot != SLOT_SEND ||
         sched_fail(sched, "writes to its peer's input, which is read only");
}

static StepId
add_access(Sched *sched, StepKind kind, Buf data, Buf remote, int peer, StepId after)
{
  const int named = peer;

  if (!check_remote(sched, kind, data, remote) || !sched_resolve(sched, &data, kind == STEP_GET) ||
      !sched_resolve_peer(sched, &peer))
    return STEP_NONE;
  const StepId handshake =
      GPOINTER_TO_INT(id_map_find(&sched->handshakes, handshake_key(sched, peer))) - 1;
  if (named == sched->frame->phase->args->rank)
    sched_fail(sched, "is a %s whose peer is its own rank; use sched_copy", step_kind_name(kind));
  if (handshake == STEP_NONE)
    sched_fail(sched,
               "(%s) may reach rank %d before it is ready: no sched_wait for that rank comes first",
               step_kind_name(kind), named);
  if (remote.length == 0)
    remote = BUF_EMPTY;
  else if (remote.slot == SLOT_SCRATCH)
    remote.offset -= sched->frame->scratch_start;

  const StoredStep step = {.kind = kind,
                           .length = data.length,
                           .from = place_of(data),
                           .peer = peer,
                           .tag = handshake,
                           .to = place_of(remote)};
  return sched_add(sched, step, after);
}

StepId
sched_put(Sched *sched, Buf data, Buf remote, int peer, StepId after)
{
  return add_access(sched, STEP_PUT, data, remote, peer, after);
}

StepId
sched_get(Sched *sched, Buf data, Buf remote, int peer, StepId after)
{
  return add_access(sched, STEP_GET, data, remote, peer, after);
}

/* The connection keeps the two in order, so the signal waits only for the put's start. */
StepId
sched_put_signal(Sched *sched, Buf data, Buf remote, int peer, StepId after)
{
  const StepId put = sched_put(sched, data, remote, peer, after);
  const StepId signal = sched_signal(sched, peer, STEP_NONE);

  sched_require(sched, signal, put, TRUE);
  return sched_join(sched, put, signal);
}

/* ---- In switches ---- */

static gboolean
check_switch(Sched *sched, Buf from, Buf to)
{
  const Frame *frame = sched->frame;

  if (!(frame->phase->algorithm->needs & NEEDS_SWITCHES))
    return sched_fail(sched, "uses the switches, so the algorithm must declare NEEDS_SWITCHES");
  if (from.length > 0 && to.length > 0 && from.length != to.length)
    return sched_fail(sched, "gives the switches %zu bytes, but takes %zu", from.length, to.length);
  return from.length % frame->element == 0 ||
         sched_fail(sched, "gives the switches %zu bytes, no whole number of %zu-byte elements",
                    from.length, frame->element);
}

static int
group_of_frame(Sched *sched)
{
  const int size = sched->frame->size;
  gboolean is_renumbered = FALSE;

  for (const Frame *frame = sched->frame; frame != NULL; frame = frame->outer)
    is_renumbered |= frame->peers.table != NULL || frame->peers.first != 0 ||
                     frame->peers.replaced != frame->peers.replacement;
  if (!is_renumbered)
    return meeting_group(NULL, size);

  g_autofree int *peers = g_new(int, size);
  for (int i = 0; i < size; i++) {
    peers[i] = i;
    sched_resolve_peer(sched, &peers[i]);
  }
  return meeting_group(peers, size);
}

StepId
sched_switch(Sched *sched, Buf from, Buf to, StepId after)
{
  const Frame *frame = sched->frame;

  if (frame->size == 1)
    return from.length > 0 && to.length > 0 ? sched_copy(sched, from, to, after) : after;
  if (!check_switch(sched, from, to) || !sched_resolve(sched, &from, FALSE) ||
      !sched_resolve(sched, &to, TRUE))
    return STEP_NONE;

  const int group = group_of_frame(sched);
  const int ordinal = GPOINTER_TO_INT(id_map_find(&sched->meetings, group));
  const int meeting = meeting_of(group, ordinal);
  const StoredStep step = {
      .kind = STEP_SWITCH,
      .length = MAX(from.length, to.length),
      .from = place_of(from),
      .peer = meeting_member(meeting, (frame->phase->args->rank + 1) % frame->size),
      .tag = meeting,
      .to = place_of(to)};
  id_map_set(&sched->meetings, group, GINT_TO_POINTER(ordinal + 1));
  return sched_add(sched, step, after);
}
