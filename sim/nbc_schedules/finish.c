/* From a builder's steps to a schedule, which shares a recent one's graph if it can. */
#include "sim/base/hash.h"
#include "sim/nbc_schedules/schedule_private.h"

#include <string.h>

/* Enough for the roles that an algorithm gives its ranks in turn. */
#define RECENT_GRAPHS 4

typedef struct {
  StepGraph *graph;
  Edge *edges; /* as its builder added them */
  guint edge_count;
} RecentGraph;

/* The one used last comes first. */
static RecentGraph recent[RECENT_GRAPHS];

static gboolean
is_message(const StoredStep *step)
{
  return step->kind == STEP_SEND || step->kind == STEP_RECV;
}

static gboolean
has_peer(const StoredStep *step)
{
  return is_message(step) || step->kind > STEP_JOIN;
}

static gboolean
is_numbered(const StoredStep *step)
{
  return is_message(step) || step->kind == STEP_SIGNAL || step->kind == STEP_WAIT;
}

/* ---- A new graph ---- */

/* Moves `size` bytes to the end of the graph's allocation. */
static gpointer
append(guint8 **end, gconstpointer items, gsize size)
{
  gpointer start = *end;
  if (size > 0 && items != NULL)
    memcpy(start, items, size);
  *end += size;
  return start;
}

static int
compare_waiters(gconstpointer one, gconstpointer other)
{
  const Edge *a = one, *b = other;
  return a->step != b->step ? (int) a->step - (int) b->step : (int) a->on_start - (int) b->on_start;
}

static void
order_by_waiter(Edge *edges, guint count)
{
  for (guint i = 1; i < count; i++)
    if (edges[i].step < edges[i - 1].step) {
      qsort(edges, count, sizeof *edges, compare_waiters);
      return;
    }
}

/* A counting sort of the edges by the step that they leave, backwards so that each list is in the
 * order of its waiters. */
static void
store_successors(StepGraph *graph, Edge *edges, guint count)
{
  guint32 end = 0, counter = graph->counter_count + 1;

  order_by_waiter(edges, count);
  graph->steps[graph->step_count] = (StoredStep){0};
  for (int id = 0; id <= graph->step_count; id++)
    graph->steps[id].successors = end += graph->steps[id].successors;
  for (guint i = count; i-- > 0;) {
    const Edge edge = edges[i];
    const guint32 waits = graph->steps[edge.step].waits;

    if (waits > 1 && (i + 1 == count || edges[i + 1].step != edge.step))
      graph->counters[--counter - 1] = waits;
    graph->successors[--graph->steps[edge.required].successors] =
        (Successor){edge.step, edge.on_start, waits > 1 ? counter : 0};
    graph->has_start_edges |= edge.on_start;
  }
}

/* A message's tag is how many went to, or came from, the same peer before it. */
static void
number_messages(StepGraph *graph)
{
  const guint mask = (2U << g_bit_storage(graph->step_count)) - 1;
  g_autofree const StoredStep **latest = g_new0(const StoredStep *, mask + 1);

  for (StoredStep *step = graph->steps; step < graph->steps + graph->step_count; step++) {
    if (!is_numbered(step))
      continue;
    guint slot = (guint) hash_number(2 * (guint64) step->peer + step->kind) & mask;
    while (latest[slot] != NULL &&
           (latest[slot]->peer != step->peer || latest[slot]->kind != step->kind))
      slot = (slot + 1) & mask;
    step->tag = latest[slot] != NULL ? latest[slot]->tag + 1 : 0;
    latest[slot] = step;
  }
}

/* In an input or output that has a block for each peer, those blocks are renumbered too. A put or
 * get may name one beyond the end. */
static void
mark_block(const StepGraph *graph, Place *place, gsize length)
{
  const Slot slot = *place & PLACE_SLOT;
  const gsize offset = *place >> PLACE_OFFSET_SHIFT;

  if ((slot == SLOT_SEND || slot == SLOT_RECV) &&
      graph->slot_lengths[slot] == length * graph->peers && length > 0 && offset % length == 0 &&
      offset < graph->slot_lengths[slot])
    *place = offset / length << PLACE_OFFSET_SHIFT | PLACE_IS_BLOCK | slot;
}

static void
mark_blocks(StepGraph *graph)
{
  for (StoredStep *step = graph->steps; step < graph->steps + graph->step_count; step++) {
    mark_block(graph, &step->from, step->length);
    mark_block(graph, &step->to, step->length);
    if (step->kind == STEP_REDUCE)
      mark_block(graph, &step->right, step->length);
  }
}

static StepGraph *
graph_new(Sched *sched)
{
  StepGraph plan = {.step_count = (int) sched->steps.count,
                    .peers = sched->outermost.size,
                    .has_streams = sched->has_streams,
                    .references = 1,
                    .shuffle_count = (int) sched->shuffles.count,
                    .slot_lengths = {[SLOT_SEND] = sched->outermost.input.length,
                                     [SLOT_RECV] = sched->outermost.output.length,
                                     [SLOT_SCRATCH] = sched->scratch_length}};

  for (StepId id = 0; id < plan.step_count; id++) {
    plan.root_count += sched->steps.items[id].waits == 0;
    plan.counter_count += sched->steps.items[id].waits > 1;
  }
  const gsize shuffles = plan.shuffle_count * sizeof(Shuffle);
  const gsize steps = plan.step_count * sizeof(StoredStep);
  const gsize successors = sched->edges.count * sizeof(Successor);
  plan.footprint = sizeof plan + shuffles + steps + sizeof(StoredStep) + successors +
                   plan.counter_count * sizeof(guint32) + plan.root_count * sizeof(StepId);

  StepGraph *graph = g_malloc(plan.footprint);
  guint8 *end = (guint8 *) (graph + 1);
  *graph = plan;
  graph->shuffles = append(&end, sched->shuffles.items, shuffles);
  graph->steps = append(&end, sched->steps.items, steps);
  end += sizeof(StoredStep);
  graph->successors = append(&end, NULL, successors);
  graph->counters = append(&end, NULL, plan.counter_count * sizeof(guint32));
  graph->roots = (StepId *) end;
  sched->shuffles.count = 0; /* their contexts are the graph's now */

  for (StepId id = 0, *root = graph->roots; id < plan.step_count; id++)
    if (graph->steps[id].waits == 0)
      *root++ = id;
  store_successors(graph, sched->edges.items, sched->edges.count);
  if (!sched->has_tags)
    number_messages(graph);
  return graph;
}

