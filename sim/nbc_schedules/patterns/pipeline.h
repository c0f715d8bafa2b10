/* Moving a vector down or up a tree, in segments that follow each other. */
#pragma once

#include "sim/nbc_schedules/patterns/tree.h"

/* coll.segment or, if that is not set, the default, which grows for very long vectors. */
gsize segment_length(const CollArgs *args, gsize by_default);
/* The last one may be shorter. */
Buf segment_at(Buf whole, gsize segment, gsize number);

/* Whole collectives. Unless coll.segment is set, only a chain is segmented. A reduction keeps rank
 * order if the shape does. */
void tree_bcast(Sched *sched, const CollArgs *args, TreeShape shape);
void tree_reduce(Sched *sched, const CollArgs *args, TreeShape shape);
void tree_allreduce(Sched *sched, const CollArgs *args, TreeShape shape);

/* A bcast, reduce or allreduce with half of the vector on each of the twin trees. */
void twin_trees(Sched *sched, const CollArgs *args);

/* A bcast of any buffer, on a tree that the caller has made. */
void tree_pass_down(Sched *sched, const CollArgs *args, const Tree *tree, Buf data);
