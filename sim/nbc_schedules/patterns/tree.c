/* The shapes count ranks from the root, and tree_new translates them. */
#include "sim/nbc_schedules/patterns/tree.h"

#include "sim/nbc_schedules/patterns/placed_tree.h"
#include "sim/nbc_schedules/patterns/swing.h"

static Tree
lone_node(int node)
{
  return (Tree){TREE_NO_PARENT, {.rank = node}, g_array_new(FALSE, FALSE, sizeof(Subtree))};
}

static void
add_child(Tree *tree, Subtree child)
{
  g_array_append_val(tree->children, child);
}

void
tree_clear(Tree *tree)
{
  g_clear_pointer(&tree->children, g_array_unref);
}

static Subtree
run_from(int top, gint64 span, int size)
{
  return (Subtree){top, top, (int) MIN(span, size - top)};
}

static void
shape_flat(Tree *tree, int node, int size)
{
  tree->parent = node > 0 ? 0 : TREE_NO_PARENT;
  tree->own = run_from(node, node > 0 ? 1 : size, size);
  for (int child = 1; node == 0 && child < size; child++)
    add_child(tree, run_from(child, 1, size));
}

static void
shape_chain(Tree *tree, int node, int size)
{
  tree->parent = node - 1;
  tree->own = run_from(node, size, size);
  if (node + 1 < size)
    add_child(tree, run_from(node + 1, size, size));
}

/* The longer chains come first. */
static void
shape_chains(Tree *tree, int node, int size, int chains)
{
  if (node > 0)
    shape_chain(tree, node, size);
  for (int chain = MIN(chains, size - 1), end = size; chain > 0; chain--) {
    const int length = (end - 1) / chain, head = end - length;
    if (node == 0)
      add_child(tree, run_from(head, length, size));
    if (node == head)
      tree->parent = 0;
    if (node == end - 1)
      g_array_set_size(tree->children, 0);
    end = head;
  }
}

/* The parent is the node with its lowest digit that is not 0 cleared. */
static void
shape_knomial(Tree *tree, int node, int size, int radix)
{
  gint64 span = 1;
  while (span < size && node % (span * radix) == 0)
    span *= radix;
  if (node > 0)
    tree->parent = (int) (node - node % (span * radix));
  tree->own = run_from(node, span, size);

  for (span /= radix; span > 0; span /= radix)
    for (gint64 digit = MIN(radix - 1, (size - 1 - node) / span); digit > 0; digit--)
      add_child(tree, run_from((int) (node + digit * span), span, size));
}

/* A full k-nomial tree, numbered depth first with the largest subtrees first, and cut off at
 * `size`. A top of `span` nodes is followed by k - 1 subtrees of span / k, then k - 1 of span /
 * k^2... */
static void
shape_knomial_preorder(Tree *tree, int node, int size, int radix)
{
  gint64 span = 1;
  while (span < size)
    span *= radix;
  for (int top = 0; top != node;) {
    gint64 first = top + 1;
    for (span /= radix; node >= first + (radix - 1) * span; span /= radix)
      first += (radix - 1) * span;
    tree->parent = top;
    top = (int) (node - (node - first) % span);
  }
  tree->own = run_from(node, span, size);

  gint64 child = node + 1;
  for (span /= radix; span > 0; span /= radix)
    for (int digit = 1; digit < radix && child < size; digit++, child += span)
      add_child(tree, run_from((int) child, span, size));
}

/* The parent is the node with its highest digit cleared. */
static void
shape_knomial_doubling(Tree *tree, int node, int size, int radix)
{
  gint64 weight = 1;
  if (node > 0) {
    tree->parent = node % largest_power(radix, node);
    weight = (gint64) largest_power(radix, node) * radix;
  }
  for (; node + weight < size; weight *= radix)
    for (gint64 digit = 1; digit < radix && node + digit * weight < size; digit++)
      add_child(tree, (Subtree){.rank = (int) (node + digit * weight)});
}

static void
shape_kary(Tree *tree, int node, int size, int radix)
{
  if (node > 0)
    tree->parent = (node - 1) / radix;
  const gint64 first = (gint64) node * radix + 1;
  for (gint64 child = first; child < MIN(first + radix, size); child++)
    add_child(tree, (Subtree){.rank = (int) child});
}

static void
shape_binary_interleaved(Tree *tree, int node, int size)
{
  const gint64 width = largest_power(2, node + 1); /* of the node's level */
  if (node > 0)
    tree->parent = (int) (width / 2 - 1 + (node + 1) % (width / 2));
  for (gint64 child = node + width; child <= node + 2 * width && child < size; child += width)
    add_child(tree, (Subtree){.rank = (int) child});
}

/* Below a top come half of its subtree's ranks in one subtree, and the rest in another. */
static void
shape_in_order(Tree *tree, int rank, int size)
{
  int first = 0, top = size - 1, middle = size / 2;
  for (; top != rank; middle = first + (top - first + 1) / 2) {
    tree->parent = top;
    if (rank < middle) {
      top = middle - 1;
    } else {
      first = middle;
      top--;
    }
  }
  tree->own.rank = rank;
  if (middle > first)
    add_child(tree, (Subtree){.rank = middle - 1});
  if (middle < top)
    add_child(tree, (Subtree){.rank = top - 1});
}

