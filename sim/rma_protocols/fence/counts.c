/* Counting: a reduce-scatter tells each target how many messages to expect, so none needs an
 * acknowledgement. A nonblocking barrier then holds back the next epoch's operations.
 * MPI_MODE_NOPRECEDE saves the reduce-scatter, and MPI_MODE_NOSUCCEED the barrier. */
#include "sim/nbc_schedules/library_collectives.h"
#include "sim/rma_protocols/fence/fence.h"

/* RDMA is not counted, so it is complete before this rank adds its share to the sums. */
static void
send_everything(Window *window)
{
  const GPtrArray *used = window->targets.used;
  for (guint i = 0; i < used->len; i++)
    target_hurry(used->pdata[i]);
  for (guint i = 0; i < used->len; i++)
    window_wait(window, target_has_sent_all, used->pdata[i]);
}

static guint32
exchange_counts(Window *window)
{
  const GPtrArray *used = window->targets.used;
  IndexedCount *sent = g_new(IndexedCount, used->len);
  for (guint i = 0; i < used->len; i++) {
    Target *target = used->pdata[i];
    sent[i] = (IndexedCount){target->rank, target->fence_messages};
    target->fence_messages = 0;
  }
  g_autoptr(SparseCounts) counts = sparse_counts_new(sent, used->len);
  window_conclude(library_sum_counts(window->comm, counts, &window->fence.counting));
  return sparse_counts_output(counts, 0);
}

static gboolean
epoch_is_over(gconstpointer data)
{
  const Window *window = data;
  return window->fence.served >= window->fence.expected && window->targets.locally_incomplete == 0;
}

static void
close_epoch(Window *window)
{
  send_everything(window);
  window->fence.closing = TRUE;
  window->fence.expected += exchange_counts(window);
  window_wait(window, epoch_is_over, window);
  window->fence.closing = FALSE;

  const GPtrArray *used = window->targets.used;
  for (guint i = 0; i < used->len; i++)
    target_assume_confirmed(used->pdata[i]);
  targets_forget_used(window);
}

static void
on_barrier_over(gpointer data)
{
  Window *window = data;
  const GPtrArray *used = window->targets.used;
  request_release(g_steal_pointer(&window->fence.barrier));
  for (guint i = 0; i < used->len; i++)
    target_advance(used->pdata[i]);
}

static void
count_and_open(Window *window, gboolean closes, gboolean opens)
{
  fence_await_barrier(window);
  if (closes)
    close_epoch(window);
  if (opens) {
    window->fence.barrier = window_barrier(window);
    request_then(window->fence.barrier, (Callback){on_barrier_over, window});
  }
}

const FenceProtocol fence_counts = {.run = count_and_open};
