/* One rank's place in a tree over all the ranks, and the shapes that there are. */
#pragma once

#include "sim/nbc_schedules/patterns/line.h"

#define TREE_NO_PARENT (-1)

/* A rank and all below it. Where those are consecutive, counting round the ring, they are the
 * `count` from `first`; in other shapes `count` is 0. */
typedef struct {
  int rank;
  int first, count;
} Subtree;

typedef struct {
  int parent;
  Subtree own;
  GArray *children; /* of Subtree, in the order of a bcast: the largest subtree first */
} Tree;

typedef enum {
  /* Subtrees are consecutive ranks, and each follows its top. */
  TREE_FLAT,
  TREE_CHAIN,
  TREE_CHAINS, /* k of them from the root */
  TREE_BINOMIAL,
  TREE_KNOMIAL,
  TREE_KNOMIAL_PREORDER, /* the largest subtree has the nearest ranks, not the farthest */
  /* Subtrees are consecutive ranks. The size is a power of two. */
  TREE_BINE,
  /* The children of v are kv + 1 to kv + k. */
  TREE_BINARY,
  TREE_KARY,
  /* Open MPI's binary tree: the children of v on level l are v + 2^l and v + 2^(l + 1). */
  TREE_BINARY_INTERLEAVED,
  /* A binary tree of the ranks in their order, in which each subtree ends with its top. The root
   * must be the last rank. */
  TREE_IN_ORDER,
  /* Binomial and k-nomial trees whose distances grow on the way down, where those above shrink. */
  TREE_BINOMIAL_DOUBLING,
  TREE_KNOMIAL_DOUBLING,
  /* See placed_tree.h. */
  TREE_TOPOLOGY_AWARE,
  TREE_TOPOLOGY_AWARE_K,
  TREE_TOPOLOGY_WAVE,
} TreeShape;
