#include "sim/hosts/streams.h"

#include "sim/hosts/pacing.h"
#include "sim/hosts/progress.h"

/* What waits for the same CPU, and for the same gate of the same NIC. */
typedef struct {
  WorkStream stream;
  LaneKind kind;
  ItemQueue items;
} Lane;

struct RankStreams {
  Timer timer;
  Time timer_at, settled_at;
  Node *node;
  guint64 age;   /* if not 0, of the step whose end is being handled; its successors have it */
  GArray *lanes; /* those that are not empty */
  Agent *cpus;
  Pacing *nics; /* only their gates; NULL unless the costs are paced */
};

static void
wake_at(RankStreams *streams, Time time)
{
  Engine *engine = &streams->node->machine->engine;

  if (streams->timer_at >= engine->now && streams->timer_at <= time)
    return;
  streams->timer_at = time;
  engine_set(engine, &streams->timer, time);
}

static Time
opens_at(const RankStreams *streams, const Lane *lane)
{
  const Time free_at = streams->cpus[lane->stream.cpu].free_at;

  if (lane->kind == LANE_RECEIVES)
    return lane->items.head->ready;
  if (streams->nics == NULL || lane->kind == LANE_COMPUTATIONS)
    return free_at;
  const Pacing *nic = &streams->nics[lane->stream.nic];
  return MAX(free_at, lane->kind == LANE_SENDS ? nic->send_gate : nic->receive_gate);
}

static gboolean
is_older(const Lane *one, const Lane *other)
{
  const guint64 age = one->items.head->age, other_age = other->items.head->age;
  return age != other_age ? age < other_age : one->kind < other->kind;
}

/* The lane with the oldest work that can go now, or -1. */
static int
oldest_open(RankStreams *streams)
{
  const Lane *lanes = (const Lane *) streams->lanes->data;
  const Time now = streams->node->machine->engine.now;
  Time first_opening = G_MAXINT64;
  int oldest = -1;

  for (int i = 0; i < (int) streams->lanes->len; i++) {
    const Time opening = opens_at(streams, &lanes[i]);
    if (opening > now)
      first_opening = MIN(first_opening, opening);
    else if (oldest < 0 || is_older(&lanes[i], &lanes[oldest]))
      oldest = i;
  }
  if (oldest < 0 && first_opening != G_MAXINT64)
    wake_at(streams, first_opening);
  return oldest;
}

/* What follows a send, and is no send itself, was deferred until its start. The rank's own CPU is
 * kept busy until all the others are free, so that it ends last. */
static void
run_lane(RankStreams *streams, guint index)
{
  Node *node = streams->node;
  Lane *lane = &g_array_index(streams->lanes, Lane, index);
  const Lane taken = *lane;
  Item *item = item_queue_pop(&lane->items), *follower = lane->items.head;
  Agent *cpu = &streams->cpus[taken.stream.cpu];
  Pacing *own_pacing = node->pacing;

  if (taken.kind == LANE_SENDS && follower != NULL && !follower->is_packet)
    item_queue_pop(&lane->items);
  else
    follower = NULL;
  if (lane->items.head == NULL)
    g_array_remove_index_fast(streams->lanes, index);

  node->endpoint.stream = taken.stream;
  node->pacing = streams->nics != NULL ? &streams->nics[taken.stream.nic] : NULL;
  progress_run_on(node, cpu, item, taken.kind == LANE_PACKETS);
  if (follower != NULL)
    progress_run_on(node, cpu, follower, FALSE);
  node->pacing = own_pacing;
  node->cpu.free_at = MAX(node->cpu.free_at, cpu->free_at);
}

/* Of what becomes possible at one moment the oldest goes first, so the timer is set once more,
 * behind all the others for that moment. */
static void
on_timer(Timer *timer)
{
  RankStreams *streams = (RankStreams *) timer;
  const Engine *engine = &streams->node->machine->engine;

  if (streams->timer_at != engine->now)
    return;
  streams->timer_at = -1;
  if (streams->settled_at != engine->now) {
    streams->settled_at = engine->now;
    wake_at(streams, engine->now);
    return;
  }
  for (int lane; !engine->halted && (lane = oldest_open(streams)) >= 0;)
    run_lane(streams, lane);
  progress_serve(streams->node);
}

void
streams_queue(Node *node, WorkStream stream, LaneKind kind, Item *item)
{
  RankStreams *streams = &node->machine->streams[node->endpoint.rank];
  const Lane wanted = {stream, kind, {0}};
  guint index = 0;

  if (kind != LANE_PACKETS)
    item->age = streams->age != 0 ? streams->age : ++node->machine->last_age;
  for (; index < streams->lanes->len; index++) {
    const Lane *lane = &g_array_index(streams->lanes, Lane, index);
    if (lane->kind == kind && lane->stream.cpu == stream.cpu && lane->stream.nic == stream.nic)
      break;
  }
  if (index == streams->lanes->len)
    g_array_append_val(streams->lanes, wanted);
  item->ready =
      kind == LANE_RECEIVES ? streams->cpus[stream.cpu].free_at : node->machine->engine.now;
  item_queue_push(&g_array_index(streams->lanes, Lane, index).items, item);
  wake_at(streams, node->machine->engine.now);
}

void
streams_run_free(Node *node, Item *item)
{
  RankStreams *streams = &node->machine->streams[node->endpoint.rank];
  Agent idle = {.kind = AGENT_CPU};

  streams->age = item->age;
  progress_run_on(node, &idle, item, FALSE);
  streams->age = 0;
  node->cpu.free_at = MAX(node->cpu.free_at, idle.free_at);
  progress_serve(node);
}

void
streams_init(Machine *machine, int cpus, int nics)
{
  machine->streams = g_new(RankStreams, machine->config.ranks);
  for (int rank = 0; rank < machine->config.ranks; rank++)
    machine->streams[rank] =
        (RankStreams){.timer = {on_timer},
                      .timer_at = -1,
                      .settled_at = -1,
                      .node = &machine->nodes[rank],
                      .lanes = g_array_new(FALSE, FALSE, sizeof(Lane)),
                      .cpus = g_new0(Agent, cpus),
                      .nics = machine->costs.paced ? g_new0(Pacing, nics) : NULL};
}

void
streams_free(Machine *machine)
{
  for (int rank = 0; machine->streams != NULL && rank < machine->config.ranks; rank++) {
    g_array_unref(machine->streams[rank].lanes);
    g_free(machine->streams[rank].cpus);
    g_free(machine->streams[rank].nics);
  }
  g_free(machine->streams);
}
