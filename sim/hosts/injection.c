#include "sim/hosts/injection.h"

#include "sim/base/sorting.h"

/* Service is the picoseconds of the whole NIC that a message would have had by now, had it been
 * there from the start. It grows alike for all, so the order in which they end never changes. */
struct InjectionShare {
  Alarm alarm;
  Time alarm_at;
  Machine *machine;
  GSequence *messages;
  guint64 started;
  double service;
  Time served_until;
};

typedef struct {
  double service; /* at which it ends */
  guint64 number;
  Callback injected;
} Message;

static int
compare_ends(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
  const Message *first = a, *second = b;

  if (first->service != second->service)
    return first->service < second->service ? -1 : 1;
  return COMPARE(first->number, second->number);
}

static void
serve_until_now(InjectionShare *share)
{
  const Time now = share->machine->engine.now;
  const int count = g_sequence_get_length(share->messages);

  share->service = count == 0 ? 0 : share->service + (double) (now - share->served_until) / count;
  share->served_until = now;
}

/* Says whether the first message ends now. If later, sees that an alarm rings by then. */
static gboolean
first_has_ended(InjectionShare *share)
{
  const Message *first = g_sequence_get(g_sequence_get_begin_iter(share->messages));
  const double left = MAX(first->service - share->service, 0);
  const Time now = share->served_until;
  const Time end =
      time_add(now, time_from_picoseconds(left * g_sequence_get_length(share->messages)));

  if (end > now && (share->alarm_at <= now || end < share->alarm_at)) {
    share->alarm_at = end;
    machine_set_alarm(share->machine, &share->alarm, end);
  }
  return end == now;
}

static void
on_alarm(Alarm *alarm)
{
  InjectionShare *share = ALARM_OWNER(alarm, InjectionShare, alarm);

  serve_until_now(share);
  while (!g_sequence_is_empty(share->messages) && first_has_ended(share)) {
    GSequenceIter *first = g_sequence_get_begin_iter(share->messages);
    const Callback injected = ((const Message *) g_sequence_get(first))->injected;
    g_sequence_remove(first);
    callback_run(injected);
  }
}

static InjectionShare *
share_at(Machine *machine, InjectionShare **share)
{
  if (*share == NULL) {
    *share = g_new(InjectionShare, 1);
    **share = (InjectionShare){
        .alarm = {on_alarm}, .machine = machine, .messages = g_sequence_new(g_free)};
  }
  return *share;
}

void
injection_start(Machine *machine, InjectionShare **place, double rate, guint64 bytes,
                Callback injected)
{
  InjectionShare *share = share_at(machine, place);
  const Time alone = time_for_bytes(bytes, rate);
  Message *message = g_new(Message, 1);

  serve_until_now(share);
  *message = (Message){share->service + (double) alone, share->started++, injected};
  g_sequence_insert_sorted(share->messages, message, compare_ends, NULL);
  if (first_has_ended(share))
    machine_set_alarm(machine, &share->alarm, machine->engine.now);
}

void
injection_share_free(InjectionShare *share)
{
  g_sequence_free(share->messages);
  g_free(share);
}
