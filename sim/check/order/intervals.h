/* A set of address ranges that finds those overlapping a range in logarithmic time. */
#pragma once

#include "sim/check/order/byte_set.h"

/* Embedded at the start of its owner. The key is (start, end, label), and is unique in a set. */
typedef struct Interval Interval;
struct Interval {
  guintptr start, end;
  guint64 label;
  /* Private. */
  guintptr furthest_end;
  Interval *left, *right;
  struct Lattices *lattices; /* if it has a stride */
  guint32 priority;
};

/* Starts zeroed. */
typedef struct {
  Interval *solid, *strided; /* two trees */
  guint64 additions;
} IntervalSet;

/* Returns FALSE to stop. It must not change the set. */
typedef gboolean (*IntervalVisitor)(Interval *interval, gpointer data);

/* Returns the interval of the same key that it took the place of, or NULL. */
Interval *intervals_add(IntervalSet *set, Interval *interval);
/* The same for one that stands for these bytes. Searches then pass by the holes in a stride. */
Interval *intervals_add_bytes(IntervalSet *set, Interval *interval, ByteSet *bytes);
void intervals_remove(IntervalSet *set, Interval *interval);
/* Of those that have no stride. */
Interval *intervals_find(const IntervalSet *set, guintptr start, guintptr end, guint64 label);
/* Those that overlap the range. FALSE if the visitor stopped it. */
gboolean intervals_visit(const IntervalSet *set, guintptr start, guintptr end,
                         IntervalVisitor visit, gpointer data);
/* All that have some of these bytes, and perhaps some others that overlap their span. */
gboolean intervals_visit_bytes(const IntervalSet *set, ByteSet *bytes, IntervalVisitor visit,
                               gpointer data);
/* Appends those that overlap the range, for a caller that will change the set. */
void intervals_collect(const IntervalSet *set, guintptr start, guintptr end, GPtrArray *found);
