/* A set of address ranges that finds those overlapping a range in logarithmic time. */
#pragma once

#include <glib.h>

/* Embedded at the start of its owner. The key is (start, end, label), and is unique in a set. */
typedef struct Interval Interval;
struct Interval {
  guintptr start, end;
  guint64 label;
  /* Private. */
  guintptr furthest_end;
  Interval *left, *right;
  guint32 priority;
};

/* Starts zeroed. */
typedef struct {
  Interval *root;
  guint64 additions;
} IntervalSet;

/* Returns FALSE to stop. It must not change the set. */
typedef gboolean (*IntervalVisitor)(Interval *interval, gpointer data);

/* Returns the interval of the same key that it took the place of, or NULL. */
Interval *intervals_add(IntervalSet *set, Interval *interval);
void intervals_remove(IntervalSet *set, Interval *interval);
Interval *intervals_find(const IntervalSet *set, guintptr start, guintptr end, guint64 label);
/* In the order of their keys. FALSE if the visitor stopped it. */
gboolean intervals_visit(const IntervalSet *set, guintptr start, guintptr end,
                         IntervalVisitor visit, gpointer data);
/* Appends those that overlap the range, for a caller that will change the set. */
void intervals_collect(const IntervalSet *set, guintptr start, guintptr end, GPtrArray *found);
