/* Tests and probes, which may find nothing although there is something, and loops of them. */
#pragma once

#include "sim/study/exploration/execution.h"

/* Blocks until the activity has its answer, and returns it. `subject` is what it asks for. */
int poll_decide(ExploredRank *rank, Activity *poll, guint64 subject, gboolean blocks);

int polls_pick(Process *process, Request *const *requests, int count, PickKind kind);
/* For a poll whose subject is not known: lets all the others go first. */
void polls_yield(ExploredRank *rank);
