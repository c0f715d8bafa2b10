#include "sim/rma_protocols/window_state.h"

/* ---- Waiting ---- */

static void
on_work_over(gpointer data)
{
  ((Windows *) data)->work_over++;
}

void
window_note_work(Window *window)
{
  window->all->work_charged++;
  transport_after_work(window->endpoint, (Callback){on_work_over, window->all});
}

typedef struct {
  const guint64 *counter;
  guint64 goal;
} Goal;

static gboolean
is_reached(gconstpointer data)
{
  const Goal *work = data;
  return *work->counter >= work->goal;
}

void
window_await_work(Window *window)
{
  const Goal work = {&window->all->work_over, window->all->work_charged};
  if (!is_reached(&work))
    transport_wait(window->endpoint, is_reached, &work);
}

void
window_wait(Window *window, Condition condition, gconstpointer data)
{
  if (!condition(data))
    transport_wait(window->endpoint, condition, data);
  window_await_work(window);
}

/* ---- Collectives ---- */

void
window_conclude(Request *collective)
{
  request_wait(collective);
  request_release(collective);
}

void
window_barrier(Window *window)
{
  window_conclude(window->collectives->barrier(window));
}

static Request *
start_barrier(Window *window)
{
  return library_barrier(window->comm, &window->barrier);
}

static guint32
sum_counts(Window *window, const ProtoCount *counts, gsize length)
{
  IndexedCount *input = g_new(IndexedCount, length);
  for (gsize i = 0; i < length; i++)
    input[i] = (IndexedCount){counts[i].rank, counts[i].count};
  g_autoptr(SparseCounts) sums = sparse_counts_new(input, length);
  window_conclude(library_sum_counts(window->comm, sums, &window->sum));
  return sparse_counts_output(sums, 0);
}

const WindowCollectives scheduled_collectives = {start_barrier, sum_counts};
