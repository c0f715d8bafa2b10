/* Most intervals are removed before any search comes near them. So they wait in a list, and go into
 * a tree only when one does.
 *
 * The trees are treaps, in which each node knows the furthest end below it. Strided intervals
 * interleave, so they have a tree of their own, whose nodes also know a lattice that holds all that
 * is, or has been, below them. */
#include "sim/check/order/intervals.h"

#include "sim/base/hash.h"
#include "sim/base/pool.h"
#include "sim/base/sorting.h"

/* Up to this length, the list is quicker to search than a tree. */
#define SHORT_LIST 6

typedef struct Lattices {
  Lattice own, all;
} Lattices;

typedef struct {
  Range span;
  ByteSet *bytes; /* or NULL for all of the span */
  IntervalVisitor visit;
  gpointer data;
} Search;

static int
compare(const Interval *a, const Interval *b)
{
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->end != b->end)
    return a->end < b->end ? -1 : 1;
  return COMPARE(a->label, b->label);
}

/* ---- The trees ---- */

static void
find_furthest_end(Interval *node)
{
  node->furthest_end = node->end;
  if (node->left != NULL)
    node->furthest_end = MAX(node->furthest_end, node->left->furthest_end);
  if (node->right != NULL)
    node->furthest_end = MAX(node->furthest_end, node->right->furthest_end);
}

static Interval *
refresh(Interval *node)
{
  Lattices *lattices = node->lattices;

  find_furthest_end(node);
  if (lattices == NULL)
    return node;
  lattices->all = lattices->own;
  if (node->left != NULL)
    lattices->all = lattice_union(&node->left->lattices->all, &lattices->all);
  if (node->right != NULL)
    lattices->all = lattice_union(&lattices->all, &node->right->lattices->all);
  return node;
}

