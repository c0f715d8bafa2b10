#include "sim/study/exploration/matching.h"

#include "sim/base/hash.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/matcher.h"
#include "sim/runtime/p2p.h"
#include "sim/study/exploration/polls.h"

/* The details of a receive or a probe. */
typedef struct {
  Receive *receive; /* NULL for a probe */
  Arrival *arrival;
  int sender;
  guint earlier; /* how many receives the rank had posted */
} Posted;

static gboolean
fits(const Envelope *pattern, const Envelope *message)
{
  return pattern->context == message->context &&
         (pattern->source == P2P_ANY || pattern->source == message->source) &&
         (pattern->tag == P2P_ANY || pattern->tag == message->tag);
}

static ExploredRank *
rank_of(const Activity *activity)
{
  return &execution->ranks[activity->move.rank];
}

void
matching_look(void)
{
  for (int i = 0; i < execution->size; i++) {
    ExploredRank *rank = &execution->ranks[i];
    for (const GList *item = rank->process->matcher.arrivals.head; item; item = item->next) {
      const ArrivalInfo *info = p2p_arrival_info(item->data);
      Activity *send = activity_of(info->send_op);
      if (send == NULL || !send->is_in_transit)
        continue;
      send->is_in_transit = FALSE;
      send->envelope = info->envelope;
      g_ptr_array_add(rank->messages, send);
    }
  }
}

/* ---- Receives and probes ---- */

static int
count_senders(const Activity *activity)
{
  return activity->envelope.source == P2P_ANY ? execution->size : 1;
}

/* Senders go by their rank in the communicator. */
static Envelope
pattern_for(const Activity *activity, int answer)
{
  Envelope pattern = activity->envelope;

  if (pattern.source == P2P_ANY)
    pattern.source = answer;
  return pattern;
}

static Arrival *
arrival_for(const Activity *activity, int answer)
{
  return p2p_probe(rank_of(activity)->process, pattern_for(activity, answer));
}

/* A message goes to the first receive that it fits. */
static Offer
offer_message(const Activity *activity, int answer)
{
  const Arrival *arrival = arrival_for(activity, answer);

  for (guint i = 0; arrival != NULL && execution->open->pdata[i] != activity; i++) {
    const Activity *other = execution->open->pdata[i];
    if (other->move.kind == MOVE_MATCH && other->move.rank == activity->move.rank &&
        fits(&other->envelope, &p2p_arrival_info(arrival)->envelope))
      return OFFER_NO;
  }
  return arrival != NULL ? OFFER_YES : OFFER_NO;
}

/* Finds the sender's first message that no earlier receive took, and adds those receives. */
static const Activity *
message_left_for(const Activity *activity, int answer, Past *past)
{
  const GPtrArray *messages = rank_of(activity)->messages;
  const Envelope pattern = pattern_for(activity, answer);

  for (guint i = 0; i < messages->len; i++) {
    const Activity *send = messages->pdata[i];
    if (!fits(&pattern, &send->envelope))
      continue;
    if (send->partner == NULL || send->partner->move.serial >= activity->move.serial)
      return send;
    past_join(past, &send->partner->done);
  }
  return NULL;
}

static gboolean
add_message_causes(const Activity *activity, int answer, Past *past)
{
  const ExploredRank *rank = rank_of(activity);
  const Posted *posted = activity->details;
  const Activity *send = message_left_for(activity, answer, past);

  if (send == NULL)
    return FALSE;
  past_join(past, &send->begun);
  for (guint i = 0; rank->has_wildcards && i < posted->earlier; i++) {
    const Activity *other = rank->receives->pdata[i];
    if (!fits(&other->envelope, &send->envelope))
      continue;
    if (other->is_open)
      return FALSE;
    past_join(past, &other->done);
  }
  return TRUE;
}

static void
deliver(gpointer data)
{
  const Activity *activity = data;
  const Posted *posted = activity->details;

  p2p_receive_claimed(rank_of(activity)->process, posted->arrival, posted->receive);
}

