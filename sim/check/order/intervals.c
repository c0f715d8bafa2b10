/* A treap, in which each node also knows the furthest end below it. Strided intervals interleave,
 * so they have a tree of their own, whose nodes also know a lattice that holds all below them. */
#include "sim/check/order/intervals.h"

#include "sim/base/hash.h"
#include "sim/base/pool.h"
#include "sim/base/sorting.h"

typedef struct Lattices {
  Lattice own, all;
} Lattices;

static int
compare(const Interval *a, const Interval *b)
{
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->end != b->end)
    return a->end < b->end ? -1 : 1;
  return COMPARE(a->label, b->label);
}

static void
refresh_lattice(Interval *node)
{
  Lattice *all = &node->lattices->all;

  *all = node->lattices->own;
  if (node->left != NULL)
    *all = lattice_union(&node->left->lattices->all, all);
  if (node->right != NULL)
    *all = lattice_union(all, &node->right->lattices->all);
}

static void
drop_lattices(Interval *interval)
{
  if (interval != NULL && interval->lattices != NULL)
    pool_free(g_steal_pointer(&interval->lattices), sizeof(Lattices));
}

static Interval *
refresh(Interval *node)
{
  if (node->lattices != NULL)
    refresh_lattice(node);
  node->furthest_end = node->end;
  if (node->left != NULL)
    node->furthest_end = MAX(node->furthest_end, node->left->furthest_end);
  if (node->right != NULL)
    node->furthest_end = MAX(node->furthest_end, node->right->furthest_end);
  return node;
}

/* Lifts the child above its parent. */
static Interval *
rotate(Interval *parent, Interval *child)
{
  if (child == parent->left) {
    parent->left = child->right;
    child->right = parent;
  } else {
    parent->right = child->left;
    child->left = parent;
  }
  refresh(parent);
  return refresh(child);
}

static Interval *
insert(Interval *node, Interval *interval, Interval **replaced)
{
  if (node == NULL)
    return refresh(interval);

  const int side = compare(interval, node);
  if (side == 0) {
    interval->left = node->left;
    interval->right = node->right;
    interval->priority = node->priority;
    *replaced = node;
    return refresh(interval);
  }
  Interval **child = side < 0 ? &node->left : &node->right;
  *child = insert(*child, interval, replaced);
  node->furthest_end = MAX(node->furthest_end, interval->end);
  if (node->lattices != NULL)
    refresh_lattice(node);
  return (*child)->priority > node->priority ? rotate(node, *child) : node;
}

static Interval **
root_for(IntervalSet *set, const Interval *interval)
{
  return interval->lattices != NULL ? &set->strided : &set->solid;
}

static Interval *
add(IntervalSet *set, Interval *interval, Lattices *lattices)
{
  Interval *replaced = NULL;
  guint64 mixed = ++set->additions * HASH_MULTIPLIER;

  mixed = (mixed ^ (mixed >> 31)) * 0xBF58476D1CE4E5B9;
  interval->priority = (guint32) (mixed >> 32);
  interval->left = interval->right = NULL;
  interval->lattices = lattices;
  Interval **root = root_for(set, interval);
  *root = insert(*root, interval, &replaced);
  drop_lattices(replaced);
  return replaced;
}

Interval *
intervals_add(IntervalSet *set, Interval *interval)
{
  return add(set, interval, NULL);
}

Interval *
intervals_add_bytes(IntervalSet *set, Interval *interval, ByteSet *bytes)
{
  const Lattice *lattice = byte_set_has_holes(bytes) ? byte_set_lattice(bytes) : NULL;

  if (lattice == NULL || lattice->width >= lattice->stride)
    return add(set, interval, NULL);
  Lattices *lattices = pool_alloc(sizeof *lattices);
  lattices->own = *lattice;
  return add(set, interval, lattices);
}

static Interval *
merge(Interval *low, Interval *high)
{
  if (low == NULL || high == NULL)
    return low != NULL ? low : high;
  if (low->priority > high->priority) {
    low->right = merge(low->right, high);
    return refresh(low);
  }
  high->left = merge(low, high->left);
  return refresh(high);
}

static Interval *
erase(Interval *node, const Interval *interval)
{
  if (node == interval)
    return merge(node->left, node->right);

  Interval **child = compare(interval, node) < 0 ? &node->left : &node->right;
  *child = erase(*child, interval);
  return refresh(node);
}

void
intervals_remove(IntervalSet *set, Interval *interval)
{
  Interval **root = root_for(set, interval);

  *root = erase(*root, interval);
  drop_lattices(interval);
}

Interval *
intervals_find(const IntervalSet *set, guintptr start, guintptr end, guint64 label)
{
  const Interval key = {.start = start, .end = end, .label = label};
  Interval *node = set->solid;

  for (int side = 0; node != NULL && (side = compare(&key, node)) != 0;)
    node = side < 0 ? node->left : node->right;
  return node;
}

typedef struct {
  Range span;
  ByteSet *bytes; /* or NULL for all of the span */
  IntervalVisitor visit;
  gpointer data;
} Visit;

static gboolean
may_meet(const Visit *visit, const Interval *node, gboolean with_those_below)
{
  return node->lattices == NULL || visit->bytes == NULL ||
         lattices_meet(with_those_below ? &node->lattices->all : &node->lattices->own,
                       byte_set_lattice(visit->bytes));
}

static gboolean
visit_below(Interval *node, const Visit *visit)
{
  for (; node != NULL && node->furthest_end > visit->span.start && may_meet(visit, node, TRUE);
       node = node->right) {
    if (node->left != NULL && !visit_below(node->left, visit))
      return FALSE;
    if (node->start >= visit->span.end)
      break;
    if (node->end > visit->span.start && may_meet(visit, node, FALSE) &&
        !visit->visit(node, visit->data))
      return FALSE;
  }
  return TRUE;
}

static gboolean
visit_both(const IntervalSet *set, const Visit *visit)
{
  return (set->solid == NULL || visit_below(set->solid, visit)) &&
         (set->strided == NULL || visit_below(set->strided, visit));
}

gboolean
intervals_visit(const IntervalSet *set, guintptr start, guintptr end, IntervalVisitor visit,
                gpointer data)
{
  return visit_both(set, &(Visit){{start, end}, NULL, visit, data});
}

gboolean
intervals_visit_bytes(const IntervalSet *set, ByteSet *bytes, IntervalVisitor visit, gpointer data)
{
  return visit_both(set, &(Visit){bytes->span, bytes, visit, data});
}

static gboolean
append(Interval *interval, gpointer found)
{
  g_ptr_array_add(found, interval);
  return TRUE;
}

void
intervals_collect(const IntervalSet *set, guintptr start, guintptr end, GPtrArray *found)
{
  intervals_visit(set, start, end, append, found);
}
