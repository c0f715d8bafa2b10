/* A treap, in which each node also knows the furthest end below it. */
#include "sim/check/order/intervals.h"

#include "sim/base/hash.h"
#include "sim/base/sorting.h"

static int
compare(const Interval *a, const Interval *b)
{
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->end != b->end)
    return a->end < b->end ? -1 : 1;
  return COMPARE(a->label, b->label);
}

static Interval *
refresh(Interval *node)
{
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
    *interval = *node;
    *replaced = node;
    return interval;
  }
  Interval **child = side < 0 ? &node->left : &node->right;
  *child = insert(*child, interval, replaced);
  node->furthest_end = MAX(node->furthest_end, interval->end);
  return (*child)->priority > node->priority ? rotate(node, *child) : node;
}

Interval *
intervals_add(IntervalSet *set, Interval *interval)
{
  Interval *replaced = NULL;
  guint64 mixed = ++set->additions * HASH_MULTIPLIER;

  mixed = (mixed ^ (mixed >> 31)) * 0xBF58476D1CE4E5B9;
  interval->priority = (guint32) (mixed >> 32);
  interval->left = interval->right = NULL;
  set->root = insert(set->root, interval, &replaced);
  return replaced;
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
  set->root = erase(set->root, interval);
}

Interval *
intervals_find(const IntervalSet *set, guintptr start, guintptr end, guint64 label)
{
  const Interval key = {.start = start, .end = end, .label = label};
  Interval *node = set->root;

  for (int side = 0; node != NULL && (side = compare(&key, node)) != 0;)
    node = side < 0 ? node->left : node->right;
  return node;
}

static gboolean
visit_below(Interval *node, guintptr start, guintptr end, IntervalVisitor visit, gpointer data)
{
  for (; node != NULL && node->furthest_end > start; node = node->right) {
    if (!visit_below(node->left, start, end, visit, data))
      return FALSE;
    if (node->start >= end)
      break;
    if (node->end > start && !visit(node, data))
      return FALSE;
  }
  return TRUE;
}

gboolean
intervals_visit(const IntervalSet *set, guintptr start, guintptr end, IntervalVisitor visit,
                gpointer data)
{
  return visit_below(set->root, start, end, visit, data);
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
  visit_below(set->root, start, end, append, found);
}
