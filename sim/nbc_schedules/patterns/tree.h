/* Finding a rank's place in a tree. */
#pragma once

#include "sim/nbc_schedules/patterns/tree_node.h"

/* The radix is that of the call. */
Tree tree_new(const CollArgs *args, TreeShape shape, int root);

/* One of two binary trees, 0 or 1, such that no rank has children in both. A `root` that is not
 * TREE_NO_PARENT stands outside them, as the parent of both tops. */
Tree tree_new_twin(const CollArgs *args, int which, int root);

void tree_clear(Tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_clear)

static inline int
tree_child_count(const Tree *tree)
{
  return (int) tree->children->len;
}

static inline Subtree
tree_child(const Tree *tree, int index)
{
  return g_array_index(tree->children, Subtree, index);
}
