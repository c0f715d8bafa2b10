/* The executions that are known, and those that their races promise.
 *
 * A reversal stands for the steps that it keeps and its own. It is tried unless some execution has
 * all of those already. That reaches every class, in whatever order the reversals are tried, so
 * they can run side by side. They are tried with the fewest reversals from the first execution
 * first. */
#pragma once

#include "sim/study/exploration/step.h"

typedef struct Frontier Frontier;

Frontier *frontier_new(void);
void frontier_free(Frontier *frontier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frontier, frontier_free)

/* Returns whether the execution is of a new class. It takes references to the arrays. */
gboolean frontier_add(Frontier *frontier, GArray *steps, GArray *reversals);
/* The next guide, of Step, or NULL if none is left. */
GArray *frontier_take(Frontier *frontier);
/* An upper bound on the guides that are left. */
guint frontier_length(const Frontier *frontier);
