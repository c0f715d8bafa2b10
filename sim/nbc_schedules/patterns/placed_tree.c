/* No rank can find its place without sorting all the hosts, so the whole tree is built once and
 * kept with the topology. */
#include "sim/nbc_schedules/patterns/placed_tree.h"

#include "sim/base/sorting.h"
#include "sim/nbc_schedules/patterns/seating.h"
#include "sim/nbc_schedules/topology.h"

#define NO_RANK (-1)
G_STATIC_ASSERT(NO_RANK == TREE_NO_PARENT);

/* The whole tree is one of these for each rank. */
typedef struct {
  int parent, children;
  int first_child, last_child, next_sibling;
} Node;

static void
adopt(Node *nodes, int parent, int child)
{
  Node *node = &nodes[parent];
  if (node->children++ == 0)
    node->first_child = child;
  else
    nodes[node->last_child].next_sibling = child;
  node->last_child = child;
  nodes[child].parent = parent;
}

/* ---- A k-ary tree on each level ---- */

/* The first rank gets up to `at_top` children, and each other up to `below`. */
static void
join_ranks(Node *nodes, const int *ranks, int count, int at_top, int below)
{
  for (int i = 1; i < count; i++)
    adopt(nodes, ranks[i <= at_top ? 0 : 1 + (i - at_top - 1) / below], ranks[i]);
}

/* With `bounded`, the levels share the radix, so that no rank has more children in all. */
static void
grow_by_levels(Node *nodes, const Seating *seating, int radix, gboolean bounded)
{
  g_autofree int *leaders = g_new(int, seating->hosts);
  const int among_groups = bounded ? radix - 2 : radix;

  for (int group = 0; group < seating->groups; group++)
    leaders[group] = seating->ranks[seating->host_start[seating->group_start[group]]];
  join_ranks(nodes, leaders, seating->groups, among_groups, among_groups);

  for (int host = 0; host < seating->hosts; host++)
    leaders[host] = seating->ranks[seating->host_start[host]];
  for (const int *start = seating->group_start; *start < seating->hosts; start++)
    join_ranks(nodes, leaders + start[0], start[1] - start[0], bounded ? 1 : radix,
               bounded ? radix - 1 : radix);

  for (int host = 0; host < seating->hosts; host++) {
    const int *start = seating->host_start + host;
    join_ranks(nodes, seating->ranks + start[0], start[1] - start[0],
               bounded ? radix - nodes[leaders[host]].children : radix, radix);
  }
}

/* ---- The wave: each rank in turn hangs from whichever could reach it first in a bcast ---- */

/* Seen from the rank that is to be reached. A tie goes to the first. */
typedef enum {
  IN_OTHER_GROUPS,
  IN_ITS_GROUP,
  ON_ITS_HOST,
  DISTANCES,
} Distance;

typedef struct {
  double free_at; /* so that no setting can overflow it */
  int rank;
} Sender;

typedef struct {
  Node *nodes;
  double overhead, latency[DISTANCES];
  Sender *by_seat;
  GSequence *senders[DISTANCES]; /* the ranks in the tree so far, the soonest free first */
} Wave;

static int
compare_senders(gconstpointer one_sender, gconstpointer other_sender, gpointer unused)
{
  (void) unused;
  const Sender *one = one_sender, *other = other_sender;
  if (one->free_at != other->free_at)
    return one->free_at < other->free_at ? -1 : 1;
  return COMPARE(one, other); /* by seat */
}

/* The wave leaves a host or a group, whose ranks are one step farther from all that follow. */
static void
leave(Wave *wave, Distance distance)
{
  GSequence *near = wave->senders[distance];
  while (!g_sequence_is_empty(near)) {
    GSequenceIter *first = g_sequence_get_begin_iter(near);
    g_sequence_insert_sorted(wave->senders[distance - 1], g_sequence_get(first), compare_senders,
                             NULL);
    g_sequence_remove(first);
  }
}

