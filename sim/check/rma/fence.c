#include "sim/check/calls/strict_replay.h"
#include "sim/check/rma/modes.h"
#include "sim/check/rma/transfers.h"

/* One fence, until all ranks have called it. */
typedef struct {
  Gate *gate;
  int joined;
  int first_absent; /* no member before it is */
  int first_rank, first_assertions;
  CallEvent first_call;
  Dependency *everyone;
} Fence;

static void
fence_free(gpointer data)
{
  Fence *fence = data;

  gate_unref(fence->gate);
  dependency_unref(fence->everyone);
  g_free(fence);
}

static Fence *
next_fence(Checker *checker, Part *part, const SyncEvent *sync)
{
  CheckedWindow *window = part->window;
  Fence *fence = id_map_find(&window->open_fences, (gint64) ++part->fences);

  if (fence == NULL) {
    fence = g_new(Fence, 1);
    *fence = (Fence){.gate = gate_new("in a fence epoch"),
                     .first_rank = part->rank,
                     .first_assertions = sync->assertions,
                     .first_call = checker->ranks[part->rank].call,
                     .everyone = dependency_new(checker, window_size(window))};
    id_map_set(&window->open_fences, (gint64) part->fences, fence);
  }
  return fence;
}

static void
check_all_or_none(Checker *checker, const Part *part, const Fence *fence, int given, int assertion,
                  const char *name)
{
  const gboolean gives = (given & assertion) != 0;

  if ((given ^ fence->first_assertions) & assertion)
    REPORT(checker, RULE_RMA_ASSERT, "give this assertion to the fence on every rank, or on none",
           party_new(part->rank, checker->ranks[part->rank].call,
                     "rank %d %s MPI_Win_fence %s, but rank %d %s", part->rank,
                     gives ? "gives" : "does not give", name, fence->first_rank,
                     gives ? "does not" : "does"),
           party_new(fence->first_rank, fence->first_call, "rank %d calls that fence here",
                     fence->first_rank));
}

static void
check_no_precede(Checker *checker, const Part *part)
{
  CallEvent issued;

  if (transfers_find_any(part, &issued))
    REPORT(checker, RULE_RMA_ASSERT,
           "give MPI_MODE_NOPRECEDE only to a fence that completes no operation",
           party_new(part->rank, checker->ranks[part->rank].call,
                     "rank %d promises MPI_MODE_NOPRECEDE, but this fence completes its %s",
                     part->rank, issued.name),
           party_new(part->rank, issued, "rank %d issues it here", part->rank));
}

void
fence_check_begin(Checker *checker, Part *part, const SyncEvent *sync)
{
  CheckedRank *rank = &checker->ranks[part->rank];
  Fence *fence = next_fence(checker, part, sync);

  check_all_or_none(checker, part, fence, sync->assertions, MPI_MODE_NOPRECEDE,
                    "MPI_MODE_NOPRECEDE");
  check_all_or_none(checker, part, fence, sync->assertions, MPI_MODE_NOSUCCEED,
                    "MPI_MODE_NOSUCCEED");
  if (sync->assertions & MPI_MODE_NOPRECEDE)
    check_no_precede(checker, part);
  if (sync->assertions & MPI_MODE_NOPUT)
    gate_promise_no_put(fence->gate, part->rank, rank->call);

  transfers_complete_remotely(checker, part, SYNC_ALL_TARGETS);
  clock_learn(&fence->gate->clock, &rank->present);
  moment_advance(&rank->present);
  g_clear_pointer(&part->fence_gate, gate_unref);
  part->fence_gate = gate_ref(fence->gate);
  dependency_add(checker, fence->everyone, replay_milestone(checker, part->rank));
  part->fence_members = dependency_ref(fence->everyone);
  if (++fence->joined == window_size(part->window))
    fence_free(id_map_take(&part->window->open_fences, (gint64) part->fences));
}

/* A fence that closes nothing need not be a barrier. It orders the operations that follow it, but
 * not the rank's own code, unless that code can reach the others' memory. */
void
fence_check_end(Checker *checker, Part *part, const SyncEvent *sync)
{
  replay_wait(checker, part->rank, part->fence_members, WAIT_FOR_MEMBERS);
  g_clear_pointer(&part->fence_members, dependency_unref);
  transfers_retire(checker, part, SYNC_ALL_TARGETS);
  if (!(sync->assertions & MPI_MODE_NOPRECEDE) || part->window->flavor == MPI_WIN_FLAVOR_SHARED)
    clock_join(&checker->ranks[part->rank].present.clock, part->fence_gate->clock);
}

Gate *
fence_admit(Checker *checker, Part *origin, int target)
{
  Part *part = window_part(origin->window, target);

  if (part->reached.fences != origin->fences) {
    part->reached = (FencedCall){origin->fences, origin->rank, checker->ranks[origin->rank].call};
    origin->window->restricts_locks = TRUE;
    locks_check_fenced(checker, part);
  }
  return origin->fence_gate;
}

/* A fence that sends nothing does not hang when a rank leaves it out. */
void
fence_check_freed(Checker *checker, const Part *part)
{
  const Fence *fence = id_map_find(&part->window->open_fences, (gint64) part->fences + 1);

  if (fence != NULL)
    REPORT(checker, RULE_COLLECTIVE_MISMATCH, "have every rank of the window call each fence",
           party_new(fence->first_rank, fence->first_call,
                     "rank %d calls MPI_Win_fence, but rank %d calls it fewer times",
                     fence->first_rank, part->rank),
           party_new(part->rank, checker->ranks[part->rank].call, "rank %d frees the window here",
                     part->rank));
}

Awaited
fence_awaited(Part *part)
{
  Fence *fence = id_map_find(&part->window->open_fences, (gint64) part->fences);

  for (; fence != NULL; fence->first_absent++) {
    const Part *other = &part->window->parts[fence->first_absent];
    if (other->fences < part->fences)
      return (Awaited){other->rank, g_strdup("to call MPI_Win_fence")};
  }
  return (Awaited){-1, NULL};
}

void
fence_clear(CheckedWindow *window)
{
  id_map_clear(&window->open_fences, fence_free);
  for (int i = 0; i < window_size(window); i++) {
    g_clear_pointer(&window->parts[i].fence_gate, gate_unref);
    dependency_unref(window->parts[i].fence_members);
  }
}
