/* As under fifo, chunks cut through, and a link is reserved for one when its head is there. */
#include "sim/network_models/reduction_tree.h"

#include "sim/base/pool.h"
#include "sim/network_models/links.h"

#define NO_BRANCH (-1)

typedef struct {
  int heard; /* children */
  Time tail; /* the latest of theirs */
} Gathering;

/* A member or a switch. The members come first. */
typedef struct {
  guint32 vertex;
  guint32 port; /* towards its parent; the other of the pair leads back */
  int nic;      /* of a member */
  int parent, first_child, sibling;
  int children, givers;
  gboolean gives, takes; /* it, or any member below it */
  Gathering *chunks;     /* of a switch */
} Branch;

struct ReductionTree {
  Reducers *reducers;
  Network *network;
  const PortGraph *graph;
  GArray *branches;
  int members, chunks;
  guint64 length, chunk_size;
  ReductionDelivery deliver;
  gpointer data;
};

/* A chunk whose head is at a branch. */
typedef struct {
  Timer timer;
  ReductionTree *tree;
  int branch, index;
  Time tail;
} Chunk;

static Branch *
branch_at(const ReductionTree *tree, int index)
{
  return &g_array_index(tree->branches, Branch, index);
}

/* ---- The tree: the static routes to the first member, hung from the middle of the longest ---- */

static void
trace_route(const PortGraph *graph, guint32 from, guint32 to, GArray *hops)
{
  Steering steering = {.routing = LINK_ROUTING_STATIC};
  RouteCursor cursor = {.at = from, .target = from != to ? to : (to + 1) % graph->terminals};

  g_array_set_size(hops, 0);
  do {
    const Hop hop = graph->kind->next_hop(graph, &steering, &cursor);
    cursor.at = hop.to;
    g_array_append_val(hops, hop);
  } while (from != to && !cursor_has_arrived(&cursor));
}

static int
add_switch(ReductionTree *tree, IdMap *switches, guint32 vertex)
{
  const Branch branch = {.vertex = vertex,
                         .parent = NO_BRANCH,
                         .first_child = NO_BRANCH,
                         .chunks = g_new0(Gathering, tree->chunks)};

  g_array_append_val(tree->branches, branch);
  id_map_set(switches, vertex, GUINT_TO_POINTER(tree->branches->len));
  return (int) tree->branches->len - 1;
}

static void
attach(ReductionTree *tree, int index, int parent, guint32 port)
{
  Branch *child = branch_at(tree, index), *above = branch_at(tree, parent);

  child->parent = parent;
  child->port = port;
  child->sibling = above->first_child;
  above->first_child = index;
  above->children++;
}

/* Follows a member's route until it meets the tree. */
static void
graft(ReductionTree *tree, IdMap *switches, int member, const GArray *hops)
{
  int below = member;

  for (const Hop *hop = (const Hop *) hops->data;; hop++) {
    const int known = GPOINTER_TO_INT(id_map_find(switches, hop->to)) - 1;
    const int above = known != NO_BRANCH ? known : add_switch(tree, switches, hop->to);
    attach(tree, below, above, hop->port);
    if (known != NO_BRANCH)
      return;
    below = above;
  }
}

static void
grow(ReductionTree *tree)
{
  g_autoptr(GArray) hops = g_array_new(FALSE, FALSE, sizeof(Hop));
  const guint32 first = branch_at(tree, 0)->vertex;
  guint32 farthest = first, longest = 0;
  IdMap switches = {0};

  for (int member = 0; member < tree->members; member++) {
    trace_route(tree->graph, branch_at(tree, member)->vertex, first, hops);
    farthest = hops->len > longest ? branch_at(tree, member)->vertex : farthest;
    longest = MAX(longest, hops->len);
  }
  trace_route(tree->graph, farthest, first, hops);
  const Hop *trunk = (const Hop *) hops->data;
  const guint middle = (longest - 1) / 2;
  int above = add_switch(tree, &switches, trunk[middle].to);
  for (guint i = middle + 1; i + 1 < longest; i++) {
    const int below = add_switch(tree, &switches, trunk[i].to);
    attach(tree, below, above, trunk[i].port ^ 1);
    above = below;
  }
  for (int member = tree->members; member-- > 0;) {
    trace_route(tree->graph, branch_at(tree, member)->vertex, first, hops);
    graft(tree, &switches, member, hops);
  }
  id_map_clear(&switches, NULL);
}

