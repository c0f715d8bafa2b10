#include "sim/study/protocols/world.h"

#include "sim/base/hash.h"
#include "sim/base/regions.h"
#include "sim/core/fiber.h"

#define STACK_SIZE ((gsize) 256 << 10)
#define NONE (-1)

typedef enum {
  ITEM_PACKET, /* these three keep their order, each in its own lane */
  ITEM_RDMA,
  ITEM_REPLY,
  ITEM_LOCAL,
} ItemKind;

typedef struct {
  ItemKind kind;
  int source, target;
  const char *label;
  guint flags;
  OpId op;
  Time clock;              /* of its source */
  int follows[2];          /* items that must happen first */
  int causes[STEP_CAUSES]; /* steps */
  int step;                /* at which it happened */
  gboolean is_late;
  Callback callback;
  Packet packet;
  Rdma rdma;
  guint64 header[PACKET_HEADER_LIMIT / sizeof(guint64)];
  void *bytes;
} Item;

typedef struct {
  Endpoint endpoint;
  World *world;
  Process *process;
  Window *window;
  RegionTable *regions;
  Fiber *fiber;
  Condition awaited;
  gconstpointer awaited_data;
  gboolean started, ended;
  CallEvent call;
  GArray *attempts; /* of guint64: what the call has tried */
  /* Lamport's, so that it is the same in all orders that differ only in steps that commute. */
  Time clock;
  int last_sent[WORLD_MAX_RANKS][ITEM_LOCAL];
  guint collectives;
} Rank;

/* A barrier or a sum. */
typedef struct {
  gboolean is_sum;
  int entered;
  Time clock;
  int causes[STEP_CAUSES];
  guint32 sums[WORLD_MAX_RANKS];
  Request *requests[WORLD_MAX_RANKS];
} Meeting;

struct World {
  int size;
  Rank *ranks;
  const WorldSpec *spec;
  Layout layout;
  EventStream events;
  GPtrArray *items; /* the first `item_count` are this execution's */
  guint item_count;
  GArray *pending, *enabled, *meetings;
  WorldStep step; /* under way */
  int steps;
  int favoured; /* whose retries go first */
  guint64 lottery;
  IdMap bits; /* by object */
};

static Item *
item_at(const World *world, guint id)
{
  return world->items->pdata[id];
}

/* ---- Making items ---- */

static Item *
item_new(Rank *source, ItemKind kind, int target, const char *label, guint flags)
{
  World *world = source->world;
  const guint id = world->item_count++;

  if (id == world->items->len)
    g_ptr_array_add(world->items, g_new(Item, 1));
  g_array_append_val(world->pending, id);

  Item *item = item_at(world, id);
  *item = (Item){.kind = kind,
                 .source = source->endpoint.rank,
                 .target = target,
                 .label = label,
                 .flags = flags,
                 .op = source->endpoint.op,
                 .clock = source->clock,
                 .follows = {NONE, NONE},
                 .causes = {world->steps - 1, NONE, NONE},
                 .step = NONE};
  if (kind == ITEM_LOCAL || flags & PACKET_UNORDERED)
    return item;
  /* RDMA may pass a packet that has arrived and waits for the CPU. */
  item->follows[0] = source->last_sent[target][kind];
  if (kind == ITEM_PACKET)
    item->follows[1] = source->last_sent[target][ITEM_RDMA];
  source->last_sent[target][kind] = (int) id;
  return item;
}

static void
count_attempt(Rank *rank, Item *item, guint64 what, int free_repeats)
{
  const guint64 attempt = (what * HASH_MULTIPLIER + item->kind) * HASH_MULTIPLIER + item->target;
  int repeats = 0;

  for (guint i = 0; i < rank->attempts->len; i++)
    repeats += g_array_index(rank->attempts, guint64, i) == attempt;
  item->is_late = repeats > free_repeats;
  if (!item->is_late)
    g_array_append_val(rank->attempts, attempt);
}

static Item *
post_local(Rank *rank, const char *label, Callback callback)
{
  Item *item = item_new(rank, ITEM_LOCAL, rank->endpoint.rank, label, 0);
  item->callback = callback;
  return item;
}

/* ---- The transport ---- */

static Rank *
rank_at(Endpoint *endpoint, int rank)
{
  return &((Rank *) endpoint)->world->ranks[rank];
}

