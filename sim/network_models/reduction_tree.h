/* One reduction in the switches, as SHARP does it. The data streams up a tree, in which each switch
 * passes on one sum of what its children give, and the result streams down. Where nobody below a
 * link gives, or takes, only a header crosses it. */
#pragma once

#include "sim/network_models/network.h"

typedef struct ReductionTree ReductionTree;

/* What the trees of one network share. It starts zeroed, but for the network. */
typedef struct {
  Network *network;
  Time *free_at; /* by vertex: when that switch's arithmetic is; for g_free */
} Reducers;

/* The member has the result at `time`, which is now or later. It must not free the tree. */
typedef void (*ReductionDelivery)(gpointer data, int member, Time time);

/* The network's model has `reserve`, and its platform a graph with switches. */
ReductionTree *reduction_tree_new(Reducers *reducers, const int *nic_of_member, int members,
                                  guint64 length, ReductionDelivery deliver, gpointer data);
void reduction_tree_free(ReductionTree *tree);

/* The member's NIC begins now. Each does so once. */
void reduction_tree_enter(ReductionTree *tree, int member, gboolean gives, gboolean takes);
