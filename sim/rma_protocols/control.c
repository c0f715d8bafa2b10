#include "sim/rma_protocols/control.h"

#include "sim/base/hash.h"

#include <string.h>

/* The longest pause is rma.backoff doubled this many times. */
#define MAX_DOUBLINGS 8

static guint64
load(const void *bytes)
{
  guint64 value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

void
word_add(const void *operand, void *word, G_GNUC_UNUSED gsize length,
         G_GNUC_UNUSED gconstpointer how)
{
  *(guint64 *) word += load(operand);
}

void
word_set_if_zero(const void *operand, void *word, G_GNUC_UNUSED gsize length,
                 G_GNUC_UNUSED gconstpointer how)
{
  if (*(guint64 *) word == 0)
    *(guint64 *) word = load(operand);
}

static void
on_fetched(gpointer data)
{
  Fetch *fetch = data;
  fetch->done = TRUE;
  callback_run(fetch->then);
}

static void
send_atomic(Window *window, WordAddress address, Atomic atomic, Fetch *fetch)
{
  Rdma rdma = {.kind = RDMA_FETCH_OP,
               .target = window_world_rank(window, address.rank),
               .region = window_control_region(window),
               .offset = address.word * sizeof(guint64),
               .length = sizeof(guint64),
               .label = atomic.label,
               .flags = PACKET_CONTROL | PACKET_BUFFERED | (atomic.retries ? PACKET_RETRY : 0),
               .source = &atomic.operand,
               .apply = atomic.apply,
               .elements = 1};
  if (fetch != NULL) {
    rdma.fetches = TRUE;
    rdma.result = &fetch->old;
    rdma.done = (Callback){on_fetched, fetch};
  }
  transport_rdma(window->endpoint, &rdma);
}

void
control_post(Window *window, WordAddress address, Atomic atomic)
{
  send_atomic(window, address, atomic, NULL);
}

void
control_start(Window *window, WordAddress address, Atomic atomic, Fetch *fetch, Callback then)
{
  *fetch = (Fetch){.then = then};
  send_atomic(window, address, atomic, fetch);
}

guint64
control_finish(Window *window, const Fetch *fetch)
{
  window_wait(window, flag_is_set, &fetch->done);
  return fetch->old;
}

guint64
control_fetch(Window *window, WordAddress address, Atomic atomic)
{
  Fetch fetch;
  control_start(window, address, atomic, &fetch, (Callback){0});
  return control_finish(window, &fetch);
}

/* ---- Back-off ---- */

/* Between half the limit and the limit. Without this jitter, ranks that collide once would collide
 * for ever in a machine that has no noise. It is a hash, so that runs repeat. */
static Time
pause_length(const Window *window, gint64 failures)
{
  const Time first = CLAMP(window->settings->rma_backoff, TIME_NS, TIME_S);
  const Time half = (first << MIN(failures - 1, MAX_DOUBLINGS)) / 2;
  const guint64 mixed =
      (window->endpoint->rank * HASH_MULTIPLIER) ^ transport_now(window->endpoint);
  return half + (Time) ((mixed * HASH_MULTIPLIER >> 16) % half);
}

void
backoff_start(Window *window, gint64 failures, Callback then)
{
  ENDPOINT_EMIT(window->endpoint, EVENT_BACKOFF, (void) 0);
  transport_timer(window->endpoint, pause_length(window, failures), then);
}

static void
set_flag(gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

void
backoff_wait(Window *window, gint64 failures)
{
  gboolean over = FALSE;
  backoff_start(window, failures, (Callback){set_flag, &over});
  window_wait(window, flag_is_set, &over);
}
