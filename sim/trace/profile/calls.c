#include "sim/trace/profile/calls.h"

#include "sim/base/sorting.h"

void
rank_call_begin(RankCall *call, CallSite *site, Time now)
{
  call->outside += MAX(now - call->ended, 0);
  call->left_before = call->ended;
  call->site = site;
  call->number++;
  call->is_open = TRUE;
  call->began = now;
  call->window = 0;
  call->lateness.to = call->lock.to = 0;
  if (call->operations == NULL) {
    call->operations = g_array_new(FALSE, FALSE, sizeof(OpId));
    call->stalls = g_array_new(FALSE, FALSE, sizeof(Stall));
  }
  call->operations->len = call->stalls->len = 0;
}

void
rank_call_repeat(RankCall *call, guint64 count, Time ended)
{
  const Time duration = call->ended - call->began;

  call->outside += ended - call->ended - (Time) count * duration;
  call->left_before = call->ended;
  call->began = ended - duration;
  call->ended = ended;
}

void
rank_call_clear(RankCall *call)
{
  g_clear_pointer(&call->stalls, g_array_unref);
  g_clear_pointer(&call->operations, g_array_unref);
}

Time
rank_call_outside(const RankCall *call, Time moment)
{
  if (moment < call->began)
    return call->outside - MAX(call->began - MAX(moment, call->left_before), 0);
  return call->outside + (call->is_open ? 0 : MAX(moment - call->ended, 0));
}

void
rank_call_note_lateness(RankCall *call, Delay lateness)
{
  if (lateness.to > call->lateness.to)
    call->lateness = lateness;
}

void
rank_call_note_stall(RankCall *call, Stall stall)
{
  if (call->is_open && stall.delay.to > call->began)
    g_array_append_val(call->stalls, stall);
}

static int
compare_latest_first(gconstpointer a, gconstpointer b)
{
  return COMPARE(((const Stall *) b)->delay.to, ((const Stall *) a)->delay.to);
}

/* The packets of an operation that the call does not need may lie wherever they like. */
static gboolean
needs(const RankCall *call, const Operation *operation)
{
  if (operation == NULL)
    return FALSE;
  if (operation->kind == OPERATION_ONE_SIDED && call->window != 0)
    return TRUE;
  return operation->needed_in == call->number && !operation->is_open;
}

/* Returns how much of what it charged lies before the lock was released. */
static Time
account_stalls(RankCall *call, int rank, Time from, const Operations *operations, Profile *profile)
{
  Time until = call->ended, under_lock = 0;

  g_array_sort(call->stalls, compare_latest_first);
  for (guint i = 0; i < call->stalls->len; i++) {
    const Stall *stall = &g_array_index(call->stalls, Stall, i);
    /* The holder of a lock would not have handed it on any sooner. */
    const gboolean is_at_holder = stall->delay.culprit.rank == call->lock.culprit.rank;
    const Time start = MAX(stall->delay.from, MAX(from, is_at_holder ? call->lock.to : 0));
    const Time end = MIN(stall->delay.to, until);
    if (start >= end || !needs(call, operations_find(operations, stall->op)))
      continue;
    profile_add_wait(profile, rank, call->site, stall->delay.culprit, end - start);
    under_lock += MAX(MIN(end, call->lock.to) - start, 0);
    until = start;
  }
  return under_lock;
}

void
rank_call_account(RankCall *call, int rank, const Operations *operations, Profile *profile)
{
  Totals *const totals[] = {&call->site->totals, profile_rank(profile, rank)};
  const Time on_time = CLAMP(call->lateness.to, call->began, call->ended);

  for (gsize i = 0; i < G_N_ELEMENTS(totals); i++) {
    totals[i]->calls++;
    totals[i]->time += (TimeSum) (call->ended - call->began);
  }
  profile_add_wait(profile, rank, call->site, call->lateness.culprit, on_time - call->began);

  const Time stalled =
      call->stalls->len > 0 ? account_stalls(call, rank, on_time, operations, profile) : 0;
  profile_add_wait(profile, rank, call->site, call->lock.culprit,
                   MIN(call->lock.to, call->ended) - on_time - stalled);
}