/* Returns when the rank has the data: 0 for the first, which is the root. */
static double
reach(Wave *wave, int rank)
{
  GSequenceIter *best = NULL;
  double arrival = 0;
  for (Distance distance = 0; distance < DISTANCES; distance++) {
    GSequenceIter *first = g_sequence_get_begin_iter(wave->senders[distance]);
    if (g_sequence_iter_is_end(first))
      continue;
    const Sender *sender = g_sequence_get(first);
    const double time = sender->free_at + wave->latency[distance] + 2 * wave->overhead;
    if (best == NULL || time < arrival) {
      best = first;
      arrival = time;
    }
  }
  if (best != NULL) {
    Sender *parent = g_sequence_get(best);
    adopt(wave->nodes, parent->rank, rank);
    parent->free_at += wave->overhead;
    g_sequence_sort_changed(best, compare_senders, NULL);
  }
  return arrival;
}

static void
sweep_host(Wave *wave, const Seating *seating, int host)
{
  for (int seat = seating->host_start[host]; seat < seating->host_start[host + 1]; seat++) {
    const int rank = seating->ranks[seat];
    wave->by_seat[seat] = (Sender){reach(wave, rank), rank};
    g_sequence_insert_sorted(wave->senders[ON_ITS_HOST], &wave->by_seat[seat], compare_senders,
                             NULL);
  }
  leave(wave, ON_ITS_HOST);
}

static void
grow_wave(Node *nodes, const Seating *seating, const WaveCosts *costs)
{
  g_autofree Sender *by_seat = g_new(Sender, seating->host_start[seating->hosts]);
  Wave wave = {nodes,
               (double) costs->overhead,
               {(double) costs->between_groups, (double) costs->in_group, (double) costs->on_host},
               .by_seat = by_seat};
  for (Distance distance = 0; distance < DISTANCES; distance++)
    wave.senders[distance] = g_sequence_new(NULL);

  for (int group = 0; group < seating->groups; group++) {
    for (int host = seating->group_start[group]; host < seating->group_start[group + 1]; host++)
      sweep_host(&wave, seating, host);
    leave(&wave, IN_ITS_GROUP);
  }
  for (Distance distance = 0; distance < DISTANCES; distance++)
    g_sequence_free(wave.senders[distance]);
}

/* ---- One rank's place ---- */

static Node *
whole_tree_new(const CollArgs *args, TreeShape shape, int root)
{
  g_auto(Seating) seating = seating_new(args->topology, root);
  Node *nodes = g_new(Node, args->size);
  for (int rank = 0; rank < args->size; rank++)
    nodes[rank] = (Node){NO_RANK, 0, NO_RANK, NO_RANK, NO_RANK};

  if (shape == TREE_TOPOLOGY_WAVE)
    grow_wave(nodes, &seating, &args->wave);
  else /* a radix of 2 leaves nothing to share */
    grow_by_levels(nodes, &seating, args->radix, shape == TREE_TOPOLOGY_AWARE_K && args->radix > 2);
  return nodes;
}

void
placed_tree_shape(Tree *tree, const CollArgs *args, TreeShape shape, int root)
{
  const WaveCosts *costs = &args->wave;
  const gint64 recipe[] = {shape,
                           root,
                           args->radix,
                           costs->overhead,
                           costs->on_host,
                           costs->in_group,
                           costs->between_groups};
  g_autoptr(GBytes) key = g_bytes_new(recipe, sizeof recipe);
  const Node *nodes = topology_recall(args->topology, key);
  if (nodes == NULL)
    nodes = topology_remember(args->topology, key, whole_tree_new(args, shape, root));

  const Node *own = &nodes[args->rank];
  tree->parent = own->parent;
  for (int child = own->first_child; child != NO_RANK; child = nodes[child].next_sibling)
    g_array_append_val(tree->children, ((Subtree){.rank = child}));
}
