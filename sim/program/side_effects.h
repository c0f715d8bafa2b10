#pragma once

#include "sim/program/image.h"

/* Whether an instrumented program uses only library functions of which we see all that matters to a
 * loop: it then has no threads, signals or files by which one turn could differ from the next. */
gboolean side_effects_are_seen(const Image *image);