static void
send_packet(Endpoint *endpoint, const Packet *packet, Callback sent)
{
  Rank *rank = (Rank *) endpoint;
  Item *item = item_new(rank, ITEM_PACKET, packet->peer, packet->label, packet->flags);

  item->packet = *packet;
  item->packet.peer = endpoint->rank;
  item->packet.header = memcpy(item->header, packet->header, packet->header_size);
  item->packet.payload = item->bytes = g_memdup2(packet->payload, packet_payload_size(packet));
  if (packet->flags & PACKET_RETRY)
    count_attempt(rank, item, g_str_hash(packet->label), rank->world->spec->free_retries);
  if (packet->flags & PACKET_BUFFERED)
    callback_run(sent);
  else if (sent.run != NULL)
    post_local(rank, NULL, sent);
}

static void
start_rdma(Endpoint *endpoint, const Rdma *rdma)
{
  Rank *rank = (Rank *) endpoint;
  Item *item = item_new(rank, ITEM_RDMA, rdma->target, rdma->label, rdma->flags);

  item->rdma = *rdma;
  item->bytes = g_memdup2(rdma->source, rdma->length);
  if (rdma->flags & PACKET_CONTROL)
    count_attempt(rank, item,
                  (*(guint64 *) item->bytes * HASH_MULTIPLIER + rdma->offset) * HASH_MULTIPLIER +
                      (guintptr) rdma->how,
                  rank->world->spec->free_retries);
}

static void
expose(Endpoint *endpoint, RegionId id, const Region *region)
{
  regions_expose(&((Rank *) endpoint)->regions, id, region);
}

static const Region *
find_region(Endpoint *endpoint, int rank, RegionId id)
{
  return regions_find(rank_at(endpoint, rank)->regions, id);
}

static void
emit(Rank *rank, Event event)
{
  World *world = rank->world;

  event.rank = rank->endpoint.rank;
  event.time = world->steps * WORLD_STEP_TIME;
  if (events_wanted(&world->events, event.kind))
    events_emit(&world->events, &event);
}

static void
enter(Endpoint *endpoint, const char *name, Site site)
{
  Rank *rank = (Rank *) endpoint;

  rank->call = (CallEvent){name, site, rank->world->steps * WORLD_STEP_TIME};
  g_array_set_size(rank->attempts, 0);
  emit(rank, (Event){.kind = EVENT_CALL_BEGIN, .start = rank->call.began, .call = rank->call});
}

static void
leave(Endpoint *endpoint)
{
  Rank *rank = (Rank *) endpoint;
  emit(rank, (Event){.kind = EVENT_CALL_END, .start = rank->call.began, .call = rank->call});
}

static void
wait_until(Endpoint *endpoint, Condition condition, gconstpointer data)
{
  Rank *rank = (Rank *) endpoint;
  const OpId op = endpoint->op;

  if (condition(data))
    return;
  rank->awaited = condition;
  rank->awaited_data = data;
  fiber_suspend(rank->fiber);
  endpoint->op = op;
}

