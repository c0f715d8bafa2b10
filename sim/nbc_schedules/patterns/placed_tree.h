/* Trees that follow where the ranks are, in hosts and groups. They are MPICH's, with hosts in the
 * place of its switches. */
#pragma once

#include "sim/nbc_schedules/patterns/tree_node.h"

/* Gives a lone node its parent and children in one of the TREE_TOPOLOGY shapes. */
void placed_tree_shape(Tree *tree, const CollArgs *args, TreeShape shape, int root);