static void
consume(Activity *activity, const Arrival *arrival)
{
  Activity *send = activity_of(p2p_arrival_info(arrival)->send_op);

  if (send == NULL)
    return;
  send->partner = activity;
  if (send->is_synchronous)
    send->done = past_copy(&activity->done);
}

static void
match(Activity *activity)
{
  Posted *posted = activity->details;

  posted->arrival = arrival_for(activity, activity->move.answer);
  posted->sender = p2p_arrival_info(posted->arrival)->sender;
  if (posted->receive != NULL || strstr(activity->call, "Mprobe") != NULL ||
      strstr(activity->call, "Improbe") != NULL)
    consume(activity, posted->arrival);
  if (posted->receive == NULL)
    return;
  p2p_claim(rank_of(activity)->process, posted->arrival);
  rank_run(rank_of(activity), activity->op, (Callback){deliver, activity});
}

static char *
describe_match(const Activity *activity)
{
  const Posted *posted = activity->details;

  if (activity->move.answer == ANSWER_NONE)
    return g_strdup_printf("%s finds no message", activity->call);
  return g_strdup_printf("%s %s the message from rank %d", activity->call,
                         posted->receive != NULL ? "takes" : "finds", posted->sender);
}

static const ActivityClass match_class = {count_senders, offer_message, add_message_causes, match,
                                          describe_match};

static void
post(ExploredRank *rank, Activity *activity, Envelope pattern, Receive *receive)
{
  activity->envelope = pattern;
  activity->details =
      g_memdup2(&(Posted){.receive = receive, .earlier = rank->receives->len}, sizeof(Posted));
  activity->is_certain = pattern.source != P2P_ANY;
  rank->has_wildcards |= pattern.source == P2P_ANY || pattern.tag == P2P_ANY;
}

gboolean
matching_take_receive(Process *process, Receive *receive)
{
  ExploredRank *rank = &execution->ranks[process->rank];
  Activity *activity = activity_of(process->endpoint->op);

  if (receive->is_step || activity == NULL || activity->class != &match_class)
    return FALSE;
  post(rank, activity, receive->link.envelope, receive);
  g_ptr_array_add(rank->receives, activity);
  activity_open(activity);
  return TRUE;
}

gboolean
matching_withdraw_receive(Process *process, Receive *receive)
{
  for (guint i = 0; i < execution->open->len; i++) {
    Activity *activity = execution->open->pdata[i];
    if (activity->class == &match_class && ((Posted *) activity->details)->receive == receive) {
      activity_close(activity);
      activity->done = past_copy(&execution->ranks[process->rank].present);
      return TRUE;
    }
  }
  return FALSE;
}

gboolean
matching_probe(Process *process, Envelope *pattern, gboolean blocks)
{
  ExploredRank *rank = &execution->ranks[process->rank];
  Activity *activity = activity_begin(rank, &match_class, MOVE_PROBE);

  post(rank, activity, *pattern, NULL);
  activity->is_certain &= blocks;
  const int answer = poll_decide(rank, activity, hash_mix(pattern->source, pattern->tag), blocks);
  if (answer != ANSWER_NONE)
    *pattern = pattern_for(activity, answer);
  return answer != ANSWER_NONE;
}

/* ---- Events ---- */

static void
on_message(ExploredRank *rank, const Event *event)
{
  const MessageEvent *message = event->message;

  if (message->partition) {
    execution_note_gap(GAP_PARTITION);
    return;
  }
  const gboolean is_send = event->kind == EVENT_SEND, is_void = message->peer == MPI_PROC_NULL;
  Activity *activity = activity_begin(rank, is_send ? NULL : &match_class, MOVE_MATCH);

  activity_name(activity, event->op);
  activity->is_in_transit = is_send && !is_void;
  activity->is_synchronous = activity->is_in_transit && message->synchronous;
  activity->is_standard = activity->is_in_transit && !message->synchronous && !message->buffered;
  if (is_void || (is_send && !message->synchronous))
    activity->done = past_copy(&activity->begun);
}