static void
set_flag(gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static gboolean
flag_is_set(gconstpointer flag)
{
  return *(const gboolean *) flag;
}

static void
set_timer(Endpoint *endpoint, G_GNUC_UNUSED Time delay, Callback callback)
{
  Rank *rank = (Rank *) endpoint;
  count_attempt(rank, post_local(rank, NULL, callback), (guintptr) callback.run,
                rank->world->spec->free_retries);
}

/* Any number of packets may be handled meanwhile. */
static void
pause_rank(Endpoint *endpoint, Time duration)
{
  gboolean over = FALSE;
  set_timer(endpoint, duration, (Callback){set_flag, &over});
  wait_until(endpoint, flag_is_set, &over);
}

static void
poll_once(Endpoint *endpoint, G_GNUC_UNUSED PollKind kind)
{
  pause_rank(endpoint, 0);
}

static void
run_at_once(G_GNUC_UNUSED Endpoint *endpoint, Callback callback)
{
  callback_run(callback);
}

static Time
clock_of(Endpoint *endpoint)
{
  return ((Rank *) endpoint)->clock;
}

static void
charge(G_GNUC_UNUSED Endpoint *endpoint, G_GNUC_UNUSED WorkKind kind, G_GNUC_UNUSED guint64 amount)
{
}

static const FabricOps fabric = {
    .send = send_packet, .rdma = start_rdma, .expose = expose, .region = find_region};
static const ProgressOps progress = {.enter = enter,
                                     .poll = poll_once,
                                     .wait = wait_until,
                                     .leave = leave,
                                     .run_steps = run_at_once,
                                     .after_work = run_at_once};
static const CostOps cost = {
    .now = clock_of, .charge = charge, .compute = pause_rank, .timer = set_timer};

/* ---- Collectives ---- */

static void
request_free(Request *request)
{
  g_free(request);
}

static void
finish_request(gpointer request)
{
  request_finish(request);
}

static Meeting *
meeting_at(const World *world, guint index)
{
  return &g_array_index(world->meetings, Meeting, index);
}

/* Ranks that enter different collectives never get out. */
static Request *
meet(Window *window, gboolean is_sum, const ProtoCount *counts, gsize length)
{
  static const RequestClass class = {.kind = REQUEST_COLLECTIVE, .destroy = request_free};
  Rank *rank = (Rank *) window->endpoint;
  World *world = rank->world;
  Request *request = g_new(Request, 1);

  request_init(request, &class, rank->process);
  if (rank->collectives == world->meetings->len)
    g_array_append_val(world->meetings,
                       ((Meeting){.is_sum = is_sum, .causes = {NONE, NONE, NONE}}));
  Meeting *meeting = meeting_at(world, rank->collectives++);
  if (meeting->is_sum != is_sum)
    return request;

  for (gsize i = 0; i < length; i++)
    meeting->sums[counts[i].rank] += counts[i].count;
  meeting->requests[rank->endpoint.rank] = request;
  meeting->clock = MAX(meeting->clock, rank->clock);
  meeting->causes[meeting->entered++ % STEP_CAUSES] = world->steps - 1;
  for (int i = 0; meeting->entered == world->size && i < world->size; i++) {
    Item *item = post_local(&world->ranks[i], is_sum ? "sum" : "barrier",
                            (Callback){finish_request, meeting->requests[i]});
    item->op = meeting->requests[i]->op;
    item->clock = meeting->clock;
    item->source = rank->endpoint.rank;
    memcpy(item->causes, meeting->causes, sizeof item->causes);
  }
  return request;
}

static Request *
start_barrier(Window *window)
{
  return meet(window, FALSE, NULL, 0);
}

static guint32
sum_counts(Window *window, const ProtoCount *counts, gsize length)
{
  const Rank *rank = (Rank *) window->endpoint;
  const guint index = rank->collectives;

  window_conclude(meet(window, TRUE, counts, length));
  return meeting_at(rank->world, index)->sums[rank->endpoint.rank];
}

/* ---- Steps ---- */

void
world_use(guint64 object, gboolean writes, gpointer data)
{
  World *world = data;

  /* Objects that share a bit only cost some executions. */
  if (id_map_find(&world->bits, (gint64) object) == NULL)
    id_map_set(&world->bits, (gint64) object, GUINT_TO_POINTER(world->bits.count + 1));
  const guint64 bit =
      (guint64) 1 << GPOINTER_TO_UINT(id_map_find(&world->bits, (gint64) object)) % 64;
  *(writes ? &world->step.writes : &world->step.reads) |= bit;
}

/* These lie apart from a monitor's objects. Place 0 is the CPU, and the others are words. */
static guint64
object_at(int rank, gsize place)
{
  return (guint64) 1 << 62 | (guint64) rank << 32 | place;
}

static void
serve_rdma(Rank *target, const Item *item)
{
  World *world = target->world;
  const Rdma *rdma = &item->rdma;
  const gboolean is_word = (rdma->flags & PACKET_CONTROL) != 0;
  const guint64 *word = is_word ? &target->window->words[rdma->offset / sizeof *word] : NULL;
  const guint64 before = is_word ? *word : 0;
  g_autofree void *old = rdma_reads(rdma) ? g_malloc0(rdma->length) : NULL;

  const gboolean writes = regions_apply(target->regions, rdma, item->bytes, rdma->compare, old);
  if (is_word)
    world_use(object_at(item->target, 1 + rdma->offset), *word != before, world);
  else
    emit(target,
         (Event){.kind = EVENT_RMA_APPLIED, .op = item->op, .applied = {old != NULL, writes}});
  if (rdma->done.run == NULL)
    return;

  Item *reply =
      item_new(target, ITEM_REPLY, item->source, old != NULL ? "reply" : "ack", rdma->flags);
  reply->clock = item->clock;
  reply->rdma = *rdma;
  reply->bytes = g_steal_pointer(&old);
}

static void
run_on_cpu(Rank *rank, const Item *item)
{
  Endpoint *endpoint = &rank->endpoint;

  world_use(object_at(item->target, 0), TRUE, rank->world);
  rank->clock = MAX(rank->clock, item->clock) + WORLD_STEP_TIME;
  if (item->kind == ITEM_PACKET) {
    endpoint->listeners[item->packet.channel].handle(
        &item->packet, endpoint->listeners[item->packet.channel].data);
  } else if (item->kind == ITEM_REPLY) {
    if (item->bytes != NULL)
      memcpy(item->rdma.result, item->bytes, item->rdma.length);
    callback_run(item->rdma.source_free);
    callback_run(item->rdma.done);
  } else {
    callback_run(item->callback);
  }
  if (rank->awaited != NULL && rank->awaited(rank->awaited_data)) {
    rank->awaited = NULL;
    fiber_resume(rank->fiber);
  }
}

WorldStep
world_step(World *world, guint id)
{
  Item *item = item_at(world, id);
  Rank *target = &world->ranks[item->target];
  guint place = 0;

  while (g_array_index(world->pending, guint, place) != id)
    place++;
  g_array_remove_index(world->pending, place);
  item->step = world->steps++;
  for (int i = 0; i < 2; i++)
    if (item->follows[i] != NONE)
      item->causes[1 + i] = item_at(world, item->follows[i])->step;
  world->step =
      (WorldStep){.item = id, .writes = item->is_late ? G_MAXUINT64 : 0, .is_retry = item->is_late};
  memcpy(world->step.causes, item->causes, sizeof item->causes);

  if (item->label != NULL)
    emit(&world->ranks[item->source],
         (Event){
             .kind = EVENT_PACKET,
             .op = item->op,
             .start = (item->causes[0] + 1) * WORLD_STEP_TIME,
             .packet = {.target = item->target,
                        .label = item->label,
                        .is_control = item->kind == ITEM_LOCAL || item->flags & PACKET_CONTROL}});
  target->endpoint.op = item->op;
  if (item->kind == ITEM_RDMA)
    serve_rdma(target, item);
  else
    run_on_cpu(target, item);
  return world->step;
}

static gboolean
can_happen(const World *world, const Item *item)
{
  for (int i = 0; i < 2; i++)
    if (item->follows[i] != NONE && item_at(world, item->follows[i])->step == NONE)
      return FALSE;
  return TRUE;
}

/* Ranks that retried in step would collide for ever, as their back-off has no length here. So one
 * goes on for a while, and then a lottery picks the next. */
static void
enable_one_retry(World *world)
{
  guint best = 0;
  int nearest = G_MAXINT;

  world->lottery = world->lottery * HASH_MULTIPLIER + 1;
  if (world->lottery >> 61 == 0)
    world->favoured = (int) ((world->lottery >> 32) % world->size);
  for (guint i = 0; i < world->pending->len; i++) {
    const guint id = g_array_index(world->pending, guint, i);
    const int distance = (item_at(world, id)->source - world->favoured + world->size) % world->size;
    if (distance < nearest && can_happen(world, item_at(world, id))) {
      best = id;
      nearest = distance;
    }
  }
  g_array_append_val(world->enabled, best);
}

const GArray *
world_enabled(World *world)
{
  g_array_set_size(world->enabled, 0);
  for (guint i = 0; i < world->pending->len; i++) {
    const guint id = g_array_index(world->pending, guint, i);
    if (!item_at(world, id)->is_late && can_happen(world, item_at(world, id)))
      g_array_append_val(world->enabled, id);
  }
  if (world->enabled->len == 0 && world->pending->len > 0)
    enable_one_retry(world);
  return world->enabled;
}

int
world_steps(const World *world)
{
  return world->steps;
}

/* ---- Executions ---- */

static void
run_rank(gpointer data)
{
  static const WindowCollectives meetings = {start_barrier, sum_counts};
  static const WindowSpec part = {
      .flavor = MPI_WIN_FLAVOR_ALLOCATE, .size = sizeof(guint64), .unit = 1};
  Rank *rank = data;

  for (;;) {
    window_create(comm_world(rank->process), &part, &rank->window);
    rank->window->collectives = &meetings;
    wait_until(&rank->endpoint, flag_is_set, &rank->started);
    rank->world->spec->main(rank->window, rank->world->spec->data);
    rank->ended = TRUE;
    emit(rank, (Event){.kind = EVENT_RANK_END});
    fiber_suspend(rank->fiber);
  }
}

static void
forget_items(World *world)
{
  for (guint i = 0; i < world->item_count; i++)
    g_free(item_at(world, i)->bytes);
  world->item_count = world->steps = 0;
  g_array_set_size(world->pending, 0);
  g_array_set_size(world->meetings, 0);
  for (int i = 0; i < world->size; i++) {
    world->ranks[i].clock = 0;
    memset(world->ranks[i].last_sent, NONE, world->size * sizeof *world->ranks[i].last_sent);
  }
}

EventStream *
world_new_events(World *world)
{
  world->events = (EventStream){0};
  return &world->events;
}

void
world_begin(World *world, const WorldSpec *spec)
{
  static const Launch launch = {0};
  const guint64 wanted = world->events.wanted;

  world->spec = spec;
  world->layout = (Layout){.hosts = world->size, .host_of_rank = spec->host_of_rank};
  world->lottery = world->favoured = 0;
  forget_items(world);
  for (int i = 0; i < world->size; i++) {
    Rank *rank = &world->ranks[i];
    rank->endpoint = (Endpoint){.fabric = &fabric,
                                .progress = &progress,
                                .cost = &cost,
                                .settings = spec->settings,
                                .layout = &world->layout,
                                .events = &world->events,
                                .rank = i,
                                .size = world->size};
    rank->process = process_new(&rank->endpoint, &launch);
    rank->started = rank->ended = FALSE;
    rank->collectives = 0;
    rank->call = (CallEvent){.name = "MPI_Win_allocate"};
  }
  /* Creating the window is no part of the execution. */
  world->events.wanted &= EVENT_BIT(EVENT_WINDOW);
  for (int i = 0; i < world->size; i++)
    fiber_resume(world->ranks[i].fiber);
  while (world->pending->len > 0)
    world_step(world, g_array_index(world->pending, guint, 0));
  world->events.wanted = wanted;
  forget_items(world);
  for (int i = 0; i < world->size; i++)
    post_local(&world->ranks[i], NULL, (Callback){set_flag, &world->ranks[i].started});
}

void
world_end(World *world)
{
  world->events.wanted = 0;
  for (int i = 0; i < world->size; i++) {
    g_clear_pointer(&world->ranks[i].process, process_free);
    g_clear_pointer(&world->ranks[i].regions, regions_free);
  }
}

Window *
world_window(const World *world, int rank)
{
  return world->ranks[rank].window;
}

const char *
world_call(const World *world, int rank)
{
  return world->ranks[rank].ended ? NULL : world->ranks[rank].call.name;
}

World *
world_new(int ranks)
{
  World *world = g_new(World, 1);

  *world = (World){.size = ranks,
                   .ranks = g_new0(Rank, ranks),
                   .items = g_ptr_array_new_with_free_func(g_free),
                   .pending = g_array_new(FALSE, FALSE, sizeof(guint)),
                   .enabled = g_array_new(FALSE, FALSE, sizeof(guint)),
                   .meetings = g_array_new(FALSE, FALSE, sizeof(Meeting))};
  for (Rank *rank = world->ranks; rank < world->ranks + ranks; rank++) {
    rank->world = world;
    rank->attempts = g_array_new(FALSE, FALSE, sizeof(guint64));
    rank->fiber = fiber_new(STACK_SIZE, run_rank, rank);
    if (rank->fiber == NULL)
      g_error("there is no room for a rank's stack");
  }
  return world;
}

void
world_free(World *world)
{
  forget_items(world);
  for (int i = 0; i < world->size; i++) {
    fiber_free(world->ranks[i].fiber);
    g_array_unref(world->ranks[i].attempts);
  }
  id_map_clear(&world->bits, NULL);
  g_ptr_array_unref(world->items);
  g_array_unref(world->pending);
  g_array_unref(world->enabled);
  g_array_unref(world->meetings);
  g_free(world->ranks);
  g_free(world);
}
