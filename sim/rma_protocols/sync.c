#include "sim/rma_protocols/sync.h"

#include "sim/rma_protocols/fence.h"
#include "sim/rma_protocols/passive.h"
#include "sim/rma_protocols/pscw.h"

typedef enum {
  PUBLISHES = 1 << 0, /* in the separate model, stores become public first */
  REFRESHES = 1 << 1, /* and updates become private afterwards */
  /* A program may spin on it, so where it has nothing to wait for it polls. */
  POLLS = 1 << 2,
} Effects;

static const struct {
  void (*run)(Window *window, const Sync *sync);
  guint effects;
} calls[] = {
    [SYNC_FENCE] = {fence_run, PUBLISHES | REFRESHES},
    [SYNC_POST] = {active_post, PUBLISHES},
    [SYNC_START] = {active_start, 0},
    [SYNC_COMPLETE] = {active_complete, 0},
    [SYNC_WAIT] = {active_wait, REFRESHES},
    [SYNC_LOCK] = {passive_lock, REFRESHES},
    [SYNC_UNLOCK] = {passive_unlock, PUBLISHES | POLLS},
    [SYNC_LOCK_ALL] = {passive_lock_all, REFRESHES},
    [SYNC_UNLOCK_ALL] = {passive_unlock_all, PUBLISHES | POLLS},
    [SYNC_FLUSH] = {passive_flush, POLLS},
    [SYNC_FLUSH_LOCAL] = {passive_flush_local, POLLS},
    [SYNC_MEMORY] = {NULL, PUBLISHES | REFRESHES | POLLS},
};

static SyncEvent
describe(const Window *window, const Sync *sync)
{
  SyncEvent details = {.window = window->id,
                       .kind = sync->kind,
                       .assertions = sync->assertions,
                       .target = SYNC_ALL_TARGETS,
                       .exclusive = sync->exclusive,
                       .group = sync->group};
  if (sync->rank != SYNC_ALL_TARGETS)
    details.target = window_world_rank(window, sync->rank);
  if (sync->kind == SYNC_UNLOCK)
    details.exclusive = target_find(window, sync->rank)->exclusive;
  else if (sync->kind == SYNC_COMPLETE)
    details.group = window->epoch.access_group;
  else if (sync->kind == SYNC_WAIT)
    details.group = window->epoch.exposure_group;
  return details;
}

static void
run_protocol(Window *window, const Sync *sync)
{
  const guint effects = calls[sync->kind].effects;
  const Time began = transport_now(window->endpoint);
  if (effects & PUBLISHES)
    memory_publish(&window->memory);
  if (calls[sync->kind].run != NULL)
    calls[sync->kind].run(window, sync);
  /* Not only if no time passed: under a seed, a flush may do a late operation's tiny copy. */
  if (effects & POLLS &&
      transport_now(window->endpoint) - began < MAX(window->endpoint->settings->host_poll, TIME_NS))
    transport_poll(window->endpoint, POLL_MEMORY);
  if (effects & REFRESHES)
    memory_refresh(&window->memory);
}

int
window_synchronise(Window *window, const Sync *sync)
{
  Epoch next;
  const int error = epoch_transition(window, sync, &next);
  if (error != MPI_SUCCESS)
    return error;

  Endpoint *endpoint = window->endpoint;
  const SyncEvent details = describe(window, sync);
  endpoint_begin_op(endpoint);
  ENDPOINT_EMIT(endpoint, EVENT_SYNC_BEGIN, event.sync = &details);
  run_protocol(window, sync);
  ENDPOINT_EMIT(endpoint, EVENT_SYNC_END, event.sync = &details);
  epoch_enter(window, next);
  return MPI_SUCCESS;
}

int
window_test(Window *window, gboolean *ended)
{
  const Sync wait = {.kind = SYNC_WAIT, .rank = SYNC_ALL_TARGETS};
  Epoch next;
  const int error = epoch_transition(window, &wait, &next);
  if (error != MPI_SUCCESS)
    return error;
  transport_poll(window->endpoint, POLL_TEST);
  *ended = window->completes_awaited == 0;
  return *ended ? window_synchronise(window, &wait) : MPI_SUCCESS;
}
