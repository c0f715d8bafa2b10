/* Tuning malloc for a simulation. */
#pragma once

#include <glib.h>

/* Has malloc keep what is freed, and back about so many bytes with huge pages. For a process that
 * exists for one run. */
void heap_prepare(guint64 expected_bytes);