ReductionTree *
reduction_tree_new(Reducers *reducers, const int *nic_of_member, int members, guint64 length,
                   ReductionDelivery deliver, gpointer data)
{
  Network *network = reducers->network;
  const Settings *settings = network->config.settings;
  const guint64 packets = length > 0 ? (length - 1) / settings->link_chunk + 1 : 1;
  const guint64 chunks = MIN(packets, (guint64) settings->link_max_chunks);
  ReductionTree *tree = g_new(ReductionTree, 1);

  *tree = (ReductionTree){.reducers = reducers,
                          .network = network,
                          .graph = platform_graph(network->config.platform),
                          .branches = g_array_new(FALSE, FALSE, sizeof(Branch)),
                          .members = members,
                          .chunks = (int) chunks,
                          .length = length,
                          .chunk_size = (length + chunks - 1) / chunks,
                          .deliver = deliver,
                          .data = data};
  if (reducers->free_at == NULL)
    reducers->free_at = g_new0(Time, tree->graph->vertices);
  for (int member = 0; member < members; member++) {
    const Branch leaf = {.vertex = graph_terminal(tree->graph, nic_of_member[member]),
                         .nic = nic_of_member[member]};
    g_array_append_val(tree->branches, leaf);
  }
  grow(tree);
  return tree;
}

void
reduction_tree_free(ReductionTree *tree)
{
  for (guint i = 0; i < tree->branches->len; i++)
    g_free(branch_at(tree, (int) i)->chunks);
  g_array_unref(tree->branches);
  g_free(tree);
}

/* ---- Moving chunks ---- */

static guint64
chunk_start(const ReductionTree *tree, int index)
{
  return MIN(index * tree->chunk_size, tree->length);
}

static gboolean
is_last(const ReductionTree *tree, int index)
{
  return index == tree->chunks - 1;
}

static void
schedule(void (*fire)(Timer *), Chunk chunk, Time time)
{
  Chunk *kept = pool_alloc(sizeof *kept);

  *kept = chunk;
  kept->timer = (Timer){fire};
  engine_set(chunk.tree->network->config.engine, &kept->timer, time);
}

static Chunk
take_chunk(Timer *timer)
{
  const Chunk chunk = *(Chunk *) timer;

  pool_free(timer, sizeof chunk);
  return chunk;
}

/* Over the link between a branch and its parent, and a member's NIC. Returns when the head is
 * across, and sets the tail likewise. `left` may be NULL. */
static Time
cross(Chunk *chunk, int lower, gboolean upwards, Time *left)
{
  const ReductionTree *tree = chunk->tree;
  Network *network = tree->network;
  const Branch *branch = branch_at(tree, lower);
  const guint32 port = upwards ? branch->port : branch->port ^ 1;
  const guint32 index = tree->graph->link_of_port != NULL ? tree->graph->link_of_port[port] : port;
  const Link *link = links_get(network, index);
  const gboolean has_data = upwards ? branch->gives : branch->takes;
  const guint64 header = network->config.settings->nic_header;
  const guint64 begin = has_data && chunk->index > 0 ? header + chunk_start(tree, chunk->index) : 0;
  const guint64 end = header + (has_data ? chunk_start(tree, chunk->index + 1) : 0);
  const double cap = upwards ? network->injection_pace : network->ejection_pace;

  if (lower < tree->members && cap > 0) {
    const Time capped = time_of_part(begin, end, cap);
    const guint32 nic = (upwards ? links_injection : links_ejection)(network, branch->nic);
    chunk->tail =
        MAX(chunk->tail, time_add(network->config.model->reserve(network, nic, capped), capped));
  }
  const Time duration = time_of_part(begin, end, link->picoseconds_per_byte);
  const Time start = link->is_fatpipe ? network->config.engine->now
                                      : network->config.model->reserve(network, index, duration);
  const Time gone = MAX(time_add(start, duration), chunk->tail);

  network->links[index].bytes += end - begin;
  network->traffic.link_bytes[link->link_class] += end - begin;
  chunk->tail = time_add(gone, link->latency);
  if (left != NULL)
    *left = gone;
  return time_add(start, link->latency);
}