/* Whether its algorithm may make a rank wait for one whose data it does not need. */
static gboolean
may_relay(const CollectiveEvent *call)
{
  return call->comm->size > 2 && (call->has_root || g_str_has_suffix(call->name, "can"));
}

static void
on_collective(ExploredRank *rank, const Event *event)
{
  const CollectiveEvent *call = event->collective;
  const Comm *comm = call->comm;
  Activity *activity = activity_begin(rank, NULL, MOVE_MATCH);

  activity_name(activity, event->op);
  activity->done = past_copy(&activity->begun);
  if (may_relay(call))
    execution_note_gap(GAP_EARLY_RETURN);
  if (collective_is_neighbourhood(call))
    return;
  activity->meeting = meeting_next(
      rank, comm->id, comm->size + (comm_is_inter(comm) ? group_size(comm->peers) : 0));
  meeting_arrive(activity->meeting, rank);
}

/* A collective orders its ranks as far as its messages do. */
static void
on_schedule(const Event *event)
{
  Activity *own = activity_of(event->op);

  if (event->kind == EVENT_STEP_MATCH) {
    const Activity *sender = activity_of(event->match.send_op);
    if (own != NULL && sender != NULL && own->done.words != NULL)
      past_join(&own->done, &sender->done);
  } else if (own != NULL) {
    own->communicates = TRUE;
  }
}

/* The wait for a cancelled send returns, whatever the other ranks do. */
static void
on_cancel(const Event *event)
{
  Activity *activity = activity_of(event->op);

  execution_note_gap(GAP_CANCEL);
  if (activity != NULL)
    activity->is_standard = FALSE;
}

static gboolean
is_received(gconstpointer send)
{
  return ((const Activity *) send)->partner != NULL;
}

static void
on_completion(ExploredRank *rank, const Activity *activity)
{
  if (activity == NULL)
    return;
  past_join(&rank->present, &activity->done);
  if (activity->is_picked ||
      machine_running_rank(job_machine(execution->job)) != activity->move.rank)
    return;
  if (activity->is_standard) {
    if (!is_received(activity))
      ENDPOINT_EMIT(rank->process->endpoint, EVENT_AWAIT, event.op = activity->op);
    rank_may_hold(rank, is_received, activity, "its message to be received");
  } else if (activity->meeting != NULL && activity->communicates) {
    if (!meeting_is_full(activity->meeting))
      ENDPOINT_EMIT(rank->process->endpoint, EVENT_AWAIT, event.op = activity->op);
    rank_may_hold(rank, meeting_is_full, activity->meeting, "all ranks to join the collective");
  }
}

static void
on_event(const Event *event, G_GNUC_UNUSED gpointer unused)
{
  ExploredRank *rank = &execution->ranks[event->rank];

  if (event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE)
    on_message(rank, event);
  else if (event->kind == EVENT_COLLECTIVE)
    on_collective(rank, event);
  else if (event->kind == EVENT_COMPLETION)
    on_completion(rank, activity_of(event->op));
  else if (event->kind == EVENT_CANCEL)
    on_cancel(event);
  else if (event->kind == EVENT_FILE_ACCESS)
    execution_note_gap(GAP_FILE);
  else
    on_schedule(event);
}

void
matching_observe(EventStream *events)
{
  events_observe(events,
                 EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_RECEIVE) | EVENT_BIT(EVENT_COLLECTIVE) |
                     EVENT_BIT(EVENT_COMPLETION) | EVENT_BIT(EVENT_CANCEL) |
                     EVENT_BIT(EVENT_FILE_ACCESS) | EVENT_BIT(EVENT_SCHEDULE) |
                     EVENT_BIT(EVENT_STEP_MATCH),
                 on_event, NULL);
}