/* ---- Sharing one ---- */

static inline gboolean
is_same_place(const StepGraph *graph, Renumbering renumbering, Place stored, Place built,
              gsize length)
{
  if (!(stored & PLACE_IS_BLOCK))
    return stored == built;
  return built == (place_offset(graph, renumbering, stored, length) << PLACE_OFFSET_SHIFT |
                   (stored & PLACE_SLOT));
}

static gboolean
has_same_ends(const StepGraph *graph, Renumbering renumbering, const StoredStep *step,
              const StoredStep *built)
{
  if (!is_same_place(graph, renumbering, step->to, built->to, step->length))
    return FALSE;
  if (!has_peer(step))
    return is_same_place(graph, renumbering, step->right, built->right, step->length);
  return renumber(graph, renumbering, step->peer) == built->peer &&
         (is_numbered(step) || step->tag == built->tag);
}

static gboolean
has_same_steps(const StepGraph *graph, Renumbering renumbering, const StoredStep *built)
{
  const StoredStep *end = graph->steps + graph->step_count;

  for (const StoredStep *step = graph->steps; step < end; step++, built++) {
    const gsize length = step->length;

    if (step->kind != built->kind || length != built->length ||
        !is_same_place(graph, renumbering, step->from, built->from, length))
      return FALSE;
    if (is_message(step) ? renumber(graph, renumbering, step->peer) != built->peer
                         : !has_same_ends(graph, renumbering, step, built))
      return FALSE;
  }
  return TRUE;
}

static gboolean
has_same_outline(const RecentGraph *candidate, const Sched *sched)
{
  const StepGraph *graph = candidate->graph;

  return graph->step_count == (int) sched->steps.count && graph->peers == sched->outermost.size &&
         graph->slot_lengths[SLOT_SEND] == sched->outermost.input.length &&
         graph->slot_lengths[SLOT_RECV] == sched->outermost.output.length &&
         graph->slot_lengths[SLOT_SCRATCH] == sched->scratch_length &&
         candidate->edge_count == sched->edges.count &&
         (sched->edges.count == 0 ||
          memcmp(candidate->edges, sched->edges.items, sched->edges.count * sizeof(Edge)) == 0);
}

/* The first message's peers say what the renumbering would have to be. */
static gboolean
find_renumbering(const StepGraph *graph, const StoredStep *built, Renumbering *renumbering)
{
  StepId first = 0;

  while (first < graph->step_count && !has_peer(&built[first]))
    first++;
  if (first < graph->step_count && graph->steps[first].kind != built[first].kind)
    return FALSE;
  const int theirs = first < graph->step_count ? graph->steps[first].peer : 0;
  const int ours = first < graph->step_count ? built[first].peer : 0;

  *renumbering = (Renumbering){.flipped = theirs ^ ours};
  if ((graph->peers & (graph->peers - 1)) == 0 && has_same_steps(graph, *renumbering, built))
    return TRUE;
  *renumbering = (Renumbering){.shift = sched_wrap(ours - theirs, graph->peers)};
  return has_same_steps(graph, *renumbering, built);
}

static void
move_to_front(int place)
{
  const RecentGraph moved = recent[place];

  for (; place > 0; place--)
    recent[place] = recent[place - 1];
  recent[0] = moved;
}

static StepGraph *
find_recent(const Sched *sched, Renumbering *renumbering)
{
  for (int i = 0; i < RECENT_GRAPHS && recent[i].graph != NULL; i++)
    if (has_same_outline(&recent[i], sched) &&
        find_renumbering(recent[i].graph, sched->steps.items, renumbering)) {
      move_to_front(i);
      return recent[0].graph;
    }
  *renumbering = (Renumbering){0};
  return NULL;
}

static StepGraph *
add_recent(Sched *sched)
{
  move_to_front(RECENT_GRAPHS - 1);
  g_clear_pointer(&recent[0].graph, step_graph_unref);
  g_free(recent[0].edges);
  recent[0].edges = g_memdup2(sched->edges.items, sched->edges.count * sizeof(Edge));
  recent[0].edge_count = sched->edges.count;
  recent[0].graph = graph_new(sched);
  mark_blocks(recent[0].graph);
  return recent[0].graph;
}

Schedule *
schedule_from(Sched *sched)
{
  Schedule *schedule = g_new0(Schedule, 1);

  if (sched->has_tags || sched->has_streams || sched->shuffles.count > 0 ||
      sched->steps.count > LARGEST_KEPT) {
    schedule->graph = graph_new(sched);
    schedule->made_graph = TRUE;
    return schedule;
  }
  schedule->graph = find_recent(sched, &schedule->renumbering);
  schedule->made_graph = schedule->graph == NULL;
  if (schedule->made_graph)
    schedule->graph = add_recent(sched);
  schedule->graph->references++;
  return schedule;
}