/* Each step doubles the run, on alternate sides. */
static Subtree
bine_subtree(int top, int steps)
{
  Subtree subtree = {top, top, 1};
  for (int step = 0; step < steps; step++, subtree.count *= 2)
    if ((top + step) % 2 == 1)
      subtree.first -= subtree.count;
  return subtree;
}

/* A bcast takes Swing's steps from the last to the first. */
static void
shape_bine(Tree *tree, int node, int size)
{
  int step = g_bit_nth_lsf((gulong) size, -1);
  if (node > 0) {
    step = swing_first_step(node, 0, size);
    tree->parent = swing_peer(node, step, size);
  }
  tree->own = bine_subtree(node, step);
  while (step-- > 0)
    add_child(tree, bine_subtree(swing_peer(node, step, size), step));
}

static void
translate_subtree(Subtree *subtree, const Line *line)
{
  subtree->rank = line_rank(line, subtree->rank);
  subtree->first = line_rank(line, subtree->first);
}

static Tree
translated(Tree tree, const Line *line)
{
  if (tree.parent != TREE_NO_PARENT)
    tree.parent = line_rank(line, tree.parent);
  translate_subtree(&tree.own, line);
  for (guint i = 0; i < tree.children->len; i++)
    translate_subtree(&g_array_index(tree.children, Subtree, i), line);
  return tree;
}

Tree
tree_new(const CollArgs *args, TreeShape shape, int root)
{
  const Line line = line_from(args, root);
  Tree tree = lone_node(line.own);
  switch (shape) {
  case TREE_FLAT:
    shape_flat(&tree, line.own, line.size);
    break;
  case TREE_CHAIN:
    shape_chain(&tree, line.own, line.size);
    break;
  case TREE_CHAINS:
    shape_chains(&tree, line.own, line.size, args->radix);
    break;
  case TREE_BINARY_INTERLEAVED:
    shape_binary_interleaved(&tree, line.own, line.size);
    break;
  case TREE_IN_ORDER:
    shape_in_order(&tree, args->rank, args->size);
    return tree;
  case TREE_BINOMIAL:
  case TREE_KNOMIAL:
    shape_knomial(&tree, line.own, line.size, shape == TREE_BINOMIAL ? 2 : args->radix);
    break;
  case TREE_KNOMIAL_PREORDER:
    shape_knomial_preorder(&tree, line.own, line.size, args->radix);
    break;
  case TREE_BINOMIAL_DOUBLING:
  case TREE_KNOMIAL_DOUBLING:
    shape_knomial_doubling(&tree, line.own, line.size,
                           shape == TREE_BINOMIAL_DOUBLING ? 2 : args->radix);
    break;
  case TREE_BINE:
    shape_bine(&tree, line.own, line.size);
    break;
  case TREE_BINARY:
  case TREE_KARY:
    shape_kary(&tree, line.own, line.size, shape == TREE_BINARY ? 2 : args->radix);
    break;
  case TREE_TOPOLOGY_AWARE:
  case TREE_TOPOLOGY_AWARE_K:
  case TREE_TOPOLOGY_WAVE:
    tree.own.rank = args->rank;
    placed_tree_shape(&tree, args, shape, root);
    return tree;
  }
  return translated(tree, &line);
}

/* ---- Twin trees ---- */

/* The first is the in-order tree of the numbers 1 to `count`, whose leaves are the odd ones. The
 * second is that mirrored or, if this would keep the leaves where they are, shifted. */
typedef struct {
  int count;
  int which;
  int first_node;
} Twin;

static int
twin_node(const Twin *twin, int number)
{
  const int other = twin->count % 2 == 0 ? twin->count - number : number % twin->count;
  return twin->first_node + (twin->which == 0 ? number - 1 : other);
}

static int
twin_number(const Twin *twin, int node)
{
  const int index = node - twin->first_node;
  if (twin->which == 0)
    return index + 1;
  return twin->count % 2 == 0 ? twin->count - index : sched_wrap(index - 1, twin->count) + 1;
}

static void
shape_twin(Tree *tree, const Twin *twin, int number)
{
  const int low_bit = number & -number;
  if (number != largest_power(2, twin->count)) {
    const gboolean is_right_child = (number & 2 * low_bit) || number + low_bit > twin->count;
    tree->parent = twin_node(twin, is_right_child ? number - low_bit : number + low_bit);
  } else if (twin->first_node > 0) {
    tree->parent = 0;
  }

  int reach = low_bit / 2;
  if (reach > 0)
    add_child(tree, (Subtree){.rank = twin_node(twin, number - reach)});
  while (number + reach > twin->count)
    reach /= 2;
  if (reach > 0)
    add_child(tree, (Subtree){.rank = twin_node(twin, number + reach)});
}

Tree
tree_new_twin(const CollArgs *args, int which, int root)
{
  const int outside = root != TREE_NO_PARENT;
  const Line line = line_from(args, outside ? root : 0);
  const Twin twin = {line.size - outside, which, outside};
  Tree tree = lone_node(line.own);

  if (line.own >= twin.first_node)
    shape_twin(&tree, &twin, twin_number(&twin, line.own));
  else if (twin.count > 0)
    add_child(&tree, (Subtree){.rank = twin_node(&twin, largest_power(2, twin.count))});
  return translated(tree, &line);
}
