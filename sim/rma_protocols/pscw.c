/* A target sends POST to each origin, unless both sides assert MPI_MODE_NOCHECK. An origin holds
 * its operations until that POST, and sends COMPLETE to each target, on the last operation if that
 * is still unsent. Either may come before the call that expects it, so both are counted per sender.
 */
#include "sim/rma_protocols/pscw.h"

static int
member(const Window *window, const Group *group, int index)
{
  return group_rank_of(window->comm->group, group_world_rank(group, index));
}

/* ---- The target ---- */

void
active_post(Window *window, const Sync *sync)
{
  for (int i = 0; i < group_size(sync->group); i++) {
    Origin *origin = origin_of(window, member(window, sync->group, i));
    if (origin->completes > 0) {
      origin->completes--;
    } else {
      origin->awaited = TRUE;
      window->completes_awaited++;
    }
    if (!(sync->assertions & MPI_MODE_NOCHECK))
      wire_send_control(window, origin->rank, WIRE_POST, (WireHeader){0}, "post");
  }
}

void
pscw_note_complete(Origin *origin)
{
  if (origin->awaited)
    origin->window->completes_awaited--;
  else
    origin->completes++;
  origin->awaited = FALSE;
}

void
active_wait(Window *window, G_GNUC_UNUSED const Sync *sync)
{
  window_wait(window, count_is_zero, &window->completes_awaited);
}

/* ---- The origin ---- */

void
pscw_receive_post(Window *window, const WireMessage *message)
{
  Target *target = target_of(window, message->header.source);
  if (!target->awaits_post)
    target->posts++;
  target->awaits_post = FALSE;
  target_advance(target);
}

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
    if (target->posts > 0)
      target->posts--;
    else
      target->awaits_post = TRUE;
  }
  /* RDMA that is held back would need this rank's CPU later, and loads and stores cannot be. */
  if (window->settings->rma_transfer == RMA_TRANSFER_RDMA ||
      window->flavor == MPI_WIN_FLAVOR_SHARED)
    for (int i = 0; i < size; i++)
      pscw_await_post(target_of(window, member(window, sync->group, i)));
}

void
active_complete(Window *window, G_GNUC_UNUSED const Sync *sync)
{
  const Group *group = window->epoch.access_group;
  for (int i = 0; i < group_size(group); i++)
    target_end(target_of(window, member(window, group, i)), FLAG_COMPLETE);
  for (int i = 0; i < group_size(group); i++) {
    Target *target = target_of(window, member(window, group, i));
    window_wait(window, target_is_locally_complete, target);
    target_assume_confirmed(target);
  }
  targets_forget_used(window);
}
