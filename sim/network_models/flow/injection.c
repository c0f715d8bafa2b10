#include "sim/network_models/flow/injection.h"

#include "sim/base/sorting.h"

/* Service is the picoseconds of the whole NIC that a message would have had by now, had it been
 * there from the start. It grows alike for all, so the order in which they end never changes. */
struct InjectionShare {
  Timer timer;
  Time timer_at;
  Engine *engine;
  GSequence *messages;
  guint64 started;
  double service;
  Time served_until;
};

typedef struct {
  double service; /* at which it ends */
  guint64 number;
  Callback injected;
} Sharer;

static int
compare_ends(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
  const Sharer *first = a, *second = b;

  if (first->service != second->service)
    return first->service < second->service ? -1 : 1;
  return COMPARE(first->number, second->number);
}

static void
serve_until_now(InjectionShare *share)
{
  const Time now = share->engine->now;
  const int count = g_sequence_get_length(share->messages);

  share->service = count == 0 ? 0 : share->service + (double) (now - share->served_until) / count;
  share->served_until = now;
}

/* Says whether the first message ends now. If later, sees that a timer fires by then. */
static gboolean
first_has_ended(InjectionShare *share)
{
  const Sharer *first = g_sequence_get(g_sequence_get_begin_iter(share->messages));
  const double left = MAX(first->service - share->service, 0);
  const Time now = share->served_until;
  const Time end =
      time_add(now, time_from_picoseconds(left * g_sequence_get_length(share->messages)));

  if (end > now && (share->timer_at <= now || end < share->timer_at)) {
    share->timer_at = end;
    engine_set(share->engine, &share->timer, end);
  }
  return end == now;
}

static void
on_timer(Timer *timer)
{
  InjectionShare *share = TIMER_OWNER(timer, InjectionShare, timer);

  serve_until_now(share);
  while (!g_sequence_is_empty(share->messages) && first_has_ended(share)) {
    GSequenceIter *first = g_sequence_get_begin_iter(share->messages);
    const Callback injected = ((const Sharer *) g_sequence_get(first))->injected;
    g_sequence_remove(first);
    callback_run(injected);
  }
}

static InjectionShare *
share_at(Engine *engine, InjectionShare **share)
{
  if (*share == NULL) {
    *share = g_new(InjectionShare, 1);
    **share =
        (InjectionShare){.timer = {on_timer}, .engine = engine, .messages = g_sequence_new(g_free)};
  }
  return *share;
}

void
injection_start(Engine *engine, InjectionShare **place, double rate, guint64 bytes,
                Callback injected)
{
  InjectionShare *share = share_at(engine, place);
  const Time alone = time_for_bytes(bytes, rate);
  Sharer *message = g_new(Sharer, 1);

  serve_until_now(share);
  *message = (Sharer){share->service + (double) alone, share->started++, injected};
  g_sequence_insert_sorted(share->messages, message, compare_ends, NULL);
  if (first_has_ended(share))
    engine_set(engine, &share->timer, engine->now);
}

void
injection_share_free(InjectionShare *share)
{
  g_sequence_free(share->messages);
  g_free(share);
}
