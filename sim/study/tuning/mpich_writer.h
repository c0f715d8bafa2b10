/* MPICH's tuning file. */
#pragma once

#include "sim/study/tuning/tuning.h"

/* The whole tree of 4.0.2's defaults, or a copy of the tuning's base, with the results in it. */
KeyTree *mpich_tree_new(const Tuning *tuning, const GPtrArray *results);

/* The call's branch of a tree, or NULL. */
KeyTree *mpich_tree_branch(const KeyTree *tree, CollForm call);
