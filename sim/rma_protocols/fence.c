#include "sim/rma_protocols/fence.h"

#include "sim/rma_protocols/proto.h"

void
fence_run(Window *window, const Sync *sync)
{
  Proto *proto = window->fence;
  Fences *fences = &window->fences;
  const Time began = transport_now(window->endpoint);
  const bool closes = !(sync->assertions & MPI_MODE_NOPRECEDE);
  const bool opens = !(sync->assertions & MPI_MODE_NOSUCCEED);

  /* The promise is false, but the other ranks act on it, so this one must finish alone. */
  if (!closes && window->epoch.access == ACCESS_FENCE)
    targets_flush(window);

  /* In a shared window a fence also orders loads and stores, which no protocol can hold back. */
  if (window->flavor == MPI_WIN_FLAVOR_SHARED) {
    targets_flush(window);
    window_barrier(window);
  } else if (closes || opens) {
    proto->assertions = (sync->assertions & MPI_MODE_NOSTORE ? PROTO_NOSTORE : 0) |
                        (sync->assertions & MPI_MODE_NOPUT ? PROTO_NOPUT : 0);
    fences->defers = closes && proto->protocol->capabilities & PROTO_DEFERS_NEXT_EPOCH;
    PROTO_CALL(proto, fence, proto, closes, opens);
    fences->defers = FALSE;
    g_clear_pointer(&proto->counts, g_free);
  }

  fences->served[fences->finished++ % 2] = 0;
  am_handle_early(window);
  window->process->counters.fence_wait += transport_now(window->endpoint) - began;
}

bool
proto_asserts(Proto *proto, ProtoAssertion assertion)
{
  proto->asked_for |= assertion;
  return (proto->assertions & assertion) != 0;
}

/* ---- Barriers, and holding operations back ---- */

void
proto_barrier(Proto *proto)
{
  PROTO_BLOCKS(proto);
  window_barrier(proto->window);
}

typedef struct {
  GList link; /* first, to be freed by it. In Proto.kept */
  Proto *proto;
  Request *request;
  void (*on_over)(Proto *proto);
} Barrier;

static void
on_barrier_over(gpointer data)
{
  g_autofree Barrier *barrier = data;
  Proto *proto = barrier->proto;
  g_queue_unlink(&proto->kept, &barrier->link);
  proto->window->callbacks_due--;
  request_release(barrier->request);
  PROTO_HANDLE(proto, barrier->on_over(proto));
}

void
proto_start_barrier(Proto *proto, void (*on_over)(Proto *proto))
{
  Window *window = proto->window;
  PROTO_REQUIRE(on_over != NULL, "the handler is NULL");
  Barrier *barrier = g_new(Barrier, 1);
  *barrier = (Barrier){{0}, proto, window->collectives->barrier(window), on_over};
  g_queue_push_tail_link(&proto->kept, &barrier->link);
  window->callbacks_due++;
  request_then(barrier->request, (Callback){on_barrier_over, barrier});
}

void
proto_hold(Proto *proto)
{
  proto->window->targets.held = TRUE;
}

void
proto_resume(Proto *proto)
{
  Targets *targets = &proto->window->targets;
  targets->held = FALSE;
  for (guint i = 0; i < targets->used->len; i++)
    target_advance(targets->used->pdata[i]);
}

/* ---- Counting messages ---- */

const ProtoCount *
proto_issue_all(Proto *proto, size_t *length)
{
  const GPtrArray *used = proto->window->targets.used;
  PROTO_BLOCKS(proto);
  for (guint i = 0; i < used->len; i++)
    target_hurry(used->pdata[i]);

  proto->counts = g_renew(ProtoCount, proto->counts, used->len);
  for (guint i = 0; i < used->len; i++) {
    const Target *target = used->pdata[i];
    window_wait(proto->window, target_has_sent_all, target);
    proto->counts[i] = (ProtoCount){target->rank, target->fence_messages};
  }
  *length = used->len;
  return proto->counts;
}

uint32_t
proto_sum(Proto *proto, const ProtoCount *counts, size_t length)
{
  PROTO_BLOCKS(proto);
  for (size_t i = 0; i < length; i++)
    PROTO_REQUIRE_RANK(proto, counts[i].rank);
  return proto->window->collectives->sum(proto->window, counts, length);
}

typedef struct {
  const Window *window;
  guint32 count;
} Expected;

static gboolean
epoch_is_over(gconstpointer data)
{
  const Expected *expected = data;
  const Window *window = expected->window;
  return window->fences.served[window->fences.finished % 2] >= expected->count &&
         window->targets.locally_incomplete == 0;
}

void
proto_await_messages(Proto *proto, uint32_t count)
{
  Window *window = proto->window;
  const GPtrArray *used = window->targets.used;
  PROTO_BLOCKS(proto);
  window_wait(window, epoch_is_over, &(Expected){window, count});
  for (guint i = 0; i < used->len; i++)
    target_assume_confirmed(used->pdata[i]);
  targets_forget_used(window);
}
