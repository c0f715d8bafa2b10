#include "sim/hosts/aggregation.h"

#include "sim/base/hash.h"
#include "sim/hosts/deferred.h"
#include "sim/hosts/spin.h"
#include "sim/hosts/work.h"
#include "sim/network_models/reduction_tree.h"

typedef struct Meeting Meeting;

typedef struct {
  Timer timer;
  Meeting *meeting;
  Node *node;
  Aggregation part;
  OpId op;
  EventId cause;
  Time handed_at;
} Member;

struct Meeting {
  guint64 key[4];
  ReductionTree *tree;
  IdMap by_rank;
  int count, entered, served;
  const Member *last; /* to enter */
  gsize length;
  void *sum; /* NULL without data */
  Member members[];
};

typedef struct Aggregations {
  Reducers reducers;
  GHashTable *meetings;
} Aggregations;

/* ---- Meetings ---- */

static guint
hash_key(gconstpointer data)
{
  const guint64 *key = data;
  return (guint) hash_mix(hash_mix(hash_mix(key[0], key[1]), key[2]), key[3]);
}

static gboolean
keys_equal(gconstpointer one, gconstpointer other)
{
  return memcmp(one, other, sizeof((Meeting *) NULL)->key) == 0;
}

static void
meeting_free(gpointer data)
{
  Meeting *meeting = data;

  reduction_tree_free(meeting->tree);
  id_map_clear(&meeting->by_rank, NULL);
  g_free(meeting->sum);
  g_free(meeting);
}

void
aggregations_free(Machine *machine)
{
  if (machine->aggregations == NULL)
    return;
  g_hash_table_unref(machine->aggregations->meetings);
  g_free(machine->aggregations->reducers.free_at);
  g_free(machine->aggregations);
}

static void deliver(gpointer data, int index, Time time);

static Meeting *
meeting_for(Machine *machine, const Aggregation *part)
{
  const guint64 key[] = {part->key[0], part->key[1], part->key[2], part->member(part->group, 0)};

  if (machine->aggregations == NULL) {
    machine->aggregations = g_new(Aggregations, 1);
    *machine->aggregations = (Aggregations){
        {machine->network, NULL}, g_hash_table_new_full(hash_key, keys_equal, NULL, meeting_free)};
  }
  Meeting *meeting = g_hash_table_lookup(machine->aggregations->meetings, key);
  if (meeting != NULL)
    return meeting;

  g_autofree int *nics = g_new(int, part->members);
  meeting = g_malloc0(sizeof *meeting + part->members * sizeof(Member));
  memcpy(meeting->key, key, sizeof key);
  meeting->count = part->members;
  meeting->length = part->length;
  for (int i = 0; i < part->members; i++) {
    const int rank = part->member(part->group, i);
    nics[i] = machine->nodes[rank].nic;
    id_map_set(&meeting->by_rank, rank, &meeting->members[i]);
  }
  meeting->tree = reduction_tree_new(&machine->aggregations->reducers, nics, part->members,
                                     part->length, deliver, meeting);
  g_hash_table_insert(machine->aggregations->meetings, meeting->key, meeting);
  return meeting;
}

/* ---- Coming down ---- */

/* The last member to enter stands as its sender, since the result waited for that one. */
static EventId
report_result(const Member *member)
{
  const Machine *machine = member->node->machine;
  const Member *last = member->meeting->last;
  const gsize length = member->part.takes ? member->meeting->length : 0;
  const Time now = machine->engine.now;
  const Time transfer = MIN(
      time_for_bytes(member->meeting->length, platform_host_bandwidth(machine->config.platform)),
      now - last->handed_at);

  if (!events_wanted(machine->config.events, EVENT_PACKET))
    return member->cause;
  Event event = {.kind = EVENT_PACKET,
                 .cause = last->cause,
                 .rank = last->node->endpoint.rank,
                 .op = last->op,
                 .start = last->handed_at,
                 .time = now,
                 .packet = {.target = member->node->endpoint.rank,
                            .label = "switches",
                            .is_control = length == 0,
                            .needs_progress = TRUE,
                            .bytes = length + machine->costs.header,
                            .latency = now - last->handed_at - transfer,
                            .transfer = transfer}};
  return events_emit(machine->config.events, &event);
}

static void
charge_packet(Node *node, WorkKind kind)
{
  work_charge(node, kind, costs_of_agent(&node->machine->costs, node->running->kind)->per_packet);
}

static void
take_result(gpointer data)
{
  const Member *member = data;
  Meeting *meeting = member->meeting;
  Node *node = member->node;
  const Callback done = member->part.done;

  charge_packet(node, WORK_RECEIVE);
  if (++meeting->served == meeting->count)
    g_hash_table_remove(node->machine->aggregations->meetings, meeting->key);
  callback_run(done);
}

static void
on_result(Timer *timer)
{
  Member *member = (Member *) timer;
  const Meeting *meeting = member->meeting;

  spin_note_offloaded(member->node->machine, -1);
  if (member->part.takes && member->part.result != NULL && meeting->sum != NULL)
    memcpy(member->part.result, meeting->sum, MIN(member->part.length, meeting->length));
  deferred_post(member->node, (Callback){take_result, member}, member->op, report_result(member));
}

static void
deliver(gpointer data, int index, Time time)
{
  Member *member = &((Meeting *) data)->members[index];

  member->timer.fire = on_result;
  engine_set(&member->node->machine->engine, &member->timer, time);
}

/* ---- Going up ---- */

/* In the members' order, so that the bits do not depend on timing. */
static void
add_up(Meeting *meeting)
{
  for (int i = 0; i < meeting->count; i++) {
    const Aggregation *part = &meeting->members[i].part;
    if (!part->gives || part->source == NULL || part->length != meeting->length)
      continue;
    if (meeting->sum == NULL)
      meeting->sum = g_memdup2(part->source, part->length);
    else if (part->apply != NULL)
      part->apply(part->source, meeting->sum, part->length, part->how);
  }
}

/* Until all have entered nothing is under way, and a rank that never does is a deadlock. */
static void
on_entry(Timer *timer)
{
  Member *member = (Member *) timer;
  Meeting *meeting = member->meeting;
  Machine *machine = member->node->machine;

  spin_note_offloaded(machine, -1);
  meeting->last = member;
  if (++meeting->entered == meeting->count) {
    spin_note_offloaded(machine, meeting->count);
    add_up(meeting);
  }
  reduction_tree_enter(meeting->tree, (int) (member - meeting->members), member->part.gives,
                       member->part.takes);
}

void
aggregation_start(Endpoint *endpoint, const Aggregation *aggregation)
{
  Node *node = node_of(endpoint);
  Machine *machine = node->machine;
  Meeting *meeting = meeting_for(machine, aggregation);
  Member *member = id_map_find(&meeting->by_rank, endpoint->rank);
  const gsize length = aggregation->gives ? aggregation->length : 0;

  charge_packet(node, WORK_SEND);
  *member = (Member){{on_entry},   meeting,         node,          *aggregation,
                     endpoint->op, endpoint->cause, node_now(node)};
  machine->network->traffic.messages++;
  machine->network->traffic.wire_bytes += length + machine->costs.header;
  endpoint->counters.network_packets++;
  endpoint->counters.network_bytes += length + machine->costs.header;
  spin_note_offloaded(machine, 1);
  engine_set(
      &machine->engine, &member->timer,
      time_add(member->handed_at, length > machine->costs.inline_limit ? machine->costs.dma : 0));
}
