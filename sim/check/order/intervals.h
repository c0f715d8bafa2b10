/* A set of address ranges that finds those overlapping a range in logarithmic time. */
#pragma once

#include "sim/check/order/byte_set.h"

/* Embedded in its owner. The key is (start, end, label), and is unique in a set. */
typedef struct Interval Interval;
struct Interval {
  guintptr start, end;
  guint64 label;
  /* Private. */
  guintptr furthest_end;
  Interval *left, *right;    /* in a tree, or else in the list */
  struct Lattices *lattices; /* if it has a stride */
  guint32 priority;          /* 0 in the list */
};

/* Starts zeroed. Only `count` is public. */
typedef struct {
  guint count, listed;
  guint32 additions;
  int visits; /* under way */
  Interval *solid, *strided;
  Interval *list;
  Range list_span;
  Lattice list_lattice;
} IntervalSet;

/* Returns FALSE to stop. It must not add to the set or remove from it. */
typedef gboolean (*IntervalVisitor)(Interval *interval, gpointer data);

/* For a key that is new. `bytes` may be NULL; else the interval stands for those, and searches pass
 * by the holes in their stride. */
void intervals_add(IntervalSet *set, Interval *interval, ByteSet *bytes);
/* The same for any key but an empty range's. Returns the interval that it took the place of, or
 * NULL. */
Interval *intervals_replace(IntervalSet *set, Interval *interval, ByteSet *bytes);
void intervals_remove(IntervalSet *set, Interval *interval);
/* Of those that have no stride. */
Interval *intervals_find(IntervalSet *set, guintptr start, guintptr end, guint64 label);

/* Those that overlap the range, in no order. FALSE if the visitor stopped it. */
gboolean intervals_visit(IntervalSet *set, guintptr start, guintptr end, IntervalVisitor visit,
                         gpointer data);
/* All that have some of these bytes, and perhaps some others that overlap their span. */
gboolean intervals_visit_bytes(IntervalSet *set, ByteSet *bytes, IntervalVisitor visit,
                               gpointer data);
/* Appends those that overlap the range, for a caller that will change the set. */
void intervals_collect(IntervalSet *set, guintptr start, guintptr end, GPtrArray *found);
