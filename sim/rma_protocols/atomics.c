#include "sim/rma_protocols/atomics.h"

#include "sim/base/hash.h"

#include <string.h>

/* The longest pause is rma.backoff doubled this many times. */
#define MAX_DOUBLINGS 8

typedef uint64_t (*WordFunction)(uint64_t word, uint64_t operand);

uint64_t
proto_add(uint64_t word, uint64_t operand)
{
  return word + operand;
}

uint64_t
proto_set_if_zero(uint64_t word, uint64_t operand)
{
  return word == 0 ? operand : word;
}

static void
apply_to_word(const void *operand, void *word, G_GNUC_UNUSED gsize length, gconstpointer how)
{
  guint64 value;
  memcpy(&value, operand, sizeof value);
  *(guint64 *) word = ((WordFunction) how)(*(guint64 *) word, value);
}

void
atomic_start(Window *window, const ProtoAtomic *atomic, gboolean retries, guint64 *old,
             Callback done)
{
  const Rdma rdma = {.kind = RDMA_FETCH_OP,
                     .target = window_world_rank(window, atomic->rank),
                     .region = window_region_id(window, REGION_WORDS),
                     .offset = atomic->word * sizeof(guint64),
                     .length = sizeof(guint64),
                     .label = atomic->label,
                     .flags = PACKET_CONTROL | PACKET_BUFFERED | (retries ? PACKET_RETRY : 0),
                     .source = &atomic->operand,
                     .result = old,
                     .fetches = old != NULL,
                     .apply = atomic->apply != NULL ? apply_to_word : NULL,
                     .how = (gconstpointer) atomic->apply,
                     .elements = 1,
                     .done = done};
  transport_rdma(window->endpoint, &rdma);
}

/* ---- Back-off ---- */

/* Between half the limit and the limit. Without this jitter, ranks that collide once would collide
 * for ever in a machine that has no noise. It is a hash, so that runs repeat. */
static Time
pause_length(const Window *window, gint64 failures)
{
  const Time first = CLAMP(window->settings->rma_backoff, TIME_NS, TIME_S);
  const Time half = (first << CLAMP(failures - 1, 0, MAX_DOUBLINGS)) / 2;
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
