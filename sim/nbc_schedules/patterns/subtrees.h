/* Gathering and scattering on a tree whose subtrees are consecutive ranks: each edge carries the
 * blocks of all the ranks below it. */
#pragma once

#include "sim/nbc_schedules/patterns/parts.h"
#include "sim/nbc_schedules/patterns/tree.h"

/* Whole collectives, with equal blocks. */
void tree_gather(Sched *sched, const CollArgs *args, TreeShape shape);
void tree_scatter(Sched *sched, const CollArgs *args, TreeShape shape);

/* The first half of a bcast of a long vector: member i of line_from(args, root) gets part i of the
 * output, in its place. Sets `vector` for the allgather that is the second half. */
StepId tree_scatter_vector(Sched *sched, const CollArgs *args, TreeShape shape, Parts *vector);
