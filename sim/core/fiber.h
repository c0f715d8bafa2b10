/* A stack of its own for a rank's code. Fibers are resumed from the main stack and return to it. */
#pragma once

#include <glib.h>

typedef struct Fiber Fiber;

/* `main` must not return: it ends by suspending itself for good. NULL if there is no room. */
Fiber *fiber_new(gsize stack_size, void (*main)(gpointer data), gpointer data);
void fiber_free(Fiber *fiber);

/* Runs the fiber until it suspends itself. Each side keeps its own errno. */
void fiber_resume(Fiber *fiber);
void fiber_suspend(Fiber *fiber);

/* Whether a fault at this address is the fiber's stack overflowing. */
gboolean fiber_guards(const Fiber *fiber, const void *address);
