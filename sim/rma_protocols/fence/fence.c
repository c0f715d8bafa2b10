#include "sim/rma_protocols/fence/fence.h"

static const FenceProtocol *const protocols[] = {
    [RMA_FENCE_COUNTS] = &fence_counts,
    [RMA_FENCE_BARRIER] = &fence_barrier,
};

static gboolean
no_barrier_runs(gconstpointer fence)
{
  return ((const FenceState *) fence)->barrier == NULL;
}

void
fence_await_barrier(Window *window)
{
  window_wait(window, no_barrier_runs, &window->fence);
}

gboolean
fence_holds_back(Window *window, const WireMessage *message)
{
  FenceState *fence = &window->fence;
  if (!fence->closing || (gint32) (message->header.fences - fence->finished) <= 0)
    return FALSE;
  g_queue_push_tail(&fence->early, wire_keep(window, message));
  return TRUE;
}

static void
handle_early_messages(Window *window)
{
  while (!g_queue_is_empty(&window->fence.early)) {
    g_autofree WireMessage *message = g_queue_pop_head(&window->fence.early);
    wire_handle(window, message);
  }
}

void
fence_run(Window *window, const Sync *sync)
{
  const Time began = transport_now(window->endpoint);
  const gboolean closes = !(sync->assertions & MPI_MODE_NOPRECEDE);
  const gboolean opens = !(sync->assertions & MPI_MODE_NOSUCCEED);

  /* The promise is false, but the other ranks act on it, so this one must finish alone. */
  if (!closes && window->epoch.access == ACCESS_FENCE)
    targets_flush(window);

  /* In a shared window a fence also orders loads and stores, which no protocol can hold back. */
  if (window->flavor == MPI_WIN_FLAVOR_SHARED)
    fence_barrier.run(window, TRUE, TRUE);
  else if (closes || opens)
    protocols[window->settings->rma_fence]->run(window, closes, opens);

  window->fence.finished++;
  handle_early_messages(window);
  window->process->counters.fence_wait += transport_now(window->endpoint) - began;
}
