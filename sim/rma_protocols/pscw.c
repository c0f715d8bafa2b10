/* A target sends POST to each origin, unless both sides assert MPI_MODE_NOCHECK. An origin holds
 * its operations until that POST, and sends COMPLETE to each target, on the last operation if that
 * is still unsent. Either may come before the call that expects it, so both are counted per sender.
 */
#include "sim/rma_protocols/pscw.h"

#include "sim/rma_protocols/registry.h"

typedef struct {
  guint posts;      /* that came before their MPI_Win_start */
  guint completes;  /* that no exposure epoch has counted yet */
  gboolean awaited; /* by the exposure epoch */
} Peer;

static int
member(const Window *window, const Group *group, int index)
{
  return group_rank_of(window->comm->group, group_world_rank(group, index));
}

static Peer *
peer_of(Window *window, int rank)
{
  static const char owner;
  return target_state(target_of(window, rank), &owner, sizeof(Peer));
}

static void
on_post(Window *window, const Am *message)
{
  Target *target = target_of(window, message->header->source);
  if (!target->awaits_post)
    peer_of(window, target->rank)->posts++;
  target->awaits_post = FALSE;
  target_advance(target);
}

static void
on_complete(Window *window, const Am *message)
{
  Peer *origin = peer_of(window, message->header->source);
  if (origin->awaited)
    window->completes_awaited--;
  else
    origin->completes++;
  origin->awaited = FALSE;
}

/* ---- The target ---- */

void
active_post(Window *window, const Sync *sync)
{
  for (int i = 0; i < group_size(sync->group); i++) {
    const int rank = member(window, sync->group, i);
    Peer *origin = peer_of(window, rank);
    if (origin->completes > 0) {
      origin->completes--;
    } else {
      origin->awaited = TRUE;
      window->completes_awaited++;
    }
    if (!(sync->assertions & MPI_MODE_NOCHECK))
      am_send_control(window, rank, &(AmHeader){.handle = on_post}, "post");
  }
}

void
active_wait(Window *window, G_GNUC_UNUSED const Sync *sync)
{
  window_wait(window, count_is_zero, &window->completes_awaited);
}

/* ---- The origin ---- */

static gboolean
has_posted(gconstpointer target)
{
  return !((const Target *) target)->awaits_post;
}

void
pscw_await_post(Target *target)
{
  window_wait(target->window, has_posted, target);
}

void
active_start(Window *window, const Sync *sync)
{
  const int size = group_size(sync->group);
  for (int i = 0; i < size; i++) {
    Target *target = target_use(window, member(window, sync->group, i));
    if (sync->assertions & MPI_MODE_NOCHECK)
      continue;
    Peer *peer = peer_of(window, target->rank);
    if (peer->posts > 0)
      peer->posts--;
    else
      target->awaits_post = TRUE;
  }
  /* RDMA that is held back would need this rank's CPU later, and loads and stores cannot be. */
  if (!route_is_by_message(registry_transfer(window->settings)) ||
      window->flavor == MPI_WIN_FLAVOR_SHARED)
    for (int i = 0; i < size; i++)
      pscw_await_post(target_of(window, member(window, sync->group, i)));
}

void
active_complete(Window *window, G_GNUC_UNUSED const Sync *sync)
{
  static const Closing complete = {"complete", on_complete};
  const Group *group = window->epoch.access_group;
  for (int i = 0; i < group_size(group); i++)
    target_end(target_of(window, member(window, group, i)), 0, &complete);
  for (int i = 0; i < group_size(group); i++) {
    Target *target = target_of(window, member(window, group, i));
    window_wait(window, target_is_locally_complete, target);
    target_assume_confirmed(target);
  }
  targets_forget_used(window);
}
