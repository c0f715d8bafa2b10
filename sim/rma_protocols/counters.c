#include "sim/rma_protocols/counters.h"

typedef struct Counter {
  gint64 value;
  Window *window;
  GQueue waiting; /* of Threshold, the lowest first */
} Counter;

typedef struct {
  Request request;
  GList link;
  gint64 value;
} Threshold;

void
counters_renew(Window *window, int count)
{
  g_free(window->counters);
  window->counters = g_new(Counter, count);
  window->counter_count = count;
  for (int i = 0; i < count; i++)
    window->counters[i] = (Counter){.window = window};

  const Region region = {.base = window->counters, .size = count * sizeof(Counter), .unit = 1};
  transport_expose(window->endpoint, window_region_id(window, REGION_COUNTERS), &region);
}

gboolean
counters_are_awaited(const Window *window)
{
  for (int i = 0; i < window->counter_count; i++)
    if (window->counters[i].waiting.length > 0)
      return TRUE;
  return FALSE;
}

int
counters_at(const Window *window, int rank)
{
  const Region *region = window_region(window, rank, REGION_COUNTERS);
  return region != NULL ? (int) (region->size / sizeof(Counter)) : 0;
}

int
counter_check(const Window *window, int rank, int index)
{
  const int count = counters_at(window, rank);
  if (index >= 0 && index < count)
    return MPI_SUCCESS;
  process_misuse(window->process, MPIX_ERR_RMA_NOTIFICATION, RULE_RMA_RANGE,
                 "the notification index is %d, but rank %d has %d counters", index,
                 window_world_rank(window, rank), count);
  window->process->misuse.remedy =
      "give each rank enough counters with MPIX_Win_set_num_notify first; they count from 0";
  return MPIX_ERR_RMA_NOTIFICATION;
}

static void
announce(Window *window, NotifyChange change, int index, gint64 value)
{
  ENDPOINT_EMIT(window->endpoint, EVENT_NOTIFY,
                event.notify = (NotifyEvent){window->id, change, index, value});
}

/* ---- Raising ---- */

void
counter_raise(Window *window, int index)
{
  Counter *counter = &window->counters[index];
  const Threshold *lowest;

  announce(window, NOTIFY_RAISED, index, ++counter->value);
  while ((lowest = g_queue_peek_head(&counter->waiting)) != NULL && lowest->value <= counter->value)
    request_finish(g_queue_pop_head_link(&counter->waiting)->data);
}

/* The target's NIC runs this, on the target's memory. */
static void
raise_in_place(G_GNUC_UNUSED const void *operand, void *value, G_GNUC_UNUSED gsize length,
               G_GNUC_UNUSED gconstpointer how)
{
  const Counter *counter = value;
  counter_raise(counter->window, (int) (counter - counter->window->counters));
}

void
counter_raise_at(Window *window, int rank, int index, Callback done)
{
  static const gint64 one = 1;
  const Rdma add = {.kind = RDMA_FETCH_OP,
                    .target = window_world_rank(window, rank),
                    .region = window_region_id(window, REGION_COUNTERS),
                    .offset = index * sizeof(Counter),
                    .length = sizeof one,
                    .label = "notify",
                    .flags = PACKET_CONTROL,
                    .source = &one,
                    .apply = raise_in_place,
                    .elements = 1,
                    .done = done};
  transport_rdma(window->endpoint, &add);
}

/* ---- Reading ---- */

gint64
counter_read(Window *window, int index, gboolean resets)
{
  transport_poll(window->endpoint, POLL_MEMORY);
  const gint64 value = window->counters[index].value;
  announce(window, resets ? NOTIFY_RESET : NOTIFY_SEEN, index, value);
  if (resets)
    window->counters[index].value = 0;
  window_await_work(window);
  return value;
}

static void
threshold_free(Request *request)
{
  g_free(request);
}

Request *
counter_await(Window *window, int index, gint64 value)
{
  static const RequestClass class = {.kind = REQUEST_RMA, .destroy = threshold_free};
  Counter *counter = &window->counters[index];
  Threshold *threshold = g_new(Threshold, 1);

  endpoint_begin_op(window->endpoint);
  *threshold = (Threshold){.link = {.data = threshold}, .value = value};
  request_init(&threshold->request, &class, window->process);
  announce(window, NOTIFY_AWAITED, index, value);
  if (value <= counter->value) {
    window_await_work(window);
    request_finish(&threshold->request);
    return &threshold->request;
  }
  GList *before = counter->waiting.tail;
  while (before != NULL && ((const Threshold *) before->data)->value > value)
    before = before->prev;
  g_queue_insert_after_link(&counter->waiting, before, &threshold->link);
  return &threshold->request;
}