/* Deals the nodes below this one to the two sides of the key. */
static void
split(Interval *node, const Interval *key, Interval **low, Interval **high)
{
  if (node == NULL) {
    *low = *high = NULL;
  } else if (compare(node, key) < 0) {
    split(node->right, key, &node->right, high);
    *low = refresh(node);
  } else {
    split(node->left, key, low, &node->left);
    *high = refresh(node);
  }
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

static Interval **
root_for(IntervalSet *set, const Interval *interval)
{
  return interval->lattices != NULL ? &set->strided : &set->solid;
}

static void
insert(IntervalSet *set, Interval *interval)
{
  const guint64 mixed = ++set->additions * HASH_MULTIPLIER;
  Interval **place = root_for(set, interval);

  interval->priority = (guint32) (((mixed ^ (mixed >> 31)) * 0xBF58476D1CE4E5B9) >> 32) | 1;
  for (Interval *node; (node = *place) != NULL && node->priority > interval->priority;) {
    node->furthest_end = MAX(node->furthest_end, interval->end);
    if (node->lattices != NULL)
      node->lattices->all = lattice_union(&node->lattices->all, &interval->lattices->own);
    place = compare(interval, node) < 0 ? &node->left : &node->right;
  }
  split(*place, interval, &interval->left, &interval->right);
  *place = refresh(interval);
}

/* Only the nodes whose furthest end it may be need mending, and they are the last on the way. */
static void
erase(Interval **place, const Interval *interval)
{
  while (*place != interval && (*place)->furthest_end > interval->end)
    place = compare(interval, *place) < 0 ? &(*place)->left : &(*place)->right;

  Interval *node = *place;
  if (node == interval) {
    *place = merge(node->left, node->right);
    return;
  }
  erase(compare(interval, node) < 0 ? &node->left : &node->right, interval);
  find_furthest_end(node);
}

static gboolean
may_meet(const Search *search, const Lattice *lattice)
{
  return search->bytes == NULL || lattices_meet(lattice, byte_set_lattice(search->bytes));
}

static gboolean
visit_one(Interval *node, const Search *search)
{
  return node->start >= search->span.end || node->end <= search->span.start ||
         (node->lattices != NULL && !may_meet(search, &node->lattices->own)) ||
         search->visit(node, search->data);
}

static gboolean
visit_tree(Interval *node, const Search *search)
{
  while (node != NULL && node->furthest_end > search->span.start &&
         (node->lattices == NULL || may_meet(search, &node->lattices->all))) {
    if (node->start >= search->span.end) {
      node = node->left;
      continue;
    }
    if (node->left != NULL && node->left->furthest_end > search->span.start &&
        !visit_tree(node->left, search))
      return FALSE;
    if (node->end > search->span.start && !visit_one(node, search))
      return FALSE;
    node = node->right;
  }
  return TRUE;
}

/* ---- The list ---- */

static Lattice
lattice_of(const Interval *interval)
{
  return interval->lattices != NULL ? interval->lattices->own
                                    : range_lattice((Range){interval->start, interval->end});
}

static void
add_to_list(IntervalSet *set, Interval *interval)
{
  const Range span = {interval->start, interval->end};

  if (set->list == NULL) {
    set->list_span = span;
    set->list_lattice = lattice_of(interval);
  } else {
    set->list->left = interval;
    if (interval->lattices != NULL || set->list_lattice.stride != 0) {
      const Lattice own = lattice_of(interval);
      const Lattice old =
          set->list_lattice.stride != 0 ? set->list_lattice : range_lattice(set->list_span);
      set->list_lattice = lattice_union(&old, &own);
    }
    set->list_span = range_hull(set->list_span, span);
  }
  interval->priority = 0;
  interval->left = NULL;
  interval->right = set->list;
  set->list = interval;
  set->listed++;
}

static void
remove_from_list(IntervalSet *set, const Interval *interval)
{
  *(interval->left != NULL ? &interval->left->right : &set->list) = interval->right;
  if (interval->right != NULL)
    interval->right->left = interval->left;
  set->listed--;
}

/* The list, if the search must go through it. A long one is put into the trees instead, unless the
 * search takes all of it, or another is under way. */
static Interval *
list_to_search(IntervalSet *set, const Search *search, gboolean takes_what_it_spans)
{
  if (set->list == NULL || !ranges_overlap(search->span, set->list_span) ||
      (set->list_lattice.stride != 0 && !may_meet(search, &set->list_lattice)))
    return NULL;
  if (set->listed <= SHORT_LIST || set->visits > 0 ||
      (takes_what_it_spans && search->span.start <= set->list_span.start &&
       set->list_span.end <= search->span.end))
    return set->list;
  while (set->list != NULL) {
    Interval *first = set->list;
    remove_from_list(set, first);
    insert(set, first);
  }
  return NULL;
}

/* ---- The set ---- */

static void
take_stride(Interval *interval, ByteSet *bytes)
{
  const Lattice *own = bytes != NULL && byte_set_has_holes(bytes) ? byte_set_lattice(bytes) : NULL;

  interval->lattices = NULL;
  if (own == NULL || own->width >= own->stride)
    return;
  interval->lattices = pool_alloc(sizeof(Lattices));
  interval->lattices->own = *own;
}

void
intervals_add(IntervalSet *set, Interval *interval, ByteSet *bytes)
{
  take_stride(interval, bytes);
  add_to_list(set, interval);
  set->count++;
}

void
intervals_remove(IntervalSet *set, Interval *interval)
{
  if (interval->priority == 0)
    remove_from_list(set, interval);
  else
    erase(root_for(set, interval), interval);
  if (interval->lattices != NULL)
    pool_free(g_steal_pointer(&interval->lattices), sizeof(Lattices));
  set->count--;
}

static Interval *
find(IntervalSet *set, const Interval *key, ByteSet *bytes)
{
  const Search search = {.span = {key->start, key->end}, .bytes = bytes};

  for (Interval *node = list_to_search(set, &search, FALSE); node != NULL; node = node->right)
    if (compare(key, node) == 0 && root_for(set, key) == root_for(set, node))
      return node;

  Interval *node = *root_for(set, key);
  for (int side = 0; node != NULL && (side = compare(key, node)) != 0;)
    node = side < 0 ? node->left : node->right;
  return node;
}

Interval *
intervals_find(IntervalSet *set, guintptr start, guintptr end, guint64 label)
{
  return find(set, &(Interval){.start = start, .end = end, .label = label}, NULL);
}

Interval *
intervals_replace(IntervalSet *set, Interval *interval, ByteSet *bytes)
{
  take_stride(interval, bytes);

  Interval *replaced = find(set, interval, bytes);
  if (replaced != NULL)
    intervals_remove(set, replaced);
  add_to_list(set, interval);
  set->count++;
  return replaced;
}

static gboolean
visit_all(IntervalSet *set, const Search *search)
{
  const gboolean is_solid = search->bytes == NULL || !byte_set_has_holes(search->bytes);
  Interval *listed = list_to_search(set, search, is_solid);

  set->visits++;
  while (listed != NULL && visit_one(listed, search))
    listed = listed->right;
  const gboolean is_done = listed == NULL &&
                           (set->solid == NULL || visit_tree(set->solid, search)) &&
                           (set->strided == NULL || visit_tree(set->strided, search));
  set->visits--;
  return is_done;
}

gboolean
intervals_visit(IntervalSet *set, guintptr start, guintptr end, IntervalVisitor visit,
                gpointer data)
{
  return set->count == 0 || visit_all(set, &(Search){{start, end}, NULL, visit, data});
}

gboolean
intervals_visit_bytes(IntervalSet *set, ByteSet *bytes, IntervalVisitor visit, gpointer data)
{
  return set->count == 0 || visit_all(set, &(Search){bytes->span, bytes, visit, data});
}

static gboolean
append(Interval *interval, gpointer found)
{
  g_ptr_array_add(found, interval);
  return TRUE;
}

void
intervals_collect(IntervalSet *set, guintptr start, guintptr end, GPtrArray *found)
{
  intervals_visit(set, start, end, append, found);
}