static void
on_descent(Timer *timer)
{
  const Chunk chunk = take_chunk(timer);
  ReductionTree *tree = chunk.tree;

  for (int child = branch_at(tree, chunk.branch)->first_child; child != NO_BRANCH;
       child = branch_at(tree, child)->sibling) {
    if (!branch_at(tree, child)->takes && !is_last(tree, chunk.index))
      continue;
    Chunk copy = {.tree = tree, .branch = child, .index = chunk.index, .tail = chunk.tail};
    const Time head = cross(&copy, child, FALSE, NULL);
    if (child >= tree->members)
      schedule(on_descent, copy, head);
    else if (is_last(tree, chunk.index))
      tree->deliver(tree->data, child, copy.tail);
  }
}

static void on_ascent(Timer *timer);

/* The switch has the chunk from all its children. Its arithmetic serves one tree at a time. */
static void
combine(Chunk chunk)
{
  const ReductionTree *tree = chunk.tree;
  const Settings *settings = tree->network->config.settings;
  const Branch *branch = branch_at(tree, chunk.branch);
  Time head = tree->network->config.engine->now;

  if (branch->givers > 1) {
    Time *free_at = &tree->reducers->free_at[branch->vertex];
    head = MAX(head, *free_at);
    *free_at = time_add(head, time_of_part(chunk_start(tree, chunk.index),
                                           chunk_start(tree, chunk.index + 1),
                                           (double) TIME_S / settings->switch_reduce));
    chunk.tail = MAX(chunk.tail, *free_at);
  }
  chunk.tail = time_add(chunk.tail, settings->switch_step);
  if (branch->parent == NO_BRANCH)
    schedule(on_descent, chunk, time_add(head, settings->switch_step));
  else if (branch->gives || is_last(tree, chunk.index))
    schedule(on_ascent, chunk, time_add(head, settings->switch_step));
}

/* It has reached the parent of its branch. A bare header stands for all the chunks. */
static void
on_gathered(Timer *timer)
{
  const Chunk chunk = take_chunk(timer);
  const Branch *child = branch_at(chunk.tree, chunk.branch);
  const Branch *parent = branch_at(chunk.tree, child->parent);

  for (int index = child->gives ? chunk.index : 0; index <= chunk.index; index++) {
    Gathering *gathering = &parent->chunks[index];
    gathering->tail = MAX(gathering->tail, chunk.tail);
    if (++gathering->heard == parent->children)
      combine((Chunk){
          .tree = chunk.tree, .branch = child->parent, .index = index, .tail = gathering->tail});
  }
}

/* A member offers its next chunk when this one has left. */
static void
on_ascent(Timer *timer)
{
  Chunk chunk = take_chunk(timer);
  Time left;
  const Time head = cross(&chunk, chunk.branch, TRUE, &left);

  schedule(on_gathered, chunk, head);
  if (chunk.branch < chunk.tree->members && !is_last(chunk.tree, chunk.index))
    schedule(on_ascent,
             (Chunk){.tree = chunk.tree, .branch = chunk.branch, .index = chunk.index + 1}, left);
}

void
reduction_tree_enter(ReductionTree *tree, int member, gboolean gives, gboolean takes)
{
  for (int index = member; index != NO_BRANCH; index = branch_at(tree, index)->parent) {
    Branch *branch = branch_at(tree, index);
    if (gives && !branch->gives && branch->parent != NO_BRANCH)
      branch_at(tree, branch->parent)->givers++;
    branch->gives |= gives;
    branch->takes |= takes;
  }
  schedule(on_ascent,
           (Chunk){.tree = tree, .branch = member, .index = gives ? 0 : tree->chunks - 1},
           tree->network->config.engine->now);
}
