/* The levels of a hierarchical algorithm: the ranks of one host, and the hosts' leaders. On each,
 * a collective runs the algorithm that the rules choose for it. */
#pragma once

#include "sim/nbc_schedules/builder.h"
#include "sim/nbc_schedules/selection/rules.h"

typedef struct {
  CollArgs args;
  PeerMap peers;
  gboolean member;
  Hierarchy kind;
} Level;

/* All the ranks, for an algorithm that is one collective after another. */
Level level_of_all(const CollArgs *args);
/* Rank 0 of this level is the host's leader. */
Level level_of_host(const CollArgs *args);
/* Rank h of this level leads host h. */
Level level_of_leaders(const CollArgs *args);
/* The same, but the root leads its host. */
Level level_of_leaders_with_root(const CollArgs *args);
/* The rank of this rank's host that leads it then, as a rank of level_of_host. */
int host_root(const CollArgs *args);

/* Runs a collective on a level, and nothing at a rank that is not of it. It is in place if the
 * input is the output, or a part of it. Blocks are as long as `level->args` says. */
StepId level_run(Sched *sched, const Level *level, Collective collective, int root, Buf input,
                 Buf output, StepId after);
