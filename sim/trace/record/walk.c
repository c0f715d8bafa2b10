/* Walking back from the end of a run to its start, along the critical path. */
#include "sim/trace/record/causes.h"
#include "sim/trace/record/nodes.h"

typedef struct {
  const Causes *causes;
  CriticalPath *path;
  Time now; /* all after this is accounted for */
  /* The packet by which the path leaves the rank that it is at, unless the rank's program has had
   * control in between. */
  const Leg *onward;
  NodeId last_news;
  /* While the path is among a rank's retries for a lock, the release that ended them. */
  const Node *release;
  NodeId last_release;
} Walk;

static const Leg *
leg_of(const Causes *causes, const Node *node)
{
  if (node == NULL || (node->kind != NODE_PACKET && node->kind != NODE_DEPARTURE))
    return NULL;
  return &g_array_index(causes->legs, Leg, node->leg);
}

/* Moves back to the time, if that is earlier, but not past a release. Returns how far. */
static Time
step_back(Walk *walk, Time time, int rank, int target, const char *what)
{
  const Time origin = walk->causes->origin;
  const Time limit = walk->release != NULL ? walk->release->end : origin;
  const Stretch stretch = {MAX(time, limit) - origin, walk->now - origin, rank, target, what};
  GArray *stretches = walk->path->stretches;
  Stretch *later =
      stretches->len > 0 ? &g_array_index(stretches, Stretch, stretches->len - 1) : NULL;

  if (stretch.start >= stretch.end)
    return 0;
  if (later != NULL && later->what == what && later->rank == rank && later->target == rank &&
      target == rank)
    later->start = stretch.start;
  else
    g_array_append_val(stretches, stretch);
  walk->now = origin + stretch.start;
  return stretch.end - stretch.start;
}

static void
spend(Walk *walk, Time since, int rank, PathPart part)
{
  walk->path->parts[part] += step_back(walk, since, rank, rank, part_names[part].words);
}

static void
spend_in_flight(Walk *walk, const Node *node)
{
  const Leg *leg = leg_of(walk->causes, node);
  const gboolean arrives = node->kind == NODE_PACKET;
  const Time length = step_back(walk, node->start, node->rank, arrives ? leg->target : node->rank,
                                arrives ? "a packet in flight" : "a packet leaving");
  const Time latency = MIN(leg->latency, length);
  const Time transfer = MIN(leg->transfer, length - latency);

  walk->path->parts[PART_LATENCY] += latency;
  walk->path->parts[PART_TRANSFER] += transfer;
  walk->path->parts[PART_QUEUEING] += length - latency - transfer;
  walk->path->packets += arrives;
  walk->onward = leg;
}

/* A packet that lay waiting for a rank to call MPI held the run up only if serving it sooner would
 * have sent the onward packet sooner. Not so if the program had to get there first: to go on from
 * the call, or to begin the operation that sends it. Then the rank's own work is to blame. */
static const Node *
cause_to_follow(const Walk *walk, const Node *node)
{
  const Node *cause = find_node(walk->causes, node->cause);
  const Node *previous =
      node->kind == NODE_RECEIVE ? find_node(walk->causes, node->previous) : NULL;

  if (previous == NULL || (cause != NULL && MIN(previous->end, node->start) <= cause->end))
    return cause;

  const Leg *arrival = leg_of(walk->causes, cause);
  const gboolean held_up = node->waited > 0 && walk->onward != NULL &&
                           (arrival == NULL || walk->onward->op <= arrival->last_op);
  return held_up ? cause : previous;
}

/* What a loop of polls was waiting for, if it came during this one. News may be younger than its
 * poll, so each must be older than the last if the walk is to end. */
static const Node *
news_of(Walk *walk, const Node *node)
{
  if (node->kind != NODE_POLL || node->news == 0 || node->news >= walk->last_news)
    return NULL;
  walk->last_news = node->news;
  return find_node(walk->causes, node->news);
}

/* Attempts before the release were in vain, so from there the path goes on to the holder. Each
 * release must be older than the last if the walk is to end. */
static const Node *
release_before(Walk *walk, const Node *node)
{
  const NodeId id =
      GPOINTER_TO_UINT(g_hash_table_lookup(walk->causes->releases, GUINT_TO_POINTER(node->id)));

  if (id != 0 && id < walk->last_release) {
    walk->release = find_node(walk->causes, id);
    walk->last_release = id;
  }

  const Node *cause = find_node(walk->causes, node->cause);
  if (walk->release == NULL || (cause != NULL && cause->end > walk->release->end))
    return NULL;
  return g_steal_pointer(&walk->release);
}

/* Accounts for the node and for the gap before it. Returns the node before that. */
static const Node *
pass(Walk *walk, const Node *node)
{
  const Node *news = news_of(walk, node);

  if (news != NULL) {
    spend(walk, news->end, node->rank, PART_OVERHEAD);
    return news;
  }
  if (node->kind == NODE_INTAKE) {
    spend(walk, node->start, node->rank, PART_TRANSFER);
    return node - 1;
  }
  if (leg_of(walk->causes, node) != NULL)
    spend_in_flight(walk, node);
  else
    spend(walk, node->start, node->rank, node->kind == NODE_COMPUTE ? PART_COMPUTE : PART_OVERHEAD);
  if (node->kind == NODE_CALL)
    walk->onward = NULL;

  const Node *release = release_before(walk, node);
  if (release != NULL) {
    spend(walk, release->end, node->rank, PART_QUEUEING);
    walk->onward = NULL;
    return release;
  }

  const Node *cause = cause_to_follow(walk, node);
  const Time enabled = cause != NULL ? cause->end : walk->causes->origin;
  const gboolean lay_waiting = cause == find_node(walk->causes, node->cause);

  spend(walk, enabled + (lay_waiting ? node->waited : 0), node->rank, PART_QUEUEING);
  spend(walk, enabled, node->rank, PART_PROGRESS);
  return cause;
}

static void
reverse(GArray *stretches)
{
  for (guint i = 0; i < stretches->len / 2; i++) {
    Stretch *early = &g_array_index(stretches, Stretch, i);
    Stretch *late = &g_array_index(stretches, Stretch, stretches->len - 1 - i);
    const Stretch kept = *early;
    *early = *late;
    *late = kept;
  }
}

CriticalPath *
causes_follow(const Causes *causes, EventId last, Time end)
{
  Walk walk = {.causes = causes,
               .path = g_new0(CriticalPath, 1),
               .now = end,
               .last_news = G_MAXUINT32,
               .last_release = G_MAXUINT32};
  const Node *node = find_node(causes, node_id(causes, last));

  walk.path->length = end - causes->origin;
  walk.path->stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
  spend(&walk, node != NULL ? node->end : causes->origin, node != NULL ? node->rank : 0,
        PART_QUEUEING);
  while (node != NULL)
    node = pass(&walk, node);
  reverse(walk.path->stretches);
  return walk.path;
}
