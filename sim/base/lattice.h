/* A cheap outline of bytes that recur at a stride, such as a column of a matrix. Two columns span
 * the same memory, but their lattices tell at once that they share none of it. */
#pragma once

#include <glib.h>

/* The bytes that lie less than `width` above `anchor` plus any multiple of `stride`. */
typedef struct {
  gint64 anchor;
  gint64 stride; /* 0 for a plain range */
  gint64 width;
} Lattice;

/* FALSE only if they have no byte in common. */
gboolean lattices_meet(const Lattice *a, const Lattice *b);
/* One that holds both, with the stride that they have in common. */
Lattice lattice_union(const Lattice *a, const Lattice *b);
/* One that holds `count` copies, each `step` above the last. */
Lattice lattice_repeat(const Lattice *one, gint64 count, gint64 step);
/* One that holds both, where the second may be the next of a series that began in the first. */
Lattice lattice_extend(const Lattice *a, const Lattice *b);
